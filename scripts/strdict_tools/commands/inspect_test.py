import io
import shlex

import pytest

from strdict_tools import cli


@pytest.fixture
def inspect(capsys, monkeypatch):
    def run(command, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = cli.main(["inspect", *shlex.split(command)])
        out, err = capsys.readouterr()
        return status, [" ".join(line.split()) for line in out.splitlines()], err

    return run


def test_json_answers_each_line_until_a_bad_one(inspect):
    lines = b'{"text": "name"}\n[]\n{"text": ""}\n'
    status, out, err = inspect("string --json --python 2.7 --hash-seed 1", lines)
    assert out == ['{"hash": 8666430247409594390, "length": 4, "sizeof": 41, "width": 1}']
    assert status == 2 and "line 2" in err


def test_a_string_shows_its_parts_and_the_other_layouts(inspect):
    _, out, _ = inspect("string z中")
    assert {"text 4 7a 00 | 2d 4e", "total 62 sys.getsizeof", "ucs4 68 68"} <= set(out)
    assert any(line.startswith("utf8-planes") for line in out)


def test_a_sparse_dict_shows_rows_dummies_and_paths(inspect):
    _, out, _ = inspect("dict a=x 中=y del:a --hash a=5 --hash 中=13 --python 2.7")
    assert {"5 - - - (dummy)", "7 13 '中' 'y' 5 -> 7", "Table: 8 rows x 24 = 192 bytes"} <= set(out)


def test_a_compact_dict_shows_indices_and_holes(inspect):
    _, out, _ = inspect("dict 5=x 13=y del:5 --python 3.6")
    assert {"indices - - 1 - - x - -", "0 - - - (hole)", "1 13 13 'y' 5 -> 2"} <= set(out)


def test_control_characters_are_shown_as_escapes(inspect):
    _, out, _ = inspect("dict '\x1b[2J=\x07'")
    assert "\x1b" not in "".join(out) and r"'\x1b[2J' '\x07'" in "".join(out)


def test_interning_names_its_rule(inspect):
    _, out, _ = inspect("""intern "'ab' + 'c' * 2" --python 2.7""")
    assert out[0] == "'abcc' on CPython 2.7: not interned (state 0)"
    assert "right operand" in out[1] and "run time" in out[2]


def test_an_expression_is_never_run(inspect, tmp_path):
    status, _, err = inspect(f"""intern "open('{tmp_path}/made', 'w')" """)
    assert status == 2 and "are modelled" in err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("command", "stdin", "message"),
    [
        ("string", b"", "give one text"),
        ("string a --hash-seed -1", b"", "--hash-seed"),
        ("string a --var a=b", b"", "--var goes with"),
        ("string --json", b'{"text": "\\ud800"}', "surrogate"),
        ("string --json", b"\xff", "not JSON"),
        ("dict name", b"", "KEY=VALUE"),
        ("dict a=1 --hash b=1", b"", "not one of the keys"),
        ("dict --json", b'{"ops": [["set", 1], ["set", "a"]]}', "mixes"),
        ("dict --json", b'{"ops": [["set", 9223372036854775808]]}', "64 bits"),
        ("dict --json", b'{"ops": [["set", true]]}', "a key must be"),
        ("dict --json", b'{"ops": [["set"]]}', "operation 1"),
        ("intern a", b"", "has no value"),
        ("intern 1+2", b"", "gives an int"),
        ("intern \"'a' + 1\"", b"", "TypeError"),
        ("intern \"'a' +\"", b"", "not a Python expression"),
        ("intern \"'ab' * 99999999999\"", b"", "2^26"),
    ],
)
def test_bad_input_is_explained(inspect, command, stdin, message):
    status, out, err = inspect(command, stdin)
    assert (status, out) == (2, []) and message in err
