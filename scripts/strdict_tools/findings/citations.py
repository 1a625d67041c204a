"""Chooses the findings to cite, says how to measure them again, and whether they then hold."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass, replace

from strdict_tools import stats
from strdict_tools.errors import InputError
from strdict_tools.findings import subjects, wording
from strdict_tools.findings.finding import Finding, mean, pair
from strdict_tools.results import Case, Run

# Ratios move by a few percent between runs, most of all beyond the caches.
TOLERANCE = 0.10


@dataclass(frozen=True)
class Filters:
    suite: Sequence[str] = ()
    workload: Sequence[str] = ()
    data: Sequence[str] = ()
    size: Sequence[int] = ()
    impl: Sequence[str] = ()


def chosen_cells(run: Run, filters: Filters) -> dict[Case, list[str]]:
    """The implementations that the filters take in each case, other than the baseline."""
    cases = list(run.results)
    for field in ("suite", "workload", "data", "size"):
        if wanted := getattr(filters, field):
            _require(field, wanted, [getattr(case, field) for case in cases])
            cases = [case for case in cases if getattr(case, field) in wanted]
    _require("impl", filters.impl, [name for case in cases for name in run.results[case].cells])
    chosen: dict[Case, list[str]] = {}
    taken = set(cases)
    for case, cell in run.cells():
        named = cell.impl in filters.impl if filters.impl else cell.impl != "control"
        if case in taken and named and cell.impl != run.baselines[case.suite]:
            chosen.setdefault(case, []).append(cell.impl)
    if not chosen:
        raise InputError(
            "nothing to cite: these cells hold only the baseline. Name another implementation "
            "with --impl, or another baseline with --baseline"
        )
    return chosen


def _require(field: str, wanted: Sequence[object], known: Sequence[object]) -> None:
    for value in wanted:
        if value not in known:
            choices = ", ".join(map(str, dict.fromkeys(known)))
            raise InputError(
                wording.printable(f"no cell matches --{field} {value}; the choices are: {choices}")
            )


def cited_sentence(run: Run, found: Finding) -> str:
    first = found.cases[0]
    text = f"In the {found.suite} suite's {wording.place(found.cases)}, {wording.sentence(found)}"
    if len(found.cases) > 1:
        text += f", as a geometric mean of {len(found.cases)} cells."
    else:
        cells = run.results[first].cells
        ours, theirs = (wording.duration(cells[n].time.value) for n in (found.impl, found.against))
        text += f": {ours} against {theirs} per {run.unit(first)}."
    roles = {name: run.implementations[found.suite, name] for name in (found.impl, found.against)}
    for name in (name for name, impl in roles.items() if impl.role == "anchor"):
        text += f" {name} has its own keys and hash, so this is not a ranking."
    return text


def commands(run: Run, findings: Sequence[Finding], program: str) -> list[str]:
    """`run` commands whose filters, multiplied out, give exactly the cases of `findings`."""
    # A row is suite, baseline, workloads, data, sizes and implementations. Rows that agree in all
    # but one of the last four merge into one.
    rows = [
        ((case.suite,), (found.against,), (case.workload,), (case.data,), sizes, (found.impl,))
        for found in findings
        for case in found.cases
        for sizes in [(str(run.results[case].planned_size),)]
    ]
    merged: list[tuple[tuple[str, ...], ...]] = list(rows)
    for axis in (5, 4, 3, 2):
        groups: dict[tuple[object, ...], list[tuple[tuple[str, ...], ...]]] = {}
        for row in merged:
            # Own sizes are asked for by giving no size, and a user's data has options of its own.
            apart = (row[4] == ("0",), subjects.is_users(run, row[3][0]) and row[3])
            groups.setdefault((*row[:axis], *row[axis + 1 :], apart), []).append(row)
        merged = [
            (
                *first[:axis],
                tuple(dict.fromkeys(v for row in group for v in row[axis])),
                *first[axis + 1 :],
            )
            for group in groups.values()
            for first in group[:1]
        ]
    return [_command(run, program, row) for row in merged]


def _command(run: Run, program: str, row: tuple[tuple[str, ...], ...]) -> str:
    (suite,), (baseline,), workloads, data, sizes, impls = row
    source = run.provenance
    words = [program, "run", "--suite", suite, "--workload", ",".join(workloads)]
    for name in data:
        users = subjects.is_users(run, name)
        words += ["--data", f"./{name}", *run.data[name].options] if users else ["--data", name]
    words += ["--size", ",".join(sizes)] * (sizes != ("0",))
    words += ["--impl", ",".join(impls), "--baseline", baseline]
    if sizes == ("0",) and source.preset != "default":
        words += ["--preset", source.preset]  # Only a preset can ask for built-in data's own sizes.
    words += ["--seed", str(source.seed), "--allocator", source.allocator]
    words += ["--binary", f"./{source.binary}"] * bool(source.binary)
    return shlex.join(words)


def measured_again(found: Finding, fresh: dict[Case, tuple[Run, Case]]) -> Finding | None:
    """The same finding, from where each of its cases was measured afresh."""
    if found.parts:
        parts = [part for each in found.parts if (part := measured_again(each, fresh))]
        return mean(parts) if len(parts) == len(found.parts) else None
    if found.cases[0] not in fresh:
        return None
    again = pair(*fresh[found.cases[0]], found.impl, found.against)
    return again and replace(again, cases=found.cases)


def objection(cited: Finding, again: Finding | None) -> str:
    """Why a cited finding no longer holds, or nothing if it does."""
    if again is None:
        return "it has no time now"
    if cited.verdict in ("faster", "slower") and again.verdict != cited.verdict:
        return "the verdict has changed"
    if cited.verdict == "same" and _outside(again.ratio, stats.LEVEL):
        return "they are no longer level"
    if _outside(again.ratio.over(cited.ratio), TOLERANCE):
        return f"the ratio has moved by over {TOLERANCE:.0%}"
    sizes = (cited.bytes_ratio, again.bytes_ratio)
    if sizes[0] and sizes[1] and abs(sizes[1] / sizes[0] - 1) > stats.LEVEL:
        return "the bytes have changed"
    return ""


def _outside(ratio: stats.Estimate, share: float) -> bool:
    return ratio.low > 1 + share or ratio.high < 1 / (1 + share)
