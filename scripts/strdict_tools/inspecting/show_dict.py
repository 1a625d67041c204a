"""A dict's table, slot by slot, with each key's probe path and the byte count."""

from collections.abc import Sequence

from strdict_tools.inspecting.columns import columns, counted, quoted
from strdict_tools.inspecting.model import Answer, Model, from_native

_HEADINGS = ("hash", "key", "value", "probe path")
_INDEX_MARKS = {-1: "-", -2: "x"}
_INDICES_PER_LINE = 16


def show_dict(model: Model, found: Answer, values: Sequence[str]) -> list[str]:
    """`values` holds the text that each operation set."""

    def cells(item: Answer | str) -> list[object]:
        if isinstance(item, str):
            return ["-", "-", "-", "" if item == "never used" else f"({item})"]
        key = quoted(from_native(item["key"], model.version))
        path = " -> ".join(map(str, item["path"]))
        return [item["hash"], key, quoted(values[item["value"]]), path]

    def table(heading: str, items: Sequence[Answer | str]) -> list[str]:
        rows = [[number, *cells(item)] for number, item in enumerate(items)]
        return columns([[heading, *_HEADINGS], *rows], ">><<<")

    slots = found["slots"]
    title = f"{counted(len(found['keys']), 'key')} on CPython {model.version}"
    title += f" with PYTHONHASHSEED={model.hash_seed}"
    if slots == 0:
        return [f"{title}: no table", "", f"sys.getsizeof: {found['sizeof']} bytes"]
    if "rows" in found:
        drawing = [f"{title}: a sparse table of {slots} rows", "", *table("row", found["rows"])]
        arithmetic = f"{slots} rows x {found['row_bytes']}"
    else:
        spare = ["not filled yet"] * (found["capacity"] - len(found["entries"]))
        drawing = [
            f"{title}: a compact table of {slots} indices",
            "",
            *_indices(found["indices"]),
            "  (-: never used; x: dummy, left by a deletion)",
            "",
            *table("entry", [*found["entries"], *spare]),
        ]
        arithmetic = f"{slots} indices x {found['index_bytes']}"
        arithmetic += f" + {found['capacity']} entries x {found['entry_bytes']}"
    return [
        *drawing,
        "",
        f"A probe path starts at hash mod {slots}, and lists the slots that a search reads.",
        f"Iteration order: {', '.join(map(quoted, found['keys'])) or 'empty'}",
        f"Table: {arithmetic} = {found['table']} bytes",
        f"sys.getsizeof: {found['sizeof']} bytes, with the dict object; keys and values are extra",
    ]


def _indices(indices: Sequence[int]) -> list[str]:
    rows: list[list[object]] = []
    for start in range(0, len(indices), _INDICES_PER_LINE):
        run = indices[start : start + _INDICES_PER_LINE]
        rows.append(["slot", *range(start, start + len(run))])
        rows.append(["indices", *(_INDEX_MARKS.get(index, index) for index in run)])
    return columns(rows, "<" + ">" * _INDICES_PER_LINE)
