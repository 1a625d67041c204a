"""How far a run can be trusted: its control, its failures, its gaps and its machine."""

import math
import statistics
from dataclasses import dataclass

from scipy.special import bdtrc

from strdict_tools.findings import wording
from strdict_tools.findings.finding import Finding, pair
from strdict_tools.results import Case, CaseResult, Run

BUSY_SHARE = 0.25
# Shared caches answer in 10 to 40 ns, and memory in 80 or more.
_CROWDED_CACHE_NS = 60
_PROMISED_FALSE_SHARE = 0.01


@dataclass(frozen=True)
class ControlRecord:
    """A second copy of the baseline against the first, where any difference is an error."""

    rows: tuple[Finding, ...]

    def false_verdicts(self) -> list[Finding]:
        return [found for found in self.rows if found.verdict in ("faster", "slower")]

    def words(self) -> str:
        if not self.rows:
            return "no rows"
        false, verdicts = len(self.false_verdicts()), [found.verdict for found in self.rows]
        return (
            f"identical code read faster or slower in {false} of "
            f"{wording.counted(len(verdicts), 'row')} ({false / len(verdicts):.1%}), the same in "
            f"{verdicts.count('same')} and unresolved in {verdicts.count('unresolved')}"
        )


def control_record(run: Run) -> ControlRecord:
    rows = (pair(run, case, "control", each.baseline) for case, each in run.results.items())
    return ControlRecord(tuple(found for found in rows if found))


def without_time(run: Run, status: str) -> dict[tuple[str, str], list[Case]]:
    """The cells that were "skipped" or "failed", by implementation and reason."""
    groups: dict[tuple[str, str], list[Case]] = {}
    for case, result in run.results.items():
        for cell in result.cells.values():
            if cell.status == status:
                groups.setdefault((cell.impl, cell.note), []).append(case)
    return groups


def is_busy(result: CaseResult) -> bool:
    return result.busy_share > BUSY_SHARE


def floor_ns(run: Run) -> float | None:
    floors = [floor for result in run.results.values() for floor in result.floor_ns]
    return statistics.median(floors) if floors else None


def warnings(run: Run) -> list[tuple[str, str]]:
    """What a reader must know before trusting anything else, as labels and texts."""
    failures: dict[str, list[tuple[Case, str]]] = {}
    for (impl, note), cases in without_time(run, "failed").items():
        failures.setdefault(impl, []).extend((case, note) for case in cases)
    lines = []
    for impl, failed in failures.items():
        case, note = failed[0]
        more = f" and {wording.counted(len(failed) - 1, 'more case')}" * (len(failed) > 1)
        where = f"{case.suite} {wording.place([case])}{more}"
        lines.append(("FAILED", f"{impl}, in {where}: {'; '.join(note.splitlines())}"))
    if run.missing:
        lines.append(
            (
                "Incomplete",
                f"{len(run.missing)} of {wording.counted(run.planned, 'planned case')} were not "
                "measured; run --resume finishes them",
            )
        )
    record = control_record(run)
    false, rows = len(record.false_verdicts()), len(record.rows)
    # The chance of so many false verdicts, were the method keeping its promise.
    if false > 1 and bdtrc(false - 1, rows, _PROMISED_FALSE_SHARE) < 0.01:
        worst = max(abs(found.ratio.log) for found in record.false_verdicts())
        lines.append(
            (
                "Unsteady",
                f"{false} of the control's {rows} rows have a false verdict, by up to "
                f"{wording.times(math.exp(worst))}; distrust differences of that size",
            )
        )
    if busy := sum(map(is_busy, run.results.values())):
        lines.append(
            (
                "Busy machine",
                f"other processes used over {BUSY_SHARE:.0%} of a core during {busy} of "
                f"{wording.counted(len(run.results), 'case')}; measure again before citing them",
            )
        )
    loads = [each.shared_cache_ns for each in run.results.values() if each.shared_cache_ns]
    if loads and (load := statistics.median(loads)) > _CROWDED_CACHE_NS:
        lines.append(
            (
                "Crowded cache",
                f"a dependent load within 4 MiB took {load:.0f} ns, as if from memory: others were "
                "using the shared cache, so sizes past a core's own cache behave as larger ones",
            )
        )
    return lines
