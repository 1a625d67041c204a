"""What every reader gives: numbered strings, and arrays of those numbers."""

import gc
import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from strdict_tools.data.source import excerpt
from strdict_tools.errors import InputError

Ids = NDArray[np.uint32]
NOT_A_STRING = 0xFFFFFFFF
_ENCODING_BATCH = 1 << 16


class LoneSurrogateError(InputError):
    """A string that UTF-8 cannot hold."""


@contextmanager
def collector_paused() -> Iterator[None]:
    """Readers make millions of objects and no cycles, so searching for cycles is wasted time."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class IdList:
    """Grows in place, where joining a list of arrays would need twice the memory."""

    def __init__(self) -> None:
        self._ids = array("I")

    def extend(self, ids: NDArray[Any]) -> None:
        self._ids.frombytes(ids.astype(np.uint32, copy=False).tobytes())

    def view(self) -> Ids:
        return np.frombuffer(self._ids, np.uint32)


def no_ids() -> Ids:
    return np.empty(0, np.uint32)


@dataclass(frozen=True)
class Strings:
    """Distinct strings, by id."""

    utf8: bytes
    ends: Ids
    lengths: Ids  # In code points.


class Numbering:
    """Gives each distinct string the next id, and those listed as absent NOT_A_STRING."""

    def __init__(self, *absent: str | None) -> None:
        self._ids: dict[str | None, int] = defaultdict(itertools.count().__next__)
        self._absent = absent
        self._ids.update(dict.fromkeys(self._absent, NOT_A_STRING))

    def ids(self, strings: Iterable[str | None]) -> Ids:
        return np.fromiter(map(self._ids.__getitem__, strings), np.uint32)

    def finish(self) -> Strings:
        """Empties the numbering as it goes: its Python objects are most of a reader's memory."""
        strings: list[Any] = list(self._ids)
        self._ids.clear()
        del strings[: len(self._absent)]
        lengths = np.fromiter(map(len, strings), np.uint32, len(strings))
        sizes, pieces = array("I"), []
        for start in range(0, len(strings), _ENCODING_BATCH):
            encoded = _encode(strings[start : start + _ENCODING_BATCH])
            sizes.extend(map(len, encoded))
            pieces.append(b"".join(encoded))
        strings.clear()
        return Strings(b"".join(pieces), np.cumsum(sizes, dtype=np.uint32), lengths)


def _encode(strings: list[str]) -> list[bytes]:
    try:
        return list(map(str.encode, strings))
    except UnicodeEncodeError as error:
        near = excerpt(error.object[max(0, error.start - 30) : error.start + 30])
        raise LoneSurrogateError(
            f"the lone surrogate U+{ord(error.object[error.start]):04X} in {near} is not a "
            "character, and UTF-8 cannot hold it"
        ) from None


@dataclass(frozen=True)
class Records:
    """Each record's fields lie before its end in `keys` and `values`."""

    ends: Ids = field(default_factory=no_ids)
    keys: Ids = field(default_factory=no_ids)
    values: Ids = field(default_factory=no_ids)


@dataclass(frozen=True)
class Contents:
    strings: Strings
    texts: Ids
    tokens: Ids = field(default_factory=no_ids)
    records: Records = field(default_factory=Records)
    code_ends: Ids = field(default_factory=no_ids)
    code_ids: Ids = field(default_factory=no_ids)
    counts: dict[str, int] = field(default_factory=dict)  # The reader's own, such as files read.
