"""Numbers that describe a corpus and give none of its text away."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from strdict_tools.data.contents import Contents, Ids, Records, Strings

WIDTHS = ("ascii", "latin1", "ucs2", "ucs4")
# The least UTF-8 lead byte of each width after the first.
_LEAD_BYTES = (0x80, 0xC4, 0xF0)
_BATCH = 1 << 22


def describe(contents: Contents) -> dict[str, Any]:
    strings, count = contents.strings, len(contents.texts)
    uses = _uses(contents.texts, len(strings.ends))
    sizes = np.diff(strings.ends, prepend=np.uint32(0))
    distinct = int(np.count_nonzero(uses))
    code_points = int(uses @ strings.lengths)
    widths = _widths(strings, sizes)
    return {
        "strings": count,
        "distinct": distinct,
        "duplicate_share": round(1 - distinct / count, 6),
        "code_points": code_points,
        "utf8_bytes": int(uses @ sizes),
        "lengths": {"mean": round(code_points / count, 2), **_lengths(strings.lengths, uses)},
        "widths": {name: int(uses[widths == index].sum()) for index, name in enumerate(WIDTHS)},
        "tokens": len(contents.tokens) or count,
        "records": len(contents.records.ends),
        "fields": len(contents.records.keys),
        **_key_sets(contents.records),
        "code_objects": len(contents.code_ends) // 2,
        **contents.counts,
    }


def _uses(ids: Ids, distinct: int) -> NDArray[np.int64]:
    uses = np.zeros(distinct, np.int64)
    step = max(_BATCH, distinct)  # bincount copies its input at twice the width.
    for start in range(0, len(ids), step):
        uses += np.bincount(ids[start : start + step], minlength=distinct)
    return uses


def _lengths(lengths: Ids, uses: NDArray[np.int64]) -> dict[str, int]:
    order = np.argsort(lengths, kind="stable")
    so_far = np.cumsum(uses[order])
    percents = {"min": 0, "median": 50, "p99": 99, "max": 100}
    ranks = {name: max(1, -(-so_far[-1] * percent // 100)) for name, percent in percents.items()}
    return {name: int(lengths[order[so_far.searchsorted(rank)]]) for name, rank in ranks.items()}


def _widths(strings: Strings, sizes: Ids) -> NDArray[np.intp]:
    """Each string's index in WIDTHS."""
    filled = sizes > 0
    greatest = np.zeros(len(sizes), np.uint8)
    starts = (strings.ends - sizes)[filled]
    greatest[filled] = np.maximum.reduceat(np.frombuffer(strings.utf8, np.uint8), starts)
    return np.digitize(greatest, _LEAD_BYTES)


def _key_sets(records: Records) -> dict[str, int]:
    # A set is known by the sum of its keys' random 64-bit marks, whatever their order.
    marks = np.random.default_rng(0).integers(
        1 << 64, size=int(records.keys.max(initial=0)) + 1, dtype=np.uint64
    )
    sizes = np.diff(records.ends, prepend=np.uint32(0))
    filled = sizes > 0
    sums = np.zeros(len(sizes), np.uint64)
    sums[filled] = np.add.reduceat(marks[records.keys], (records.ends - sizes)[filled])
    users = np.unique(sums, return_counts=True)[1]
    return {"key_sets": len(users), "records_sharing_keys": int(users[users > 1].sum())}
