"""Findings as Markdown to paste: sentences, a chart, the run and the command."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from strdict_tools.charts import by_size, overviews
from strdict_tools.charts.spec import Chart
from strdict_tools.findings import citations, health, questions, subjects, wording
from strdict_tools.findings.finding import Finding, digest, pair
from strdict_tools.report.document import Block, Code, Paragraph, Points
from strdict_tools.report.record import byline
from strdict_tools.results import Case, Run


@dataclass(frozen=True)
class Citation:
    findings: Sequence[Finding]
    chart: Chart | None
    opening: Paragraph | None = None
    untimed: Sequence[str] = ()


def cite_answers(run: Run) -> list[Citation]:
    return [
        Citation(
            [*answer.findings(), *filter(None, [answer.programs])],
            overviews.answer_chart(run, answer),
            Paragraph(f"{answer.verdict()}.", answer.question.text),
        )
        for answer in questions.answers(run)
    ]


def cite_cells(run: Run, cells: Mapping[Case, Sequence[str]]) -> list[Citation]:
    """One citation for each workload and data set."""
    cited = []
    for curve in subjects.curves(list(cells)):
        baseline = run.baselines[curve[0].suite]
        found = {(c, name): pair(run, c, name, baseline) for c in curve for name in cells[c]}
        findings = [each for each in found.values() if each]
        names = list(dict.fromkeys(each.impl for each in findings))
        cited.append(
            Citation(
                findings,
                by_size.time_chart(run, curve, names) if names else None,
                untimed=[_untimed(run, *key) for key, each in found.items() if not each],
            )
        )
    return cited


def citation_blocks(run: Run, citation: Citation, program: str) -> list[Block]:
    sentences = [citations.cited_sentence(run, found) for found in citation.findings]
    sentences += citation.untimed
    cases = [case for found in citation.findings for case in found.cases]
    blocks: list[Block] = [citation.opening] if citation.opening else []
    blocks.append(
        Points([("", s) for s in sentences]) if sentences[1:] else Paragraph(sentences[0])
    )
    if any(health.is_busy(run.results[case]) for case in cases):
        blocks.append(Paragraph("The machine was busy while this was measured.", warning=True))
    if chart := citation.chart:
        # Named after its content, so that a later citation never redraws one already pasted.
        blocks.append(replace(chart, name=f"{chart.name}-{digest((chart, byline(run)))}"))
    commands = citations.commands(run, citation.findings, program)
    blocks.append(Paragraph(f"Source: {byline(run)}." + " To measure it again:" * bool(commands)))
    return [*blocks, Code("\n".join(commands))] if commands else blocks


def _untimed(run: Run, case: Case, name: str) -> str:
    cell = run.results[case].cells[name]
    why = f"{cell.status}: {cell.note}" if cell.status != "ok" else "the baseline has no time"
    return f"In the {case.suite} suite's {wording.place([case])}, {name} has no ratio ({why})."
