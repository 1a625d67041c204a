"""Findings and measurements as the cells of a table."""

from collections.abc import Callable, Mapping

from strdict_tools.charts.palette import key_for, label_of
from strdict_tools.findings import wording
from strdict_tools.findings.finding import Finding
from strdict_tools.report.document import Table, Value
from strdict_tools.results import Case, Cell, Run

TONES = {"faster": "good", "slower": "bad", "same": "", "unresolved": "muted"}

Reading = Callable[[Cell], str | None]


def time_cell(found: Finding) -> Value:
    if found.impl == found.against:
        return Value("baseline", tone="muted")
    return Value(wording.change_with_interval(found.ratio), tone=TONES[found.verdict])


def bytes_cell(ratio: float | None) -> str:
    return wording.times(ratio) if ratio else ""


def time_taken(cell: Cell) -> str:
    return wording.duration(cell.time.value)


def bytes_held(cell: Cell) -> str | None:
    return None if cell.bytes_per_item is None else f"{wording.number(cell.bytes_per_item)} B"


def grid(run: Run, caption: str, columns: Mapping[str, tuple[Case, Reading]]) -> Table | None:
    """A row for each implementation, and in each column one reading of one case."""
    impls = run.measured([case for case, _ in columns.values()])
    labels = [label_of(run, impl.suite, impl.name) for impl in impls]
    rows = []
    for impl, label in zip(impls, labels, strict=True):
        cells = ((run.timed(case, impl.name), read) for case, read in columns.values())
        readings = [read(cell) if cell else None for cell, read in cells]
        if any(readings):
            rows.append([label, *(reading or "–" for reading in readings)])
    caption = f"{caption} {key_for(labels)}".strip()
    return Table(["implementation", *columns], rows, caption=caption) if rows else None
