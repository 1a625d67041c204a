import json
import os

import pytest

from strdict_tools import cli
from strdict_tools.data import DataOptions, load, plain_text, source
from strdict_tools.errors import InputError

SAMPLES = {
    "a.txt": "火星 is\nred\n",
    "a.json": '{"name": "火星",\n"moons": ["a"]}\n',
    "a.jsonl": '{"name": "火星"}\n["a"]\n',
    "a.csv": "name,note\n火星,red\n",
    "a.tsv": "name\tnote\n火星\tred\n",
}


@pytest.mark.parametrize("name", SAMPLES)
def test_every_way_of_saving_gives_one_corpus(read, name):
    text = SAMPLES[name]
    clean = read(name, text)
    assert "火星" in clean.texts[0] + clean.texts[1]
    saved = [
        read(name, "\ufeff" + text),
        read(name, text.replace("\n", "\r\n")),
        read(name, text.replace("\n", "\r")),
        read(name, "\n" + text.replace("\n", "\n\n")),
        read(name, text.rstrip()),
        read(name.upper(), text),
        read(name, text.encode("gbk"), encoding="GBK"),
        read(name, text.encode("utf-16"), encoding="utf-16"),
        read(name, ("\ufeff" + text).encode("utf-16-be"), encoding="utf-16-be"),
    ]
    assert [corpus.sha256 for corpus in saved] == [clean.sha256] * len(saved)


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-le"])
def test_other_encodings_are_refused_with_the_remedy(read, name, encoding):
    with pytest.raises(InputError, match=rf"{name}: .*\d.*--encoding"):
        read(name, SAMPLES[name].encode(encoding))


def test_a_bad_byte_is_placed_in_the_whole_file(read):
    with pytest.raises(InputError, match=r"line 600001, byte offset 1200001 \(0xff\)"):
        read("a.txt", b"a\n" * 600_000 + b"b\xff")


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("text", ["", "\ufeff", "\r\n\n"])
def test_empty_files_are_refused(read, name, text):
    with pytest.raises(InputError, match="empty"):
        read(name, text)


@pytest.mark.parametrize("batch", [1, 3, 1000])
def test_splits(read, monkeypatch, batch):
    monkeypatch.setattr(plain_text, "BATCH_CHARACTERS", batch)
    monkeypatch.setattr(source, "BATCH_CHARACTERS", batch)
    text = "one two\u2028three\n\n four \none"
    assert read("a", text).texts == ["one two\u2028three", " four ", "one"]
    assert read("a", text, split="word").texts == text.split()
    assert read("a", text, split="file").texts == [text]


def test_statistics(read):
    facts = read("a.json", '[{"k":"ÿ"}, {"k":"Āb"}, {"k":"", "😀😀😀":1}, {}]').statistics
    assert facts == {
        **{"strings": 7, "distinct": 5, "duplicate_share": round(2 / 7, 6), "tokens": 7},
        **{"code_points": 9, "utf8_bytes": 20, "code_objects": 0},
        "lengths": {"mean": 1.29, "min": 0, "median": 1, "p99": 3, "max": 3},
        "widths": {"ascii": 4, "latin1": 1, "ucs2": 1, "ucs4": 1},
        **{"records": 4, "fields": 4, "key_sets": 3, "records_sharing_keys": 2},
    }


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"encoding": "hex"}, "not a text encoding"), ({"column": "a"}, "--column needs")],
)
def test_bad_options(read, options, cause):
    with pytest.raises(InputError, match=cause):
        read("a.txt", "a", **options)


def test_too_much_input_is_refused_unread(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text("x" * 10_000)
        os.truncate(tmp_path / name, source.MAX_BYTES // 2 + 1)
    with pytest.raises(InputError, match="512 MiB"):
        load(tmp_path, DataOptions())
    os.truncate(tmp_path / "a", source.MAX_BYTES + 1)
    with pytest.raises(InputError, match="512 MiB"):
        load(tmp_path / "a", DataOptions())


def test_a_folder_gives_identifiers_and_counts_the_rest(tmp_path, parse, capsys):
    files = {
        "b.py": "größe = f(x1, 0xFF)".encode(),
        "a/z.c": b"int x1;",
        "a/logo.png": b"\x89PNG\0word",
        "old.c": b"caf\xe9",
        ".git/config": b"hidden",
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    (tmp_path / "loop").symlink_to(tmp_path)
    corpus = load(tmp_path, DataOptions())
    assert parse(corpus.content).texts == ["int", "x1", "größe", "f", "x1"]
    passed_over = ["binary_files", "undecodable_files", "version_control_folders"]
    assert [corpus.statistics[key] for key in ["files", *passed_over]] == [2, 1, 1, 1]
    assert "old.c: not utf-8 text at line 1" in capsys.readouterr().err


def test_the_command(tmp_path, capsys):
    path = tmp_path / "{a}.csv"
    assert cli.main(["data", str(path)]) == 2
    assert "No such file" in capsys.readouterr().err
    path.write_text("k,v\nsecret,secret\n")
    assert cli.main(["data", str(path), "--json"]) == 0
    output = capsys.readouterr().out
    facts = json.loads(output)
    assert [facts[key] for key in ("strings", "distinct", "code_points", "records")] == [
        2,
        1,
        12,
        1,
    ]
    assert "secret" not in output
    assert cli.main(["data", str(path)]) == 0
    assert "2, of which 1 distinct" in capsys.readouterr().out
