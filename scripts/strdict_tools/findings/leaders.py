"""Who leads: contenders against the baseline and their rivals, and the best for a user's data."""

from collections.abc import Sequence

from strdict_tools.findings import wording
from strdict_tools.findings.finding import Finding, against_best, overall, pairs
from strdict_tools.findings.questions import Answer
from strdict_tools.findings.scorecard import TARGETS
from strdict_tools.findings.standings import fair_rows, runner_up_is_close, standings
from strdict_tools.findings.subjects import is_users, loses_order
from strdict_tools.results import Run


def contender_lines(run: Run) -> list[tuple[str, str]]:
    """For each suite, its fastest contender, and every one that the user brought."""
    lines = []
    for suite in run.suites:
        cases, baseline = run.cases(suite), run.baselines[suite]
        means = [
            overall(found)
            for impl in run.measured(cases)
            if impl.role == "contender" and impl.name != baseline
            if (
                found := pairs(
                    run, fair_rows(run, cases, [impl.name, baseline]), impl.name, baseline
                )
            )
        ]
        means.sort(key=lambda found: found.ratio.log)
        shown = means[:1] + [each for each in means[1:] if not _is_ours(each.impl)]
        lines += [(suite, _contender_words(run, each)) for each in shown]
    return lines


def _is_ours(name: str) -> bool:
    return any(target.design in (name, *name.split("+")) for target in TARGETS)


def _contender_words(run: Run, found: Finding) -> str:
    suite = found.suite
    words = f"{wording.claim(found)}{wording.with_bytes(found.bytes_ratio)}"
    words += f", over {wording.counted(len(found.cases), 'cell')}"
    both = pairs(run, run.cases(suite), found.impl, found.against)
    if left := [f.cases[0] for f in both if f.cases[0] not in found.cases]:
        words += f" (leaving out {len(left)} of {wording.families(left)})"
    rivals = [i.name for i in run.measured(found.cases) if i.role in ("model", "peer")]
    if rivals and rivals != [found.against]:
        best = overall(against_best(run, found.cases, found.impl, rivals))
        words += f"; against each cell's best rival, {wording.change(best.ratio)}"
        ordered = [name for name in rivals if not loses_order(run, suite, name)]
        if (
            suite == "dict"
            and ordered != rivals
            and (kept := against_best(run, found.cases, found.impl, ordered))
        ):
            words += f" (best order-keeping one: {wording.change(overall(kept).ratio)})"
    return words


def fastest_lines(run: Run, answers: Sequence[Answer]) -> list[tuple[str, str]]:
    """The best other implementation of each suite whose question the run does not answer."""
    usual = {answer.question.suite: answer.question.old for answer in answers if answer.parts}
    lines = []
    for suite in run.suites:
        if usual.get(suite) != run.baselines[suite] and (suite != "program" or not usual):
            others = [f for f in standings(run, run.cases(suite)).ranked if f.impl != f.against]
            lines += [(suite, wording.sentence(found)) for found in others[:1]]
    return lines


def users_data(run: Run) -> dict[str, list[tuple[str, str]]]:
    """For each data set of the user's, the fastest and the smallest of each suite, stacks last."""
    names = [name for name in run.data if is_users(run, name)]
    found = {
        name: [line for suite in run.suites for line in _best_for(run, suite, name)]
        for name in names
    }
    return {name: lines for name, lines in found.items() if lines}


def _best_for(run: Run, suite: str, data: str) -> list[tuple[str, str]]:
    cases = run.cases(suite, data=[data])
    if not cases or len((table := standings(run, cases)).ranked) < 2:
        return []
    noun = {"program": "stack", "intern": "interner"}.get(suite, suite)
    close = runner_up_is_close(run, table)
    tie = f"; {close} is too close to separate from it" if close else ""
    lines = [(f"fastest {noun}", _standing_words(table.ranked[0]) + tie)]
    if sized := [found for found in table.ranked if found.bytes_ratio]:
        smallest = min(sized, key=lambda found: found.bytes_ratio or 0)
        lines.append((f"smallest {noun}", _standing_words(smallest)))
    return lines


def _standing_words(found: Finding) -> str:
    if found.impl == found.against:
        return f"{found.impl}, the baseline"
    return wording.sentence(found)
