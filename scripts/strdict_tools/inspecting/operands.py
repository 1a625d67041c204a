"""A command line's words as a case."""

import re
from collections.abc import Sequence

from strdict_tools.errors import InputError

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,30}")


def pairs(words: Sequence[str], option: str) -> dict[str, str]:
    for word in words:
        if "=" not in word:
            raise InputError(f"{option} takes NAME=VALUE, not {word!r}")
    return dict(word.split("=", 1) for word in words)


def only_operand(words: Sequence[str], what: str) -> str:
    if len(words) != 1:
        raise InputError(f"give one {what}, in quotes; or --json, and cases on standard input")
    return words[0]


def dict_case(words: Sequence[str], hash_words: Sequence[str]) -> dict[str, object]:
    """Also holds "values", the text that each operation sets. Keys are ints if they all can be."""
    steps = [_dict_step(word) for word in words]
    keys = {key for _, key, _ in steps if key is not None}
    hashes: dict[str, int] = {}
    for key, number in pairs(hash_words, "--hash").items():
        if key not in keys:
            raise InputError(f"--hash names {key!r}, which is not one of the keys")
        try:
            hashes[key] = int(number, 0)
        except ValueError:
            raise InputError(f"the hash of {key!r} must be an integer, not {number!r}") from None
    convert = int if not hashes and all(map(_INTEGER.fullmatch, keys)) else str
    ops = [[name] if key is None else [name, convert(key)] for name, key, _ in steps]
    return {"ops": ops, "hashes": hashes, "values": [value for _, _, value in steps]}


def _dict_step(word: str) -> tuple[str, str | None, str]:
    key, equals, value = word.partition("=")
    if equals:
        return "set", key, value
    if word.startswith("del:"):
        return "del", word.removeprefix("del:"), ""
    if word in ("popitem", "clear"):
        return word, None, ""
    raise InputError(f"{word!r} is not KEY=VALUE, del:KEY, popitem or clear")
