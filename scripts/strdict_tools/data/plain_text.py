"""Text files: a string is a line, a word or the whole file."""

from collections.abc import Iterable, Iterator
from typing import TextIO

from strdict_tools.data.contents import Contents, IdList, Numbering
from strdict_tools.data.source import BATCH_CHARACTERS, Source, line_batches


def read_text(source: Source, split: str) -> Contents:
    numbering, texts = Numbering(), IdList()
    splitter = {"line": _lines, "word": _words, "file": _whole}[split]
    with source.open() as stream:
        for batch in splitter(stream):
            texts.extend(numbering.ids(filter(None, batch)))
    return Contents(numbering.finish(), texts.view())


def _lines(stream: TextIO) -> Iterator[Iterable[str]]:
    return (batch.split("\n") for batch in line_batches(stream))


def _words(stream: TextIO) -> Iterator[Iterable[str]]:
    """Batches end between words, since a whole file may be one line."""
    unfinished = ""
    while batch := stream.read(max(BATCH_CHARACTERS, len(unfinished))):
        words = (unfinished + batch).split()
        unfinished = "" if batch[-1].isspace() else words.pop()
        yield words
    yield [unfinished]


def _whole(stream: TextIO) -> Iterator[Iterable[str]]:
    yield [stream.read()]
