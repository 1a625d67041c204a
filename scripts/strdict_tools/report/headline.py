"""The findings of a run as Markdown for a README, so that a test can hold the two together."""

from collections.abc import Iterator
from pathlib import Path

from strdict_tools.charts import overviews
from strdict_tools.findings import changes, health, leaders, questions, scorecard, subjects, wording
from strdict_tools.findings.finding import mean, pairs
from strdict_tools.report import answers, field, targets
from strdict_tools.report.cells import time_cell
from strdict_tools.report.document import Block, Paragraph, Points, Table, Value, charts_in, topic
from strdict_tools.report.markdown import markdown
from strdict_tools.report.record import byline
from strdict_tools.results import Run, load_run


def headline_markdown(
    run_dir: Path, chart_prefix: str, companion_dir: Path | None = None, *, brief: bool = False
) -> str:
    """`brief` gives only the headline chart and the three answers.

    Chart links are `chart_prefix` and a file's name. `companion_dir` is a run of some of the same
    cells with the other allocator.
    """
    run = load_run(run_dir)
    found = questions.answers(run)
    blocks: list[Block] = [*answers.warning_blocks(run)]
    blocks += [overviews.headline_chart(run, found)] if len(found) > 1 else []
    if brief:
        for answer in found:
            blocks += [Paragraph(answers.in_one_paragraph(answer), answer.question.text)]
    else:
        blocks += _details(run, found, load_run(companion_dir) if companion_dir else None)
    control = health.control_record(run).words()
    blocks.append(Paragraph(f"From {byline(run)}. In its control, {control}."))
    return markdown(blocks, chart_prefix) + "\n"


def _details(run: Run, found: list[questions.Answer], companion: Run | None) -> Iterator[Block]:
    for answer in found:
        blocks = [*answers.answer_in_brief(answer), overviews.answer_chart(run, answer)]
        yield from topic(answer.question.id, answer.question.text, "", blocks)
    maps = charts_in([each for each in field.field_sections(run) if each.anchor == "heat-maps"])
    yield from topic("field", "The whole field", "", [Points(leaders.contender_lines(run)), *maps])
    if scores := scorecard.scores(run):
        blocks = [targets.scorecard_summary(scores), targets.scorecard_table(scores)]
        yield from topic("scorecard", "Scorecard", "", blocks)
    if companion:
        ours, theirs = run.provenance.allocator, companion.provenance.allocator
        yield from topic(
            "allocators",
            f"The {ours} allocator against the {theirs} one",
            f"The cells that run {companion.provenance.run_id} measured again with the {theirs} "
            "allocator. The last column compares two runs, so it includes their drift.",
            [_allocator_table(run, companion)],
        )


def _allocator_table(run: Run, companion: Run) -> Table:
    ours, theirs = run.provenance.allocator, companion.provenance.allocator
    raw = changes.compare(run, companion).raw
    rows: list[list[str | Value]] = []
    for group in changes.grouped(raw, lambda c: (c.cases[0].suite, c.cases[0].workload, c.impl)):
        impl, first = group[0].impl, group[0].cases[0]
        baseline = run.baselines[first.suite]
        if impl == "control" or subjects.is_series(first):
            continue
        cases = [
            case
            for case in changes.mean(group).cases
            if all(each.timed(case, baseline) for each in (run, companion))
        ]
        if cases:
            both = [time_cell(mean(pairs(r, cases, impl, baseline))) for r in (run, companion)]
            slowdown = changes.mean(group).ratio
            between = f"{wording.times(slowdown.value)} ({wording.span(slowdown)})"
            rows.append([wording.place(cases), impl, *both, between])
    headings = ("cells", "implementation", f"with {ours}", f"with {theirs}")
    return Table((*headings, f"time with {theirs} over {ours}"), rows)
