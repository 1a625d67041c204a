"""The JSON cases that `inspect --json` reads, and their answers."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from strdict_tools.errors import InputError
from strdict_tools.inspecting.expressions import steps_of
from strdict_tools.inspecting.model import Answer, Model, check_value

_KEY_COUNTS = {"set": 1, "del": 1, "popitem": 0, "clear": 0}
_JSON_TYPES: dict[type, str] = {str: "a string", list: "an array", dict: "an object"}


def answer_lines(model: Model, kind: str, lines: Iterable[bytes]) -> Iterator[Answer]:
    for number, line in enumerate(lines, 1):
        try:
            yield answer(model, kind, _parse(line))
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None


def answer(model: Model, kind: str, case: Mapping[str, object]) -> Answer:
    ask, fields = _KINDS[kind]
    detail = ask(model, case)
    return {field: detail[field] for field in fields}


def ask_string(model: Model, case: Mapping[str, object]) -> Answer:
    return model.string(_field(case, "text", str))


def ask_dict(model: Model, case: Mapping[str, object], *, layout: bool = False) -> Answer:
    ops = _field(case, "ops", list)
    for number, op in enumerate(ops, 1):
        named = isinstance(op, list) and op and isinstance(op[0], str)
        if not named or _KEY_COUNTS.get(op[0]) != len(op) - 1:
            raise InputError(
                f'operation {number} is not ["set", KEY], ["del", KEY], ["popitem"] or ["clear"]'
            )
        for key in op[1:]:
            check_value(key, "a key")
    hashes = _field({"hashes": {}, **case}, "hashes", dict)
    for key, given in hashes.items():
        if type(given) is not int or not -(2**63) <= given < 2**64:
            raise InputError(f"the hash of {key!r} must be an integer that fits 64 bits")
    return model.table(ops, layout=layout, hashes=hashes)


def ask_intern(model: Model, case: Mapping[str, object]) -> Answer:
    variables = _field({"vars": {}, **case}, "vars", dict)
    strings = model.intern(steps_of(_field(case, "expr", str), variables, model.version))["strings"]
    if not strings:
        raise InputError("the expression gives an int, not a str")
    return {**strings[0], "interned": strings[0]["state"] != 0}


_KINDS: dict[str, tuple[Callable[[Model, Mapping[str, object]], Answer], tuple[str, ...]]] = {
    "string": (ask_string, ("hash", "length", "sizeof", "width")),
    "dict": (ask_dict, ("keys", "sizeof")),
    "intern": (ask_intern, ("interned",)),
}
KINDS = tuple(_KINDS)


def _parse(line: bytes) -> dict[str, object]:
    try:
        case = json.loads(line.decode())
    except (ValueError, RecursionError) as error:
        raise InputError(f"not JSON in UTF-8: {error}") from None
    if not isinstance(case, dict):
        raise InputError("a case must be a JSON object")
    return case


def _field(case: Mapping[str, object], name: str, kind: type) -> Any:
    if not isinstance(case.get(name), kind):
        raise InputError(f'the case needs "{name}", {_JSON_TYPES[kind]}')
    return case[name]
