"""The corpus file, which is all that the measuring program knows of any data."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from strdict_tools.data.contents import Contents
from strdict_tools.data.statistics import describe
from strdict_tools.files import write_atomically

_MAGIC = b"SDCORP01"


@dataclass(frozen=True)
class Corpus:
    name: str
    sha256: str
    statistics: dict[str, Any]
    content: bytes = field(repr=False)

    @classmethod
    def of(cls, name: str, contents: Contents) -> "Corpus":
        statistics = describe(contents)
        content = _serialise(contents)
        return cls(name, hashlib.sha256(content).hexdigest(), statistics, content)

    def write(self, path: Path) -> None:
        write_atomically(path, self.content)


def _serialise(contents: Contents) -> bytes:
    records = contents.records
    arrays = (
        *(contents.strings.ends, contents.texts, contents.tokens),
        *(records.ends, records.keys, records.values),
        *(contents.code_ends, contents.code_ids),
    )
    sections = [memoryview(contents.strings.utf8)]
    sections += [ids.astype("<u4", order="C", copy=False).data for ids in arrays]
    parts: list[bytes | memoryview] = [_MAGIC]
    for section in sections:
        parts += [section.nbytes.to_bytes(8, "little"), section]
    return b"".join(parts)
