from strdict_tools import build
from strdict_tools.data import Corpus, stdlib

MODULE = """\
def greet(name):  # not_a_token

    return name.title(1.5) in {"bb", "aa", "\\ud800"}
"""


def test_a_module(tmp_path, parse):
    path = tmp_path / "a.py"
    path.write_text(MODULE)
    corpus = parse(Corpus.of("a", stdlib.read_modules([path])).content)
    assert corpus.texts == [*filter(None, MODULE.split("\n")), "bb", "aa"]
    assert corpus.tokens == ["greet", "name", "name", "title"]
    assert corpus.code == [["greet"], [], ["title", "name"], ["aa", "bb"]]
    assert [record["attr"] for record in corpus.records if "attr" in record] == ["title"]


def test_only_the_library_is_read_and_only_once(tmp_path, monkeypatch, parse):
    library = tmp_path / "library"
    left_out = ["test/a.py", "site-packages/a.py", "unittest/test/a.py", "_sysconfigdata_x.py"]
    for name in ["os.py", "json/tool.py", *left_out]:
        (library / name).parent.mkdir(parents=True, exist_ok=True)
        (library / name).write_text(f"# {name}")
    monkeypatch.setattr(stdlib, "_LIBRARY", library)
    monkeypatch.setattr(build, "cache_dir", lambda: tmp_path / "cache")
    first = stdlib.stdlib_corpus()
    assert parse(first.content).texts == ["# json/tool.py", "# os.py"]

    (library / "os.py").write_text("changed")
    assert stdlib.stdlib_corpus() == first
    next((tmp_path / "cache").glob("*.corpus")).write_bytes(b"damaged")
    assert "changed" in parse(stdlib.stdlib_corpus().content).texts
