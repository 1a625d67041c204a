# mypy: ignore-errors
"""Run by a real interpreter, 2.7 included, so it has no annotations and imports nothing of ours.

Reads a JSON array of [kind, case] and prints the array of true answers. It evaluates expressions,
so it is given only generated cases.
"""

import ctypes
import json
import sys


class StrHeader(ctypes.Structure):
    """How a str starts on 64-bit builds. 2.7 has no width; its bits read as 0."""

    _fields_ = (
        ("count_type_length_hash", ctypes.c_int64 * 4),
        ("interned", ctypes.c_uint, 2),
        ("width", ctypes.c_uint, 3),
    )


def native(value):
    """On 2.7, JSON's text becomes the byte string of its UTF-8."""
    return value.encode("utf-8") if str is bytes and hasattr(value, "encode") else value


def observe_string(text):
    text = native(text)
    width = StrHeader.from_address(id(text)).width or 1
    return {"hash": hash(text), "length": len(text), "sizeof": sys.getsizeof(text), "width": width}


def observe_dict(ops):
    subject = {}
    actions = {
        "set": lambda key: subject.__setitem__(key, 0),
        "del": lambda key: subject.pop(key, None),
        "popitem": lambda: subject and subject.popitem(),
        "clear": subject.clear,
    }
    for op in ops:
        actions[op[0]](*map(native, op[1:]))
    return {"keys": list(subject), "sizeof": sys.getsizeof(subject)}


def observe_intern(expr, vars):
    result = eval(native(expr), {native(name): native(vars[name]) for name in vars})
    return {"interned": StrHeader.from_address(id(result)).interned != 0}


if __name__ == "__main__":
    observers = {"string": observe_string, "dict": observe_dict, "intern": observe_intern}
    json.dump([observers[kind](**case) for kind, case in json.load(sys.stdin)], sys.stdout)
