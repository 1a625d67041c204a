"""What changed between two runs, told apart from what the machine did.

A time alone cannot tell: the same code drifts by several percent from one run to the next. So each
cell is held against a witness that was timed beside it in both runs, which is another
implementation or the calibration loop.
"""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace

from strdict_tools import stats
from strdict_tools.findings import health
from strdict_tools.findings.finding import paired_ratio
from strdict_tools.results import Case, CaseResult, Run
from strdict_tools.stats import Estimate

EVERYTHING = "every implementation"
# The chance of any false alarm from noise, shared among all the tests of one comparison.
_FALSE_ALARMS = 0.01

Row = tuple[Case, str]


@dataclass(frozen=True)
class Change:
    """New over old, for one implementation in one or more cases."""

    impl: str
    cases: tuple[Case, ...]
    ratio: Estimate
    of: str = "time"


@dataclass(frozen=True)
class Comparison:
    raw: tuple[Change, ...]  # Each common row's times as measured.
    own: tuple[Change, ...]  # The same, less the drift that its witness saw.
    together: tuple[Change, ...]  # For each case, what all its rows share beyond the loop's drift.
    sizes: tuple[Change, ...]
    only_old: tuple[Row, ...]
    only_new: tuple[Row, ...]
    newly_failing: tuple[Row, ...]
    calibration: float | None
    differences: Mapping[str, tuple[str, str]]
    doubt: str  # Why a change that all rows share is put down to the machine, if it is.


def compare(old: Run, new: Run) -> Comparison:
    before, after = _by_key(old), _by_key(new)
    raw, own, together, sizes, loops = [], [], [], [], []
    for key in (key for key in before if key in after):
        was, now = before[key], after[key]
        names = [
            name for name in was.cells if old.timed(was.case, name) and new.timed(now.case, name)
        ]
        cases = (now.case,)
        raw += [Change(n, cases, now.cells[n].time.over(was.cells[n].time)) for n in names]
        against_loop = {n: _over_loop(now, n).over(_over_loop(was, n)) for n in names}
        for name in (name for name in names if name != "control"):
            own.append(Change(name, cases, _own_change(was, now, name, against_loop)))
            first, last = was.cells[name].bytes_per_item, now.cells[name].bytes_per_item
            if first and last:
                sizes.append(Change(name, cases, Estimate(math.log(last / first)), "bytes"))
        if names and not (health.is_busy(was) or health.is_busy(now)):
            least = min(against_loop.values(), key=lambda ratio: ratio.log)
            together.append(Change(EVERYTHING, cases, least))
        if was.calibration_ns and now.calibration_ns:
            first, last = (stats.geometric_mean(r.calibration_ns.values()) for r in (was, now))
            loops.append(last / first)

    old_rows, new_rows = _rows(old, "ok"), _rows(new, "ok")
    differences = _differences(old, new)
    return Comparison(
        raw=tuple(raw),
        own=tuple(own),
        together=tuple(together),
        sizes=tuple(sizes),
        only_old=tuple(row for key, row in old_rows.items() if key not in new_rows),
        only_new=tuple(row for key, row in new_rows.items() if key not in old_rows),
        newly_failing=tuple(row for key, row in _rows(new, "failed").items() if key in old_rows),
        calibration=stats.geometric_mean(loops) if loops else None,
        differences=differences,
        doubt=_doubt(differences),
    )


def regressions(comparison: Comparison, percent: float) -> list[Change]:
    shared = () if comparison.doubt else comparison.together
    return beyond([*comparison.own, *shared], percent) + beyond(comparison.sizes, percent)


def improvements(comparison: Comparison, percent: float) -> list[Change]:
    def turned(changes: Sequence[Change]) -> list[Change]:
        return [replace(change, ratio=change.ratio.inverse()) for change in changes]

    found = (beyond(turned(each), percent) for each in (comparison.own, comparison.sizes))
    return [change for each in found for change in turned(each)]


def beyond(changes: Sequence[Change], percent: float) -> list[Change]:
    """The increases of over `percent` that noise does not explain, each told once.

    Means over an implementation and over a workload are tested as well as single cells, since they
    find in noisy or short runs what no one cell can.
    """
    levels: list[Callable[[Change], Hashable]] = [
        lambda change: (change.cases[0].suite, change.impl),
        lambda change: (change.cases[0].suite, change.impl, change.cases[0].workload),
        lambda change: (change.cases[0], change.impl),
    ]
    confidence = 1 - _FALSE_ALARMS / (len(levels) * max(len(changes), 1))
    bar = 1 + percent / 100
    found, rest = [], list(changes)
    for level in levels:
        groups, rest = grouped(rest, level), []
        for group in groups:
            whole = mean(group)
            # One bad cell can carry a mean over the bar, and is then the thing to report.
            most = 2 * sum(change.ratio.value > bar for change in group) > len(group)
            over = most and whole.ratio.value > bar
            if over and whole.ratio.interval(confidence)[0] > 1 + stats.MARGIN:
                found.append(whole)
            else:
                rest += group
    return sorted(found, key=lambda change: -change.ratio.log)


def grouped(changes: Sequence[Change], key: Callable[[Change], Hashable]) -> list[list[Change]]:
    groups: dict[Hashable, list[Change]] = {}
    for change in changes:
        groups.setdefault(key(change), []).append(change)
    return list(groups.values())


def mean(changes: Sequence[Change]) -> Change:
    cases = tuple(case for change in changes for case in change.cases)
    return replace(changes[0], cases=cases, ratio=stats.pooled([each.ratio for each in changes]))


def _own_change(
    was: CaseResult, now: CaseResult, name: str, against_loop: Mapping[str, Estimate]
) -> Estimate:
    def against(witness: str) -> Estimate:
        first, last = (paired_ratio(r.cells[name], r.cells[witness]) for r in (was, now))
        return last.over(first) if first and last else against_loop[name]

    loop = against_loop[name]
    # The control is the baseline's code, so it has no vote of its own among the rivals.
    rivals = [against(other) for other in against_loop if other not in (name, "control")]
    partner = "control" if name == now.baseline else now.baseline
    fixed = [loop, against(partner)] if partner in against_loop else [loop]
    direct = _cautious_median(fixed) if fixed[1:] else Estimate(0, math.inf, 1)
    if not rivals:
        return direct
    # Most rivals may share code and change together. So they need the loop or the partner to see
    # some of what they see, and cannot hide what both of those see.
    voted = _cautious_median([loop, *rivals])
    seconded = any(witness.log * voted.log >= voted.log**2 / 3 for witness in fixed)
    return max(voted, direct, key=lambda ratio: abs(ratio.log)) if seconded else direct


def _cautious_median(ratios: Sequence[Estimate]) -> Estimate:
    """The middle one, or of two middle ones that which claims the smaller change."""
    ranked = sorted(ratios, key=lambda ratio: ratio.log)
    return min(ranked[(len(ranked) - 1) // 2], ranked[len(ranked) // 2], key=lambda r: abs(r.log))


def _over_loop(result: CaseResult, name: str) -> Estimate:
    times = result.cells[name].log_times
    return stats.from_logs(
        [log - math.log(result.calibration_ns.get(process, 1)) for process, log in times.items()]
    )


def _key(case: Case) -> Case:
    return replace(case, size=0) if case.own_sizes else case


def _by_key(run: Run) -> dict[Case, CaseResult]:
    return {_key(case): result for case, result in run.results.items()}


def _rows(run: Run, status: str) -> dict[Row, Row]:
    rows = ((case, cell.impl) for case, cell in run.cells() if cell.status == status)
    return {(_key(case), impl): (case, impl) for case, impl in rows}


def _differences(old: Run, new: Run) -> dict[str, tuple[str, str]]:
    def facts(run: Run) -> dict[str, str]:
        huge = any(result.huge_page_bytes for result in run.results.values())
        return {
            **run.provenance.circumstances(),
            "huge pages in use": "yes" if huge else "no",
            **{f"{suite} baseline": run.baselines[suite] for suite in run.suites},
            **{f"data {name}": " ".join([d.sha256, *d.options]) for name, d in run.data.items()},
        }

    was, now = facts(old), facts(new)
    pairs = {name: (was.get(name, "none"), now.get(name, "none")) for name in was | now}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def _doubt(differences: Mapping[str, tuple[str, str]]) -> str:
    if differences.keys() & {"cpu", "cpu model", "caches"}:
        return "the runs were made on different machines"
    if "build id" not in differences and "allocator" not in differences:
        return "both runs measured the same build with the same allocator"
    return ""
