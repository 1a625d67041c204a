"""Chooses the reader for a path."""

import os
import sys
from pathlib import Path

from strdict_tools.data.contents import Contents, LoneSurrogateError, collector_paused
from strdict_tools.data.corpus import Corpus
from strdict_tools.data.folders import read_folder
from strdict_tools.data.json_text import read_json
from strdict_tools.data.options import DataOptions
from strdict_tools.data.plain_text import read_text
from strdict_tools.data.source import Source
from strdict_tools.data.tables import read_table
from strdict_tools.errors import InputError

_FORMATS = {
    ".json": "JSON",
    ".jsonl": "JSON Lines",
    ".ndjson": "JSON Lines",
    ".csv": "a table",
    ".tsv": "a table",
}
_WHY_EMPTY = {
    "text": "it is empty",
    "JSON": "it is empty, or has no keys and no string values",
    "JSON Lines": "it is empty, or has no keys and no string values",
    "a table": "it is empty, or every cell asked for below the header is",
    "a folder": "it is empty, or no text file in it holds an identifier",
}


def load(path: Path, options: DataOptions) -> Corpus:
    try:
        form = "a folder" if path.is_dir() else _FORMATS.get(path.suffix.lower(), "text")
        _check_options(path, form, options)
        with collector_paused():
            contents = _read(path, form, options)
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror}") from None
    except LoneSurrogateError as error:
        raise InputError(f"{path}: {error}") from None
    if not contents.strings.utf8 or not len(contents.texts):
        raise InputError(f"{path}: nothing to measure: {_WHY_EMPTY[form]}")
    name = (path.resolve() if form == "a folder" else path).name
    return Corpus.of(os.fsencode(name).decode(errors="replace"), contents)


def _check_options(path: Path, form: str, options: DataOptions) -> None:
    try:
        "a".encode(options.encoding or "utf-8")
    except (LookupError, UnicodeError):
        raise InputError(f"--encoding: {options.encoding!r} is not a text encoding") from None
    if options.column is not None and form != "a table":
        raise InputError(f"{path}: --column needs a .csv or .tsv file, and this is read as {form}")
    # Only a note, since one run may read files of several formats.
    for option, its_form in (("split", "text"), ("delimiter", "a table")):
        if getattr(options, option) and form != its_form:
            print(f"strdict: {path} is read as {form}, so --{option} is unused", file=sys.stderr)


def _read(path: Path, form: str, options: DataOptions) -> Contents:
    encoding = options.encoding or "utf-8"
    if form == "a folder":
        return read_folder(path, encoding)
    source = Source.of(path, encoding)
    if form == "text":
        return read_text(source, options.split or "line")
    if form == "a table":
        return read_table(source, options)
    return read_json(source, by_line=form == "JSON Lines")
