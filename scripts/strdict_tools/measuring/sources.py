"""The real data of a run: the standard library's and the user's, as files for the program."""

import os
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from strdict_tools.data import Corpus, DataOptions, load, stdlib_corpus
from strdict_tools.errors import InputError
from strdict_tools.measuring.program import Json

STDLIB = "stdlib"


@dataclass(frozen=True)
class Source:
    record: Json
    descriptor: int
    byte_count: int

    @classmethod
    def of(cls, corpus: Corpus, options: DataOptions | None) -> "Source":
        """`options` is None for built-in data."""
        # A file with no name leaves no copy of a user's text behind, however the run ends.
        with tempfile.TemporaryFile() as file:
            file.write(corpus.content)
            descriptor = os.dup(file.fileno())
        record = {
            "builtin": options is None,
            "sha256": corpus.sha256,
            "options": options.words() if options else [],
            "statistics": corpus.statistics,
        }
        return cls(record, descriptor, len(corpus.content))


def users_paths(data: Iterable[str | Path], builtin: Sequence[str]) -> list[Path]:
    paths = [Path(item) for item in dict.fromkeys(data) if item not in builtin]
    for path in paths:
        if not path.exists() and not path.suffix and len(path.parts) == 1:
            raise InputError(
                f"{path} is neither a file nor built-in data. Built in: {', '.join(builtin)}"
            )
    return paths


def load_users_data(
    paths: Iterable[Path], options: DataOptions, builtin: Sequence[str]
) -> dict[str, Source]:
    """By base name, which gets a number where it is taken."""
    sources: dict[str, Source] = {}
    for path in paths:
        corpus = load(path, options)
        name, number = corpus.name, 1
        while name in sources or name in builtin:
            number += 1
            name = f"{corpus.name} ({number})"
        sources[name] = Source.of(corpus, options)
    return sources


def load_stdlib() -> Source:
    return Source.of(stdlib_corpus(), None)
