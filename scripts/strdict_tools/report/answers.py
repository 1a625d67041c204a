"""The report's opening: the answers, and the points at which each turns round."""

from collections.abc import Iterator

from strdict_tools.charts import overviews
from strdict_tools.findings import crossings, health, leaders, questions, subjects, wording
from strdict_tools.findings.finding import Finding, anchor, pairs
from strdict_tools.findings.questions import Answer
from strdict_tools.report.cells import bytes_cell, time_cell
from strdict_tools.report.document import Block, Paragraph, Points, Section, Table, section, topic
from strdict_tools.results import Case, Run

_BREAK_EVEN_SIZES = (16, 1000, 100_000)


def answers_section(run: Run) -> list[Section]:
    answers = questions.answers(run)
    blocks: list[Block] = [*warning_blocks(run)]
    for name, lines in leaders.users_data(run).items():
        intro = "Geometric means over the workloads that this data feeds, against the baselines."
        blocks += topic(anchor("data", name), f"For {name}", intro, [Points(lines)])
    if len(answers) > 1:
        blocks += [Paragraph(in_one_paragraph(each), each.question.text) for each in answers]
        blocks.append(overviews.headline_chart(run, answers))
    for answer in answers:
        blocks += topic(answer.question.id, answer.question.text, "", _answer_blocks(run, answer))
    blocks += topic("contenders", "The best contenders", "", [Points(leaders.contender_lines(run))])
    blocks += topic("fastest", "The fastest", "", [Points(leaders.fastest_lines(run, answers))])
    return section("answers", "Answers", "", blocks)


def warning_blocks(run: Run) -> list[Paragraph]:
    return [Paragraph(f"{text}.", f"{label}:", True) for label, text in health.warnings(run)]


def in_one_paragraph(answer: Answer) -> str:
    """Who wins, by how much, at what cost in memory, and where that turns round."""
    sentences = [f"{answer.verdict()} of {answer.impl} with {answer.question.old}"]
    ranked = sorted(
        ((part, found) for part in answer.parts for found in part.main.values()),
        key=lambda each: each[1].ratio.log,
    )
    ends = [
        f"{wording.change(found.ratio)} in {wording.workloads(found.cases)}"
        + f" on {part.label}" * (len(answer.parts) > 1)
        for part, found in ranked[:1] + ranked[1:][-1:]
    ]
    sizes = [
        wording.times(part.bytes_ratio) + f" ({part.label})" * (len(answer.parts) > 1)
        for part in answer.parts
        if part.bytes_ratio
    ]
    if ends:
        extent = f"ranges from {ends[0]} to {ends[1]}" if ends[1:] else f"is {ends[0]}"
        memory = f", with {wording.listed(sizes)} the bytes" * bool(sizes)
        sentences.append(f"It {extent}{memory}")
    if found := answer.programs:
        change = wording.change_with_interval(found.ratio)
        sentences.append(f"Whole programs are {change}{wording.with_bytes(found.bytes_ratio)}")
    sentences += [f"Turning point: {answer.turn}"] * bool(answer.turn)
    return ". ".join(sentences) + "."


def answer_in_brief(answer: Answer) -> list[Block]:
    pairing = f"{answer.impl} against {answer.question.old}:"
    return [Paragraph(pairing, f"{answer.verdict()}."), Points(answer.lines())]


def _answer_blocks(run: Run, answer: Answer) -> Iterator[Block | None]:
    yield from answer_in_brief(answer)
    yield overviews.answer_chart(run, answer)
    rows = [
        (part.label, found)
        for part in answer.parts
        for found in (*part.main.values(), *part.others.values())
    ]
    yield Table(
        ("workload", "input", "time (95% interval)", "bytes", "cells", "best cell", "worst cell"),
        [
            (
                wording.workloads(found.cases),
                label,
                time_cell(found),
                bytes_cell(found.bytes_ratio),
                str(len(found.cases)),
                *_extreme_cells(found),
            )
            for label, found in rows
        ],
        [anchor(answer.question.id, f.cases[0].workload, label.lower()) for label, f in rows],
        f"Every workload: {answer.impl} against {answer.question.old}, as geometric means.",
    )
    if found := answer.programs:
        yield Paragraph(f"{wording.sentence(found)}.", f"{wording.place(found.cases)}:")
    turns = {"string": _string_turns, "dict": _dict_turns, "intern": _intern_turns}
    yield from turns[answer.question.suite](run, answer)


def _extreme_cells(found: Finding) -> list[str]:
    ranked = sorted(found.parts, key=lambda part: part.ratio.log)
    return [
        f"{wording.change(f.ratio)}: {f.cases[0].data}, {wording.count(f.cases[0].size)}"
        for f in ranked[:1] + ranked[-1:]
    ] or ["", ""]


def _string_turns(run: Run, answer: Answer) -> list[Block]:
    old, reads = answer.question.old, run.cases("string", ["index-random"])
    designs = [impl.name for impl in run.measured(reads) if impl.name.startswith("utf8")]
    known = {
        case: row
        for case in reads
        if any(row := [crossings.reads_to_break_even(run, case, name, old) for name in designs])
    }
    shown: dict[Case, None] = {}
    for data in dict.fromkeys(case.data for case in known):
        cases = [case for case in known if case.data == data]
        shown |= {subjects.nearest(cases, size): None for size in _BREAK_EVEN_SIZES}
    table = Table(
        ("text", "code points", *designs),
        [
            (
                case.data,
                wording.count(case.size),
                *(_reads_words(crossing, old) for crossing in known[case]),
            )
            for case in shown
        ],
        [anchor("break-even-reads", case.data, case.size) for case in shown],
    )
    return topic(
        "break-even-strings",
        "Where fixed width takes over",
        f"A figure is the number of random reads of one string above which {old} has taken less "
        "time in all, with its interval. The total is decoding and the first read, which builds "
        "any lazy index, plus the later reads.",
        [table],
    )


def _reads_words(crossing: crossings.Crossing | None, old: str) -> str:
    if crossing is None:
        return "–"
    return crossing.point() if crossing.at and crossing.above == old else crossing.words()


def _dict_turns(run: Run, answer: Answer) -> list[Block]:
    curves = questions.size_curves(pairs(run, run.cases("dict"), answer.impl, answer.question.old))
    rows = [
        (
            *key,
            crossings.size_ranges(curve),
            "; ".join(crossings.size_turns(curve)) or "no crossing",
        )
        for key, curve in curves.items()
    ]
    every = [found for curve in curves.values() for found in curve if found.bytes_ratio]
    telling = subjects.memory_cases([found.cases[0] for found in every])
    larger = [f.cases[0].size for f in every if f.cases[0] in telling and (f.bytes_ratio or 0) > 1]
    sizes = wording.listed(map(wording.count, sorted(larger)))
    where = f"at {sizes} entries" if larger else "at none of these sizes"
    return topic(
        "break-even-dicts",
        "The sizes at which compact beats sparse",
        "Tables resize in steps, so a crossing is placed between two measured sizes and no closer.",
        [
            Table(
                ("workload", "keys", f"{answer.impl} is", "it turns"),
                rows,
                [anchor("break-even-size", *key) for key in curves],
            ),
            Paragraph(f"{answer.impl} takes more bytes {where}.") if every else None,
        ],
    )


def _intern_turns(run: Run, answer: Answer) -> list[Block]:
    old = answer.question.old
    names = [i.name for i in run.measured(run.cases("intern")) if i.ranked and i.name != old]
    sweeps = {name: found for name in names if (found := crossings.sweep(run, name, old))}
    blocks: list[Block | None] = []
    if len(sweeps.get(answer.impl, ())) > 1:
        blocks.append(overviews.sweep_chart(sweeps[answer.impl]))
        blocks += [_sweep_table(run, sweeps, 0), _sweep_table(run, sweeps, 1)]
    paybacks = {name: questions.look_ups_to_break_even(run, name, old) for name in names}
    cases = list(paybacks.get(answer.impl, ()))
    blocks.append(
        Table(
            ("tokens", *names),
            [
                (
                    wording.place([case]),
                    *(each[case].words() if case in each else "–" for each in paybacks.values()),
                )
                for case in cases
            ],
            [anchor("break-even-look-ups", c.workload, c.data, c.size) for c in cases],
            "Look-ups per token, worked out from the time to intern one and the time of lookup.",
        )
    )
    return topic(
        "break-even-interning",
        "When interning pays",
        f"Each cell names who is ahead above the crossing, with its interval, against {old}. "
        "Where there is no crossing, it names who is ahead throughout.",
        blocks,
    )


def _sweep_table(
    run: Run, sweeps: dict[str, dict[tuple[float, float], Finding]], held: int
) -> Table:
    """Crossings along one parameter of the sweep, for each value of the one that is `held`."""
    names = ("duplicates", "look-ups per token")
    units = ("%", "")
    lines = [crossings.sweep_lines(run, sweep, held) for sweep in sweeps.values()]
    values = sorted({value for each in lines for value in each})
    rows = [
        (
            f"{value:g}{units[held]}",
            *(each[value].words(units[1 - held]) if value in each else "–" for each in lines),
        )
        for value in values
    ]
    return Table(
        (names[held], *sweeps),
        rows,
        [anchor("break-even", names[held].split()[0], f"{value:g}") for value in values],
        f"The crossing in {names[1 - held]}, interpolated within the sweep.",
    )
