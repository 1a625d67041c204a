"""Claims about a dict's layout and size, decided by the exact models."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import pairwise

from strdict_tools.claims.verdicts import (
    COMPACT,
    SPARSE,
    Claim,
    Models,
    Trial,
    listed,
    on_models,
    verdict_of,
)
from strdict_tools.inspecting.model import Answer, Model, Step

# By release: the empty dict, then the dict after each resize, as str keys are added.
Growth = Mapping[str, Sequence[Answer]]

_MOST_KEYS = 200_000
_THREE_KEYS = ("name", "age", "salary")


def growth(models: Models) -> Growth:
    ops = _setting(_numbered(_MOST_KEYS))
    return {
        version: [{**model.table([]), "keys": 0}, *model.table(ops)["resizes"]]
        for version, model in models.items()
    }


def corners(steps: Sequence[Answer]) -> list[list[int]]:
    """Keys and bytes at both ends of each run of equal sizes."""
    ends = [*(step["keys"] - 1 for step in steps[1:]), _MOST_KEYS]
    return [
        [keys, step["sizeof"]]
        for step, end in zip(steps, ends, strict=True)
        for keys in sorted({step["keys"], end})
    ]


def claims(models: Models, grown: Growth) -> list[Claim]:
    judge = partial(on_models, models)
    return [
        judge("order-from-3-6", "Dicts keep insertion order from 3.6, and not before.", _order),
        _memory_range(grown),
        judge("sparse-eight-rows", "An empty old dict has 8 rows of 3 columns.", _empty, SPARSE),
        judge("row-24-bytes", "A row takes 24 bytes.", _row_bytes, [*SPARSE, "3.6"], ["3.14"]),
        judge(
            "sparse-worked-slots",
            "In an old dict, keys whose hashes are 5, 1 and 0 modulo 8 land in those rows.",
            _worked_rows,
            SPARSE,
        ),
        judge("open-addressing", "Collisions are resolved by open addressing.", _collision),
        judge(
            "load-two-thirds",
            "An old dict grows when its keys exceed two thirds of its rows.",
            partial(_load, grown),
            SPARSE,
        ),
        judge(
            "growth-doubles",
            "A table grows from 8 slots to 16, then 32.",
            partial(_doubling, grown),
        ),
        judge(
            "compact-starts-empty",
            "A new compact dict has 8 indices and no room for entries.",
            _new_compact,
            COMPACT,
        ),
        judge(
            "compact-worked-slots",
            "Keys whose hashes are 1, 0 and 6 modulo 8 give the indices 1, 0, -, -, -, -, 2, -.",
            _worked_indices,
            COMPACT,
        ),
        judge(
            "compact-no-skipping",
            "Iterating over a compact dict never skips an entry.",
            _holes,
            COMPACT,
        ),
        judge("index-one-byte", "8 indices take 8 bytes.", partial(_index_width, grown), COMPACT),
        _three_keys(models),
    ]


def _numbered(count: int) -> list[str]:
    return [f"key{number}" for number in range(count)]


def _setting(keys: Iterable[str]) -> list[Step]:
    return [["set", key] for key in keys]


def _with_hashes(model: Model, *hashes: int) -> Answer:
    given = dict(zip(_THREE_KEYS, hashes, strict=False))
    return model.table(_setting(given), layout=True, hashes=given)


def _order(model: Model) -> Trial:
    keys = _numbered(100)
    kept = model.table(_setting(keys))["keys"] == keys
    figure = f"100 keys come back {'in' if kept else 'out of'} order"
    return [kept == (model.version in COMPACT)], figure


def _memory_range(grown: Growth) -> Claim:
    def size(version: str, keys: int) -> int:
        steps = grown[version]
        return int(steps[bisect_right(steps, keys, key=lambda step: step["keys"]) - 1]["sizeof"])

    counts = sorted({1} | {step["keys"] for steps in grown.values() for step in steps[1:]})
    shares = {old: {n: size("3.6", n) / size(old, n) for n in counts} for old in SPARSE}
    ranges = {old: (min(each.values()), max(each.values())) for old, each in shares.items()}
    figure = " and ".join(
        f"{low:.0%} to {high:.0%} of {old}'s" for old, (low, high) in ranges.items()
    )
    larger = [keys for keys, share in shares["3.5"].items() if share > 1]
    return Claim(
        "memory-30-to-95",
        "A 3.6 dict takes 30% to 95% of the memory of a 3.5 one.",
        verdict_of([ranges["3.5"][0] >= 0.30 and ranges["3.5"][1] <= 0.95]),
        f"From 1 to {_MOST_KEYS:,} keys, 3.6 takes {figure} bytes. "
        f"It is larger than 3.5 at these numbers of keys: {'; '.join(map(str, larger)) or 'none'}.",
    )


def _empty(model: Model) -> Trial:
    found = model.table([], layout=True)
    shape = (len(found["rows"]), found["row_bytes"] // 8)
    return [shape == (8, 3)], f"{shape[0]} rows of {shape[1]} words"


def _row_bytes(model: Model) -> Trial:
    found = _with_hashes(model, 0)
    size = found.get("row_bytes") or found["entry_bytes"]
    return [size == 24], f"{size} bytes with str keys"


def _worked_rows(model: Model) -> Trial:
    rows = _with_hashes(model, 805, 801, 800)["rows"]
    slots = {row["key"]: slot for slot, row in enumerate(rows) if isinstance(row, dict)}
    found = [slots[key] for key in _THREE_KEYS]
    return [found == [5, 1, 0]], f"rows {listed(found)}"


def _worked_indices(model: Model) -> Trial:
    indices = _with_hashes(model, 801, 800, 806)["indices"]
    found = listed("-" if index < 0 else index for index in indices)
    return [found == "1, 0, -, -, -, -, 2, -"], f"indices {found}"


def _collision(model: Model) -> Trial:
    found = _with_hashes(model, 5, 13)
    items = [item for item in found.get("rows") or found["entries"] if isinstance(item, dict)]
    path = next(item["path"] for item in items if item["hash"] == 13)
    figure = f"after hash 5, hash 13 tries slots {listed(path)} of the same table"
    return [len(set(path)) > 1], figure


def _load(grown: Growth, model: Model) -> Trial:
    held = [(new["keys"] - 1, old["slots"]) for old, new in pairwise(grown[model.version][:4])]
    figure = f"it holds at most {listed(f'{keys} keys in {slots} rows' for keys, slots in held)}"
    return [keys == 2 * slots // 3 for keys, slots in held], figure


def _doubling(grown: Growth, model: Model) -> Trial:
    slots = [step["slots"] for step in grown[model.version] if step["slots"]][:3]
    return [slots == [8, 16, 32]], f"{listed(slots)} slots"


def _new_compact(model: Model) -> Trial:
    found = model.table([], layout=True)
    shape = (found["slots"], found["capacity"])
    return [shape == (8, 0)], f"{shape[0]} indices and room for {shape[1]} entries"


def _holes(model: Model) -> Trial:
    keys = _numbered(1000)
    found = model.table([*_setting(keys), *(["del", key] for key in keys[:-1])], layout=True)
    holes = found["entries"].count("hole")
    return [holes == 0], f"with 999 of 1,000 keys deleted, it passes {holes} holes to find the last"


def _index_width(grown: Growth, model: Model) -> Trial:
    def width(keys: int) -> int:
        return int(model.table(_setting(_numbered(keys)), layout=True)["index_bytes"])

    found = _with_hashes(model, 0)
    size = found["slots"] * found["index_bytes"]
    widths = {step["keys"]: width(step["keys"]) for step in grown[model.version][1:15]}
    wider = " and ".join(str(new) for old, new in pairwise(widths) if widths[new] > widths[old])
    figure = f"{found['slots']} indices take {size} bytes, and widen at {wider} keys"
    return [found["slots"] == size == 8], figure


def _three_keys(models: Models) -> Claim:
    old, new = (models[version].table(_setting(_THREE_KEYS)) for version in ("3.5", "3.6"))
    table, whole = (
        f"{new[part]} bytes against {old[part]}, or {new[part] / old[part]:.0%}"
        for part in ("table", "sizeof")
    )
    return Claim(
        "192-vs-80-bytes",
        "Three keys take 80 bytes in a compact table, against 192 in an old one: 41%.",
        verdict_of([(new["table"], old["table"]) == (80, 192)]),
        f"3.6's table against 3.5's: {table}. Whole dicts: {whole}.",
    )
