import pytest

from strdict_tools.errors import InputError

CLEAN = 'Name,Note,Price\nAnn,"a, b\nc","1,5"\nBob,,"2,5"\n'


def test_cells_and_records(read):
    corpus = read("a.csv", CLEAN)
    assert corpus.texts == ["Ann", "a, b\nc", "1,5", "Bob", "2,5"]
    assert corpus.records == [
        {"Name": "Ann", "Note": "a, b\nc", "Price": "1,5"},
        {"Name": "Bob", "Note": None, "Price": "2,5"},
    ]
    assert corpus.statistics["distinct"] == 5


@pytest.mark.parametrize(
    "text",
    [
        'Name;Note;Price\nAnn;"a, b\nc";1,5\nBob;;2,5\n',
        'sep=;\r\nName;Note;Price\r\nAnn;"a, b\r\nc";1,5\r\nBob;;2,5\r\n',
        'Name\tNote\tPrice\nAnn\t"a, b\nc"\t1,5\nBob\t\t2,5\n',
        'Name|Note|Price\nAnn|"a, b\nc"|1,5\nBob||2,5\n',
        'Name, Note, Price\nAnn, "a, b\nc", "1,5"\nBob, , "2,5"\n',
        ',,\nName,Note,Price,,\n  \nAnn,"a, b\nc","1,5",,\n,,,\nBob,"","2,5",,,,\n',
    ],
)
def test_spellings_of_one_table(read, text):
    assert read("a.csv", text).sha256 == read("a.csv", CLEAN).sha256


@pytest.mark.parametrize("mark", ",;\t")
@pytest.mark.parametrize("title", ["Sales", "Sales, 2024", "Sales;2024", "Sales??", "Sales?2024?"])
def test_a_title_is_named(read, mark, title):
    text = f"{title}\n\nid?name?city\n1?Ann?Rome\n2?Bob?Oslo\n".replace("?", mark)
    with pytest.raises(InputError, match=r"'Sales.*title"):
        read("a.tsv" if mark == "\t" else "a.csv", text)


@pytest.mark.parametrize(
    ("name", "text", "options", "texts"),
    [
        ("a.csv", CLEAN, {"column": " nAME"}, ["Ann", "Bob"]),
        ("a.csv", "a,A\n1,2\n", {"column": "A"}, ["2"]),
        ("a.csv", "a,a\n1,2\n", {}, ["1", "2"]),
        ("a.csv", ",a\n0,x\n1,y\n", {}, ["0", "x", "1", "y"]),
        ("a.csv", "a,b,c\n1\n2,3\n", {}, ["1", "2", "3"]),
        ("a.csv", "tags\na;b\nc;d\n", {"delimiter": ","}, ["a;b", "c;d"]),
        ("a.csv", "id,tags\n1,a|b|c\n2,d|e|f\n", {"column": "tags"}, ["a|b|c", "d|e|f"]),
        ("a.tsv", "text\na, b\nc, d\n", {}, ["a, b", "c, d"]),
        ("a.tsv", 'id\ttext\n1\t"Hi" she said\n', {}, ["1", '"Hi" she said']),
        ("a.csv", "a\n" + "x" * 300_000, {}, ["x" * 300_000]),
    ],
    ids=lambda value: str(value)[:20],
)
def test_strings(read, name, text, options, texts):
    assert read(name, text, **options).texts == texts


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (CLEAN, {"column": "city"}, "no column is named 'city'; the header has 'Name', 'Note'"),
        ("a,a\n1,2\n", {"column": "a"}, "2 columns are named"),
        ('a,b\n1,2\n3,"open\n4,5\n', {}, "quoting in the row at line 3"),
        ("a,b\n1,2\n3,4,5\n", {}, "'3, 4, 5' has 3 cells"),
        ("a,b\n", {}, "nothing to measure"),
    ],
)
def test_refusals(read, text, options, cause):
    with pytest.raises(InputError, match=cause):
        read("a.csv", text, **options)
