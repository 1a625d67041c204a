"""One file's bytes as text, or the reason why they are not."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TextIO

from strdict_tools.errors import InputError

MAX_BYTES = 512 << 20
# Readers take about this many characters at a time, so that repeats never pile up in memory.
BATCH_CHARACTERS = 1 << 20
_BYTE_ORDER_MARK = "\ufeff"
_ENCODING_HINT = "name its encoding with --encoding, such as gbk, utf-16 or cp1252"


class NotTextError(InputError):
    """The bytes are not text in the chosen encoding."""


def check_size(path: Path, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"{path}: over the limit of {MAX_BYTES >> 20} MiB; use a sample of it")


def excerpt(text: str) -> str:
    return repr(text[:60]) + ("..." if len(text) > 60 else "")


@dataclass(frozen=True)
class Source:
    path: Path
    encoding: str
    piped: bytes | None  # Readers go through a file more than once, which a pipe does not allow.

    @classmethod
    def of(cls, path: Path, encoding: str) -> "Source":
        if path.is_file():
            check_size(path, path.stat().st_size)
            return cls(path, encoding, None)
        with path.open("rb") as pipe:
            piped = pipe.read(MAX_BYTES + 1)
        check_size(path, len(piped))
        return cls(path, encoding, piped)

    def _bytes(self) -> BinaryIO:
        return self.path.open("rb") if self.piped is None else io.BytesIO(self.piped)

    @contextmanager
    def open(self) -> Iterator[TextIO]:
        """The text with no byte order mark, and every line end as a line feed."""
        stream = io.TextIOWrapper(self._bytes(), self.encoding)
        try:
            start = stream.read(BATCH_CHARACTERS)
            if "\0" in start:
                raise NotTextError(
                    f"{self.path}: character {start.index(chr(0)) + 1} is NUL, so this is not "
                    f"{self.encoding} text; if it is text, {_ENCODING_HINT}"
                )
            stream.seek(0)
            stream.read(int(start.startswith(_BYTE_ORDER_MARK)))
            yield stream
        except UnicodeError as error:
            raise NotTextError(
                f"{self.path}: not {self.encoding} text{self._place(error)}; {_ENCODING_HINT}"
            ) from None
        finally:
            stream.close()

    def _place(self, error: UnicodeError) -> str:
        # A stream's error counts from its current buffer; decoding the whole gives the true place.
        with self._bytes() as file:
            content = file.read()
        try:
            content.decode(self.encoding)
        except UnicodeDecodeError as whole:
            start = whole.start + len(content) - len(whole.object)
            line = content[:start].decode(self.encoding, "replace").count("\n") + 1
            return f" at line {line}, byte offset {start} (0x{content[start]:02x})"
        return f" ({error})"


def line_batches(stream: TextIO) -> Iterator[str]:
    """The text in pieces that end at line ends."""
    while batch := stream.read(BATCH_CHARACTERS):
        yield batch if batch.endswith("\n") else batch + stream.readline()
