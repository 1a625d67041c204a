"""The three questions, each answered by a pair of implementations that differ in one thing."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from strdict_tools.findings import crossings, subjects, wording
from strdict_tools.findings.finding import Finding, means_by, overall, pair, pairs
from strdict_tools.results import Case, Run

SMALL_DICT = 100


@dataclass(frozen=True)
class Question:
    id: str
    suite: str
    text: str
    old: str
    old_name: str
    new: tuple[str, ...]  # The first of these that the run measured.
    new_name: str


QUESTIONS = (
    Question(
        "strings",
        "string",
        "Fixed-width or indexed UTF-8 strings?",
        "pep393",
        "fixed width",
        ("utf8-planes", "utf8-crumbs", "utf8-pypy", "utf8-copy"),
        "indexed UTF-8",
    ),
    Question(
        "dicts",
        "dict",
        "Sparse or compact dicts?",
        "sparse-3.5",
        "sparse",
        ("compact-3.6", "compact-3.14"),
        "compact",
    ),
    Question(
        "interning",
        "intern",
        "Interning on or off?",
        "intern-off",
        "not interning",
        ("intern-cpython", "intern-absl", "intern-boost", "symbols"),
        "interning",
    ),
)


@dataclass(frozen=True)
class Part:
    """An answer for one kind of input."""

    label: str
    main: Mapping[str, Finding]  # By workload.
    others: Mapping[str, Finding]
    bytes_ratio: float | None


@dataclass(frozen=True)
class Answer:
    question: Question
    impl: str
    parts: tuple[Part, ...]
    programs: Finding | None  # Two stacks that differ only in this choice.
    turn: str

    def findings(self) -> list[Finding]:
        return [found for part in self.parts for found in part.main.values()]

    def verdict(self) -> str:
        """Who wins, as a few words that start a sentence."""
        verdicts = [found.verdict for found in (*self.findings(), self.programs) if found]
        faster, slower = verdicts.count("faster"), verdicts.count("slower")
        new, old = self.question.new_name, self.question.old_name
        if faster and slower:
            text = f"it depends on the work: {new} wins {faster} and loses {slower}"
        elif faster or slower:
            text = f"{new if faster else old} wins {faster or slower} and loses none"
        else:
            text = "neither is ahead in any"
        return f"{text[0].upper()}{text[1:]} of {wording.counted(len(verdicts), 'comparison')}"

    def lines(self) -> list[tuple[str, str]]:
        """The evidence, as labels and texts."""
        lines = [(part.label, _part_words(part)) for part in self.parts]
        if self.programs:
            words = wording.change(self.programs.ratio)
            lines.append(("programs", words + wording.with_bytes(self.programs.bytes_ratio)))
        return [*lines, ("turns", self.turn)] if self.turn else lines


def answers(run: Run) -> list[Answer]:
    return [answer for question in QUESTIONS if (answer := _answer(run, question))]


def _answer(run: Run, question: Question) -> Answer | None:
    cases = [case for case in run.cases(question.suite) if not subjects.is_series(case)]
    turn = {"string": _string_turn, "dict": _dict_turn, "intern": _intern_turn}[question.suite]
    for impl in question.new:
        if found := pairs(run, cases, impl, question.old):
            programs = _programs(run, impl, question.old)
            return Answer(question, impl, _parts(run, found), programs, turn(run, found))
    for impl in question.new:
        if programs := _programs(run, impl, question.old):
            return Answer(question, impl, (), programs, "")
    return None


def _parts(run: Run, findings: Sequence[Finding]) -> tuple[Part, ...]:
    groups: dict[str, list[Finding]] = {}
    for found in findings:
        groups.setdefault(_kind_of_input(run, found.cases[0]), []).append(found)
    parts = []
    for label, group in groups.items():
        means = means_by(group, "workload")
        names = [name for name in subjects.MAIN_WORKLOADS[group[0].suite] if name in means]
        main = {name: means.pop(name) for name in names or list(means)}
        size = overall(main.values()).bytes_ratio
        parts.append(Part(label, main, means, size))
    return tuple(parts)


def _kind_of_input(run: Run, case: Case) -> str:
    if subjects.is_users(run, case.data):
        return case.data
    if case.suite == "string":
        return "ASCII" if case.data in subjects.ASCII_DATA else "non-ASCII"
    if case.suite == "dict":
        return f"{'up to' if case.size <= SMALL_DICT else 'over'} {SMALL_DICT} keys"
    return "tokens"


def _part_words(part: Part) -> str:
    clauses = []
    for verdict in ("faster", "slower", "same", "unresolved"):
        items = [
            wording.workloads(found.cases)
            + (f" {wording.times(wording.gain(found.ratio).value)}" * verdict.endswith("er"))
            for found in part.main.values()
            if found.verdict == verdict
        ]
        if items:
            clauses.append(f"{'level' if verdict == 'same' else verdict}: {', '.join(items)}")
    if part.bytes_ratio:
        clauses.append(f"{wording.times(part.bytes_ratio)} the bytes")
    return "; ".join(clauses)


def _programs(run: Run, impl: str, old: str) -> Finding | None:
    cases = run.cases("program")
    for stack in run.measured(cases):
        layers = stack.name.split("+")
        changed = "+".join(impl if layer == old else layer for layer in layers)
        if old in layers and (found := pairs(run, cases, changed, stack.name)):
            return overall(found)
    return None


def _string_turn(run: Run, findings: Sequence[Finding]) -> str:
    """The break-even of the text that favours UTF-8 least, so that the choice cannot flatter it."""
    impl, old = findings[0].impl, findings[0].against
    reads = run.cases("string", ["index-random"])
    known = {c: found for c in reads if (found := crossings.reads_to_break_even(run, c, impl, old))}
    if not known:
        return ""

    def reads_won(case: Case) -> float:
        crossing = known[case]
        return (crossing.at or 0) if crossing.above == old else math.inf

    cases = [subjects.nearest(curve, subjects.LONG_TEXT) for curve in subjects.curves(list(known))]
    cases = [case for case in cases if subjects.is_users(run, case.data)] or cases
    case = min(cases, key=reads_won)
    where = wording.inputs([case]) + f", the soonest of {len(cases)} texts" * (len(cases) > 1)
    words = _turn_words(known[case], "random reads per string", where)
    sooner = min((each for each in known if each.data == case.data), key=reads_won)
    if known[sooner].at is not None and reads_won(sooner) < reads_won(case):
        words += f"; at {wording.sizes([sooner])}, above {known[sooner].point()}"
    return words


def _dict_turn(run: Run, findings: Sequence[Finding]) -> str:
    curves = size_curves(
        [f for f in findings if f.cases[0].workload in subjects.MAIN_WORKLOADS["dict"]]
    )
    if not curves:
        return ""
    turns = [
        f"{workload} on {data} turns {turn}"
        for (workload, data), curve in curves.items()
        for turn in crossings.size_turns(curve)
    ]
    if turns:
        return f"{'; '.join(turns[:2])} entries" + f"; {len(turns) - 2} more" * (len(turns) > 2)
    cases = [found.cases[0] for curve in curves.values() for found in curve]
    return f"no crossing: no main workload changes its winner from {wording.sizes(cases)}"


def size_curves(findings: Sequence[Finding]) -> dict[tuple[str, str], list[Finding]]:
    """By workload and data, the findings that were measured at more than one size."""
    curves: dict[tuple[str, str], list[Finding]] = {}
    for found in findings:
        if not (case := found.cases[0]).own_sizes:
            curves.setdefault((case.workload, case.data), []).append(found)
    return {key: curve for key, curve in curves.items() if len(curve) > 1}


def _intern_turn(run: Run, findings: Sequence[Finding]) -> str:
    impl, old = findings[0].impl, findings[0].against
    sweep = crossings.sweep(run, impl, old)
    lines = crossings.sweep_lines(run, sweep, held=0)
    if lines:
        outcomes: dict[str, list[str]] = {}
        for share, line in lines.items():
            if line.at is not None:
                words = f"{line.above} wins above {line.point()} look-ups per token"
            else:
                words = _no_crossing(line, f"up to {max(n for _, n in sweep):g} look-ups")
            outcomes.setdefault(words, []).append(f"{share:g}%")
        return "; ".join(
            f"at {wording.listed(shares)} duplicates, {words}" for words, shares in outcomes.items()
        )
    for case, crossing in look_ups_to_break_even(run, impl, old).items():
        return _turn_words(
            crossing, "look-ups per token", f"{wording.inputs([case])}, after {case.workload}"
        )
    return ""


def look_ups_to_break_even(run: Run, impl: str, old: str) -> dict[Case, crossings.Crossing]:
    """For each case that interns tokens, the later look-ups of each that make up for it."""
    found = {}
    for case in run.cases("intern", ["intern-new", "intern-seen"]):
        later = case.in_workload("lookup")
        once, each = pair(run, case, impl, old), pair(run, later, impl, old)
        if once and each:
            found[case] = crossings.pay_back(run, once, each)
    return found


def _turn_words(crossing: crossings.Crossing, unit: str, where: str) -> str:
    if crossing.at is None:
        return f"{_no_crossing(crossing, f'for any number of {unit}')}, on {where}"
    return f"{crossing.above} wins above {crossing.point()} {unit}, on {where}"


def _no_crossing(crossing: crossings.Crossing, extent: str) -> str:
    if not crossing.below:
        return "the break-even is unresolved"
    if crossing.in_part:
        return f"{crossing.below} is ahead in part, and no crossing is resolved {extent}"
    state = "they are level" if crossing.below == "level" else f"{crossing.below} stays ahead"
    return f"no crossing: {state} {extent}"
