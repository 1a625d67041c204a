import struct
from itertools import pairwise
from types import SimpleNamespace

import pytest

from strdict_tools.data import DataOptions, load


def _parse(content):
    """The corpus file, read back with none of the code that wrote it."""
    assert content[:8] == b"SDCORP01"
    sections, at = [], 8
    while at < len(content):
        (size,) = struct.unpack_from("<Q", content, at)
        sections.append(content[at + 8 : at + 8 + size])
        at += 8 + size
    assert (len(sections), at) == (9, len(content))
    ends, texts, tokens, record_ends, keys, values, code_ends, code = (
        struct.unpack(f"<{len(section) // 4}I", section) for section in sections[1:]
    )

    def cut(items, ends):
        return [items[start:end] for start, end in pairwise((0, *ends))]

    def named(ids):
        return [None if i == 0xFFFFFFFF else strings[i] for i in ids]

    strings = [piece.decode() for piece in cut(sections[0], ends)]
    assert len(set(strings)) == len(strings)
    records = cut(list(zip(named(keys), named(values), strict=True)), record_ends)
    assert all(len(dict(fields)) == len(fields) for fields in records)
    return SimpleNamespace(
        texts=named(texts),
        tokens=named(tokens),
        records=[dict(fields) for fields in records],
        code=cut(named(code), code_ends),
    )


@pytest.fixture
def parse():
    return _parse


@pytest.fixture
def read(tmp_path):
    """Saves content under a name and loads it."""

    def read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        corpus = load(path, DataOptions(**options))
        return SimpleNamespace(**vars(_parse(corpus.content)), **vars(corpus))

    return read
