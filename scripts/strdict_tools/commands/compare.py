"""`strdict compare`: what changed between two runs, and whether any of it is a regression."""

import argparse
import json
import math
from collections.abc import Sequence
from pathlib import Path

from strdict_tools import stats
from strdict_tools.errors import InputError
from strdict_tools.findings import changes, health, wording
from strdict_tools.findings.changes import Change, Comparison, Row
from strdict_tools.report.terminal import block
from strdict_tools.results import Run, load_run

_SHOWN_ABOVE_PERCENT = 5.0
_MOST_LINES = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", type=Path, metavar="OLD", help="a run folder")
    parser.add_argument("new", type=Path, metavar="NEW", help="a later run folder")
    parser.add_argument(
        "--fail-above",
        type=_percent,
        metavar="PERCENT",
        help="exit 1 if anything became slower or larger by more than this, or now fails",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def main(arguments: argparse.Namespace) -> int:
    old, new = load_run(arguments.old), load_run(arguments.new)
    found = changes.compare(old, new)
    gating = arguments.fail_above is not None
    if gating and not found.raw and not found.newly_failing:
        raise InputError("the two runs measured no row in common, so there is nothing to check")
    percent = arguments.fail_above if gating else _SHOWN_ABOVE_PERCENT
    worse, better = changes.regressions(found, percent), changes.improvements(found, percent)
    if arguments.json:
        print(json.dumps(_as_json(found, worse, better), indent=2))
    else:
        print(_as_text(old, new, found, worse, better, percent))
    return int(gating and bool(worse or found.newly_failing))


def _percent(text: str) -> float:
    try:
        value = float(text.removesuffix("%"))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise argparse.ArgumentTypeError(f"{text!r} is not a percentage such as 5 or 7.5")
    return value


def _time_ratio(found: Comparison) -> float | None:
    return changes.mean(found.raw).ratio.value if found.raw else None


def _as_json(
    found: Comparison, worse: Sequence[Change], better: Sequence[Change]
) -> dict[str, object]:
    def entry(change: Change) -> dict[str, object]:
        return {
            "suite": change.cases[0].suite,
            "impl": change.impl,
            "of": change.of,
            "ratio": change.ratio.value,
            "ratio_low": change.ratio.low,
            "ratio_high": change.ratio.high,
            "cases": [[case.workload, case.data, case.size] for case in change.cases],
        }

    return {
        "compared": len(found.raw),
        "only_old": len(found.only_old),
        "only_new": len(found.only_new),
        "time_ratio": _time_ratio(found),
        "calibration_ratio": found.calibration,
        "newly_failing": len(found.newly_failing),
        "differences": found.differences,
        "regressions": list(map(entry, worse)),
        "improvements": list(map(entry, better)),
    }


def _as_text(
    old: Run,
    new: Run,
    found: Comparison,
    worse: Sequence[Change],
    better: Sequence[Change],
    percent: float,
) -> str:
    runs = [
        line
        for label, run in (("old", old), ("new", new))
        for line in [(label, run.provenance.run_id)]
        + [("", f"{name}: {text}") for name, text in health.warnings(run)]
    ]
    differences = [(name, f"{a} -> {b}") for name, (a, b) in found.differences.items()]
    parts = {
        "Runs": runs,
        "Differences": differences or [("none", "in build, machine or data")],
        f"New over old, in {wording.counted(len(found.raw), 'common row')}": _overall(found),
        "By implementation: time as measured, time less drift, bytes": _by_implementation(found),
        "Only in the old run": _row_lines(found.only_old),
        "Only in the new run": _row_lines(found.only_new),
        f"Improvements of over {percent:g}%": _change_lines(better),
        f"Regressions of over {percent:g}%": _change_lines(worse),
        "Failing now": _row_lines(found.newly_failing),
    }
    blocks = [block(heading, lines) for heading, lines in parts.items() if lines]
    if not found.raw:
        blocks.append("The runs measured no row in common.")
    elif not worse and not found.newly_failing:
        blocks.append(f"No regression of over {percent:g}%.{_blind_spots(found, percent)}")
    return "\n\n".join(blocks)


def _overall(found: Comparison) -> list[tuple[str, str]]:
    lines = []
    if ratio := _time_ratio(found):
        lines.append(("time", f"{wording.times(ratio)}, as a geometric mean, drift included"))
    if found.calibration:
        lines.append(("calibration loop", wording.times(found.calibration)))
    if found.doubt and found.raw:
        lines.append(("drift", f"a change in all rows alike counts as drift: {found.doubt}"))
    return lines


def _by_implementation(found: Comparison) -> list[tuple[str, str]]:
    def means(each: Sequence[Change]) -> dict[tuple[str, str], stats.Estimate]:
        groups = changes.grouped(each, lambda change: (change.cases[0].suite, change.impl))
        return {(g[0].cases[0].suite, g[0].impl): changes.mean(g).ratio for g in groups}

    raw, own, sizes = means(found.raw), means(found.own), means(found.sizes)
    width = max((len(impl) for _, impl in own), default=0)
    return [
        (
            suite,
            f"{impl:{width}}  {wording.times(raw[suite, impl].value)}  "
            f"{wording.times(ratio.value)} ({wording.span(ratio)})"
            + (f"  {wording.times(sizes[suite, impl].value)}" if (suite, impl) in sizes else ""),
        )
        for (suite, impl), ratio in own.items()
    ]


def _change_lines(found: Sequence[Change]) -> list[tuple[str, str]]:
    lines = [
        (
            change.cases[0].suite,
            f"{change.impl} takes {wording.times(change.ratio.value)} the {change.of}"
            + f" ({wording.span(change.ratio)})" * (change.of == "time")
            + f" in {wording.place(change.cases)}",
        )
        for change in found[:_MOST_LINES]
    ]
    more = len(found) - len(lines)
    return lines + [("", f"and {more} more, which --json lists")] * bool(more)


def _row_lines(rows: Sequence[Row]) -> list[tuple[str, str]]:
    """Implementations that have the same cases share a line."""
    impls: dict[tuple[str, str], list[str]] = {}
    for suite, impl in dict.fromkeys((case.suite, impl) for case, impl in rows):
        cases = [case for case, name in rows if (case.suite, name) == (suite, impl)]
        where = f"{wording.counted(len(cases), 'case')} of {wording.place(cases)}"
        impls.setdefault((suite, where), []).append(impl)
    return [(suite, f"{wording.listed(names)}: {where}") for (suite, where), names in impls.items()]


def _blind_spots(found: Comparison, percent: float) -> str:
    bar = 1 + percent / 100
    vague = sum(change.ratio.high > bar * change.ratio.value for change in found.own)
    return f" In {vague} of {len(found.own)} cells the noise alone is that large." * bool(vague)
