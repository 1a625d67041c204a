"""summary.csv: one row for each case and implementation."""

import csv
import io
import math

from strdict_tools.findings.finding import pair
from strdict_tools.results import Case, Cell, Run

COLUMNS = (
    *("suite", "workload", "data", "size", "impl", "role", "baseline", "status", "note"),
    *("ns_per_op", "ratio", "ratio_low", "ratio_high", "verdict", "bytes_per_item", "unit"),
    *("usable_bytes_per_item", "peak_bytes_per_item", "index_bytes_per_item"),
    *("allocations_per_item", "slowest_insert_ns", "processes", "own_sizes"),
)
_FORMULA_STARTS = ("=", "+", "-", "@")


def summary_csv(run: Run) -> str:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
    writer.writeheader()
    for case, cell in run.cells():
        writer.writerow({column: _field(value) for column, value in _row(run, case, cell).items()})
    return text.getvalue()


def _row(run: Run, case: Case, cell: Cell) -> dict[str, str | float | None]:
    baseline = run.baselines[case.suite]
    row: dict[str, str | float | None] = {
        "suite": case.suite,
        "workload": case.workload,
        "data": case.data,
        "size": str(case.size),
        "impl": cell.impl,
        "role": run.implementations[case.suite, cell.impl].role,
        "baseline": baseline,
        "status": cell.status,
        "note": cell.note,
        "unit": run.unit(case),
        "own_sizes": str(case.own_sizes).lower(),
        "slowest_insert_ns": cell.slowest_insert_ns,
    }
    if cell.status == "ok":
        row |= {"ns_per_op": cell.time.value, "processes": len(cell.log_times)}
    if found := pair(run, case, cell.impl, baseline):
        row |= {"ratio": found.ratio.value, "verdict": found.verdict}
        if found.ratio.bounded:
            row |= {"ratio_low": found.ratio.low, "ratio_high": found.ratio.high}
    if memory := cell.memory:
        totals = {
            "bytes_per_item": memory.live,
            "usable_bytes_per_item": memory.usable,
            "peak_bytes_per_item": memory.peak,
            "index_bytes_per_item": memory.parts.get("index", math.nan),
            "allocations_per_item": memory.allocations,
        }
        row |= {column: memory.per_item(total) for column, total in totals.items()}
    return row


def _field(value: str | float | None) -> str:
    if isinstance(value, str):
        # A bare carriage return would end the row, and older csv modules do not quote it.
        text = value.replace("\r", " ")
        # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
        return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
    return "" if value is None or math.isnan(value) else f"{value:.6g}"
