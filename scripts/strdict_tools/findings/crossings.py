"""Break-even points: where one design stops winning and the other starts."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from strdict_tools.findings import wording
from strdict_tools.findings.finding import Finding, pair
from strdict_tools.results import Case, Run
from strdict_tools.stats import Estimate

_RESOLVED = ("faster", "slower")


@dataclass(frozen=True)
class Crossing:
    """Who is ahead below and above a point. With no point, `below` and `above` are the same."""

    below: str | None  # None: the measurements do not say.
    above: str | None
    at: float | None = None
    low: float = 0
    high: float = math.inf
    in_part: bool = False  # There is no point, but the leader is not ahead at both ends.

    def point(self, unit: str = "") -> str:
        figures = (wording.number(value, 2) for value in (self.at or 0, self.low, self.high))
        return "{}{unit} ({} to {})".format(*figures, unit=unit)

    def words(self, unit: str = "") -> str:
        if self.at is not None:
            return f"{self.above} above {self.point(unit)}"
        if self.in_part:
            return f"no crossing resolved: {self.below} in part"
        return f"no crossing: {self.below}" if self.below else "unresolved"


def pay_back(run: Run, once: Finding, each: Finding, scale: float = 1) -> Crossing:
    """How often an operation must be repeated to undo what was won or lost in making the object.

    `once` is the cost of making it, per 1/`scale` of the object. The interval takes every input
    at the end of its own interval, so it errs on the wide side.
    """
    if "unresolved" in (once.verdict, each.verdict):
        return Crossing(None, None)
    first, later = _leader(once), _leader(each)
    if not first or not later or first == later:
        return Crossing(first or later or "level", first or later or "level")
    once_ns, each_ns = (run.results[f.cases[0]].cells[f.against].time for f in (once, each))
    base = once_ns.over(each_ns)
    saved, spent = _distance_from_one(once.ratio), _distance_from_one(each.ratio)
    return Crossing(
        below=first,
        above=later,
        at=scale * base.value * saved[1] / spent[1],
        low=scale * base.low * saved[0] / spent[2],
        high=scale * base.high * saved[2] / spent[0],
    )


def reads_to_break_even(run: Run, reads: Case, impl: str, against: str) -> Crossing | None:
    """The random reads of one string at which decoding plus reading costs both designs alike."""
    each = pair(run, reads, impl, against)
    # `index-first` includes building a lazy index, which `decode` would leave out.
    once = pair(run, reads.in_workload("index-first"), impl, against)
    return pay_back(run, once, each, scale=reads.size) if once and each else None


def along(run: Run, points: Mapping[float, Finding]) -> Crossing:
    """Where the winner changes along a parameter in which both costs are linear."""
    resolved = [(x, found) for x, found in sorted(points.items()) if found.verdict in _RESOLVED]
    if not resolved:
        level = all(found.verdict == "same" for found in points.values())
        return Crossing("level", "level") if level else Crossing(None, None)
    for (x0, left), (x1, right) in itertools.pairwise(resolved):
        if left.verdict != right.verdict:
            ends = zip(_extra_ns(run, left), _extra_ns(run, right), strict=True)
            zeros = [x0 + (x1 - x0) * y0 / (y0 - y1) for y0, y1 in ends]
            return Crossing(_leader(left), _leader(right), zeros[1], min(zeros), max(zeros))
    leader = _leader(resolved[0][1])
    in_part = (resolved[0][0], resolved[-1][0]) != (min(points), max(points))
    return Crossing(leader, leader, in_part=in_part)


def sweep(run: Run, impl: str, against: str) -> dict[tuple[float, float], Finding]:
    """The interning sweep at its largest size, by duplicate share and look-ups per token."""
    steps = [case for case in run.cases("intern") if case.workload.startswith("sweep-")]
    found = {}
    for case in steps:
        same_input = (case.data, case.size) == (steps[-1].data, steps[-1].size)
        if same_input and (step := pair(run, case, impl, against)):
            values = run.workloads["intern", case.workload].parameters
            found[values["duplicate_percent"], values["lookups"]] = step
    return found


def sweep_lines(
    run: Run, steps: Mapping[tuple[float, float], Finding], held: int
) -> dict[float, Crossing]:
    """For each value of one parameter of the sweep, the crossing along the other."""
    lines: dict[float, dict[float, Finding]] = {}
    for key, found in sorted(steps.items()):
        lines.setdefault(key[held], {})[key[1 - held]] = found
    return {value: along(run, line) for value, line in lines.items() if len(line) > 1}


def size_ranges(by_size: Sequence[Finding]) -> str:
    """ "faster at 5 to 40; level at 1k; slower at 100k", from findings in order of size."""
    ranges = []
    for verdict, group in itertools.groupby(by_size, key=lambda found: found.verdict):
        sizes = [wording.count(found.cases[0].size) for found in group]
        where = sizes[0] if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"
        ranges.append(f"{'level' if verdict == 'same' else verdict} at {where}")
    return "; ".join(ranges)


def size_turns(by_size: Sequence[Finding]) -> list[str]:
    """Each change of winner. Tables resize in steps, so nothing is interpolated between sizes."""
    resolved = [found for found in by_size if found.verdict in _RESOLVED]
    return [
        f"{right.verdict} between {wording.count(left.cases[0].size)} and "
        f"{wording.count(right.cases[0].size)}"
        for left, right in itertools.pairwise(resolved)
        if left.verdict != right.verdict
    ]


def _leader(found: Finding) -> str | None:
    return {"faster": found.impl, "slower": found.against}.get(found.verdict)


def _distance_from_one(ratio: Estimate) -> list[float]:
    return sorted(abs(value - 1) for value in (ratio.low, ratio.value, ratio.high))


def _extra_ns(run: Run, found: Finding) -> list[float]:
    base = run.results[found.cases[0]].cells[found.against].time.value
    return [base * (value - 1) for value in (found.ratio.low, found.ratio.value, found.ratio.high)]
