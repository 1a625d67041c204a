"""Geometric means that rank several implementations, taken over the rows that they all have."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from strdict_tools.findings import wording
from strdict_tools.findings.finding import Finding, overall, pair, pairs
from strdict_tools.findings.subjects import is_variant
from strdict_tools.results import Case, Run

# Units that one call handles many of, so that a fraction of a nanosecond each is real work.
_BULK_UNITS = ("code point", "entry")
# Nearer to the harness's floor than this, a time is the loop's own. A fixed bar of a nanosecond
# would also drop real work, such as every read of a fixed-width string.
_NEAR_FLOOR = 1.1


@dataclass(frozen=True)
class Standings:
    cases: tuple[Case, ...]
    ranked: tuple[Finding, ...]  # Against the baseline, fastest first.
    anchors: tuple[Finding, ...]
    left_out: Mapping[str, Sequence[Case]]  # By reason.
    too_few: tuple[str, ...]  # Implementations with under half of the rows.

    def omissions(self) -> list[str]:
        lines = [
            f"{wording.counted(len(cases), 'row')} of {wording.families(cases)}: {reason}"
            for reason, cases in self.left_out.items()
        ]
        return lines + [f"{name}: it has under half of the rows" for name in self.too_few]


def standings(run: Run, cases: Sequence[Case]) -> Standings:
    """Ranks what was measured in `cases`, which belong to one suite."""
    baseline = run.baselines[cases[0].suite]
    usable = [case for case in cases if run.timed(case, baseline)]
    impls = run.measured(usable)
    rows = {impl.name: sum(bool(run.timed(case, impl.name)) for case in usable) for impl in impls}
    # One implementation that sits most cases out must not shrink everyone's common ground.
    names = [impl.name for impl in impls if impl.ranked and 2 * rows[impl.name] >= len(usable)]
    several = len({case.workload for case in cases}) > 1

    left_out: dict[str, list[Case]] = {}
    for case in cases:
        left_out.setdefault(_objection(run, case, [baseline, *names], several), []).append(case)
    common = left_out.pop("", [])

    def means(chosen: Sequence[str]) -> list[Finding]:
        each = (pairs(run, common, name, baseline) for name in chosen)
        return [overall(found) for found in each if found and len(found) == len(common)]

    return Standings(
        cases=tuple(common),
        ranked=tuple(sorted(means(names), key=lambda found: found.ratio.log)),
        anchors=tuple(means([impl.name for impl in impls if not impl.ranked])),
        left_out=left_out,
        too_few=tuple(impl.name for impl in impls if impl.ranked and impl.name not in names),
    )


def fair_rows(run: Run, cases: Sequence[Case], names: Sequence[str]) -> list[Case]:
    """The rows on which a mean over workloads may compare `names`."""
    several = len({case.workload for case in cases}) > 1
    return [case for case in cases if not _objection(run, case, names, several)]


def runner_up_is_close(run: Run, table: Standings) -> str | None:
    """The second fastest, unless the fastest is resolved to be ahead of it."""
    if len(table.ranked) < 2:
        return None
    first, second = (found.impl for found in table.ranked[:2])
    lead = overall([found for case in table.cases if (found := pair(run, case, first, second))])
    return None if lead.verdict == "faster" else second


def _objection(run: Run, case: Case, names: Sequence[str], several_workloads: bool) -> str:
    if not run.timed(case, run.baselines[case.suite]):
        return "no time for the baseline"
    if absent := [name for name in names if not run.timed(case, name)]:
        return f"no time for {wording.listed(absent, most=3)}"
    if not several_workloads:
        return ""
    if is_variant(case):
        return "variants of one workload"
    per_call = case.size if run.unit(case) in _BULK_UNITS else 1
    result = run.results[case]
    floor = min(result.floor_ns, default=0) * _NEAR_FLOOR
    if any(result.cells[name].time.value * per_call < floor for name in names):
        return "as quick as an empty workload, so a ratio would measure the loop"
    return ""
