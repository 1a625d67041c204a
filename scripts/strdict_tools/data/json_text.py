"""JSON and JSON Lines: every key and string value, and every object as a record.

A tree of Python objects takes ten times the file's size and is slow to walk. So the json module
checks the text and keeps nothing, and valid text is then cut at its quotes into the strings and a
skeleton of punctuation, from which array operations find each key's object:

    {"a": 1, "b": {"c": "d"}}    strings a b c d    skeleton {":,":{":"}}
"""

import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from strdict_tools.data.contents import NOT_A_STRING, Contents, IdList, Ids, Numbering, Records
from strdict_tools.data.source import BATCH_CHARACTERS, Source, excerpt, line_batches
from strdict_tools.errors import InputError

MAX_NESTING = 500
_NOT_SKELETON = bytes(set(range(256)) - set(b'{}[]:,"'))
_CHECKER = json.JSONDecoder(object_pairs_hook=len, parse_int=len, parse_float=len)


def read_json(source: Source, by_line: bool) -> Contents:
    numbering = Numbering()
    try:
        text = _checked_lines(source) if by_line else _checked_document(source)
    except RecursionError:
        raise _too_deep(source.path) from None
    texts, skeleton = _cut(text, numbering)
    del text
    strings = numbering.finish()
    return Contents(strings, texts, records=_records(source.path, texts, skeleton))


def _too_deep(path: Path) -> InputError:
    return InputError(f"{path}: nesting is deeper than the limit of {MAX_NESTING}")


def _check(text: str, path: Path, first_line: int, hint_if_extra: str) -> None:
    try:
        _CHECKER.decode(text)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        hint = hint_if_extra if error.msg == "Extra data" else ""
        cause = error.msg.removesuffix(" at")
        near = excerpt(text[error.pos : error.pos + 30].partition("\n")[0])
        found = f", found {near}" if error.pos < len(text) else ", but the text ends"
        raise InputError(f"{path}: broken JSON at {place}: {cause}{found}{hint}") from None


def _checked_document(source: Source) -> bytes:
    with source.open() as stream:
        text = stream.read()
        if text and not text.isspace():
            _check(text, source.path, 1, "; a file with a value on each line is named .jsonl")
        return text.encode()


def _checked_lines(source: Source) -> bytes:
    pieces, first_line = [], 1
    with source.open() as stream:
        for batch in line_batches(stream):
            lines = batch.split("\n")
            if not _are_values(list(filter(str.strip, lines))):
                for number, line in enumerate(lines, first_line):
                    if line.strip():
                        _check(line, source.path, number, "; each line must hold one value")
            first_line += len(lines) - 1
            pieces.append(batch.encode())
    return b"".join(pieces)


def _are_values(lines: list[str]) -> bool:
    """Checks many lines in one call, which is several times faster than a call each."""
    try:
        return len(_CHECKER.decode("[" + ",\n".join(lines) + "]")) == len(lines)
    except json.JSONDecodeError:
        return False


def _cut(text: bytes, numbering: Numbering) -> tuple[Ids, bytes]:
    # Spelled this way, escapes hold no quote, so quotes alternately open and close strings.
    text = text.replace(rb"\\", rb"\u005c").replace(rb"\"", rb"\u0022")
    ids, skeleton, start = IdList(), [], 0
    while start < len(text):
        end = start + BATCH_CHARACTERS
        if text.count(b'"', start, end) % 2:
            end = text.index(b'"', end) + 1
        pieces = text[start:end].split(b'"')
        if len(pieces) > 1:
            ids.extend(numbering.ids(json.loads('["' + b'","'.join(pieces[1::2]).decode() + '"]')))
        skeleton.append(b'"'.join(pieces[::2]).translate(None, _NOT_SKELETON))
        start = end
    return ids.view(), b"".join(skeleton)


def _records(path: Path, texts: Ids, skeleton: bytes) -> Records:
    marks = np.frombuffer(skeleton + b"  ", np.uint8)
    steps = np.zeros(256, np.int8)
    steps[list(b"{[")], steps[list(b"}]")] = 1, -1
    depths = np.cumsum(steps[marks], dtype=np.int16)
    if depths.max() > MAX_NESTING:
        raise _too_deep(path)
    is_quote = marks == ord('"')
    is_key = is_quote & np.roll(marks == ord(":"), -1)
    key_numbers = np.flatnonzero(is_key[is_quote]).astype(np.uint32)
    has_string = np.roll(is_quote, -2)[is_key]
    keys, values = texts[key_numbers], np.full(len(key_numbers), NOT_A_STRING, np.uint32)
    values[has_string] = texts[key_numbers[has_string] + 1]

    is_object = marks == ord("{")
    owners = _owners(is_object[is_object | is_key], depths[is_object | is_key])
    del depths, is_quote, is_key, key_numbers
    kept = _last_of_each_key(owners, keys)
    sizes = np.bincount(owners[kept], minlength=int(np.count_nonzero(is_object)))
    return Records(np.cumsum(sizes, dtype=np.uint32), keys[kept], values[kept])


def _owners(is_object: NDArray[np.bool_], depths: NDArray[np.int16]) -> Ids:
    """Given objects and keys in order, the number of each key's object: the last at its depth."""
    by_depth = np.argsort(depths, kind="stable").astype(np.uint32)
    is_sorted_object = is_object[by_depth]
    numbers = (np.cumsum(is_object, dtype=np.uint32) - 1)[by_depth[is_sorted_object]]
    owners = np.empty(len(depths), np.uint32)
    owners[by_depth] = numbers[np.cumsum(is_sorted_object, dtype=np.uint32) - 1]
    return np.compress(~is_object, owners)


def _last_of_each_key(owners: Ids, keys: Ids) -> NDArray[np.intp]:
    """The fields to keep, object by object. As in a dict, a repeated key keeps its last value."""
    pairs = (owners.astype(np.uint64) << np.uint64(32)) | keys
    order = np.argsort(pairs, kind="stable")
    pairs = pairs[order]
    is_kept = np.ones(len(keys), np.bool_)
    is_kept[order[:-1][pairs[:-1] == pairs[1:]]] = False
    del pairs
    order = np.argsort(owners, kind="stable")
    return order[is_kept[order]]
