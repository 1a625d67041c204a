import json
import random

import pytest

from strdict_tools.data import json_text
from strdict_tools.errors import InputError


def random_text(rng):
    return "".join(rng.choices('a"\\{}[]:,\né😀u', k=rng.randrange(4)))


def random_value(rng, depth):
    kind = rng.randrange(4 if depth else 2)
    if kind < 2:
        return random_text(rng) if kind else rng.choice([1, -2.5e30, None, True])
    items = [random_value(rng, depth - 1) for _ in range(rng.randrange(5))]
    return items if kind == 2 else {random_text(rng): item for item in items}


def walk(value, texts, records):
    if isinstance(value, str):
        texts.append(value)
    elif isinstance(value, list):
        for item in value:
            walk(item, texts, records)
    elif isinstance(value, dict):
        records.append([(k, v if isinstance(v, str) else None) for k, v in value.items()])
        walk([list(pair) for pair in value.items()], texts, records)


@pytest.mark.parametrize("seed", range(12))
def test_agrees_with_a_walk_of_the_values(read, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(json_text, "BATCH_CHARACTERS", rng.choice([1, 7, 10_000]))
    values = [random_value(rng, 4) for _ in range(30)]
    texts, records = [], []
    walk(values, texts, records)
    for corpus in (
        read("a.json", json.dumps(values, indent=seed % 3 or None)),
        read("a.ndjson", "\n".join(json.dumps(v, ensure_ascii=False) for v in values)),
    ):
        assert corpus.texts == texts
        assert [list(record.items()) for record in corpus.records] == records


def test_a_repeated_key_is_two_strings_and_one_field(read):
    corpus = read("a.json", '{"k": "a", "k": "b", "n": ' + "9" * 5000 + "}")
    assert corpus.texts == ["k", "a", "k", "b", "n"]
    assert corpus.records == [{"k": "b", "n": None}]


def test_nesting_limit(read):
    assert read("a.json", "[" * 500 + '"a"' + "]" * 500).texts == ["a"]
    for text in ("[" * 501 + '"a"' + "]" * 501, "[" * 1_000_000):
        for name in ("a.json", "a.jsonl"):
            with pytest.raises(InputError, match="limit of 500"):
                read(name, text)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{"a":\n[1,}', "line 2, column"),
        ("a.json", '{"a": "b', "Unterminated string"),
        ("a.json", '{"a": 1}\n{"a": 2}', "named .jsonl"),
        ("a.jsonl", '{"a": 1}\n\n{"a" 2}', "line 3, column 6"),
        ("a.jsonl", '"a", "b"', "line 1.*one value"),
        ("a.jsonl", '["a"\n"b"]', "line 1"),
        ("a.json", r'["ok", "a\ud800"]', r"a.json: the lone surrogate U\+D800"),
        ("a.json", "[1, 2, {}]", "no keys and no string values"),
    ],
)
def test_refusals(read, name, text, cause):
    with pytest.raises(InputError, match=cause):
        read(name, text)
