"""The closing sections: every cell, the control's record, what is missing, and the provenance."""

import shlex
from collections.abc import Iterator

from strdict_tools import stats
from strdict_tools.charts.palette import key_for, label_of
from strdict_tools.findings import health, subjects, wording
from strdict_tools.findings.finding import cell_anchor, pair
from strdict_tools.report.cells import TONES, time_cell
from strdict_tools.report.document import Code, Paragraph, Points, Section, Table, Value, section
from strdict_tools.report.traps import floor_paragraph
from strdict_tools.results import Case, Cell, Run


def byline(run: Run) -> str:
    source = run.provenance
    commit = source.commit[:10] + " with local changes" * source.dirty
    return f"strdict run {source.run_id} · {source.cpu} · commit {commit}"


def record_sections(run: Run) -> list[Section]:
    return [*_all_cells(run), *_control(run), *_missing(run), *_provenance(run)]


def _all_cells(run: Run) -> list[Section]:
    cells = list(run.cells())
    table = Table(
        (
            *("suite", "workload", "data", "size", "implementation", "ns", "per", "ratio"),
            *("95% interval", "verdict", "bytes per item", "note"),
        ),
        [_cell_row(run, case, cell) for case, cell in cells],
        [cell_anchor(case, cell.impl) for case, cell in cells],
        key_for({label_of(run, case.suite, cell.impl) for case, cell in cells}),
        searchable=True,
    )
    baselines = wording.listed(run.baselines[suite] for suite in run.suites)
    intro = f"A ratio is time over the baseline's ({baselines}), so below 1 is faster."
    return section("all-cells", "All cells", intro, [table])


def _cell_row(run: Run, case: Case, cell: Cell) -> list[str | Value]:
    found = pair(run, case, cell.impl, run.baselines[case.suite])
    notes = [cell.note, "worst case" * subjects.is_worst_case(case)]
    notes.append("busy machine" * health.is_busy(run.results[case]))
    verdict = Value(cell.status, tone="bad" if cell.status == "failed" else "muted")
    return [
        case.suite,
        case.workload,
        case.data,
        Value(f"{'mean ' * case.own_sizes}{case.size:,}", case.size),
        label_of(run, case.suite, cell.impl),
        _figure(cell.time.value if cell.status == "ok" else None),
        run.unit(case),
        _figure(found.ratio.value if found else None),
        wording.span(found.ratio) if found and found.impl != found.against else "",
        Value(found.verdict, tone=TONES[found.verdict]) if found else verdict,
        _figure(cell.bytes_per_item),
        "; ".join(filter(None, notes)),
    ]


def _figure(value: float | None) -> str | Value:
    return "" if value is None else Value(wording.number(value), value)


def _control(run: Run) -> list[Section]:
    record = health.control_record(run)
    false = record.false_verdicts()
    return section(
        "control",
        "Control",
        f"A cell is faster or slower only if it differs by over {stats.MARGIN:.0%} and even its "
        f"{stats.VERDICT_CONFIDENCE:.1%} interval excludes 1; the same if its 95% interval lies "
        f"within {stats.LEVEL:.0%}; and unresolved otherwise. The control is a second copy of the "
        "baseline, so it shows how often those rules find a difference that is not there.",
        [
            Paragraph(f"{record.words()}.", "The control's record:"),
            Table(
                ("suite", "false verdict in", "the control read"),
                [(found.suite, wording.place(found.cases), time_cell(found)) for found in false],
            ),
            floor_paragraph(run),
        ],
    )


def _missing(run: Run) -> list[Section]:
    rows = list(_missing_rows(run))
    table = Table(("status", "suite", "implementation", "cases", "reason"), rows)
    nothing = Paragraph("Nothing failed, was skipped or was absent.")
    return section("missing", "Skipped or absent", "", [table if rows else nothing])


def _missing_rows(run: Run) -> Iterator[tuple[str | Value, ...]]:
    def where(cases: list[Case]) -> str:
        return f"{len(cases)}: {wording.place(cases)}"

    for status, tone in (("failed", "bad"), ("skipped", "")):
        alike: dict[tuple[str, str, str], list[str]] = {}
        for (impl, note), cases in health.without_time(run, status).items():
            for suite in dict.fromkeys(case.suite for case in cases):
                own = [case for case in cases if case.suite == suite]
                alike.setdefault((suite, where(own), note), []).append(impl)
        for (suite, place, note), impls in alike.items():
            yield Value(status, tone=tone), suite, ", ".join(impls), place, note
    for suite in dict.fromkeys(case.suite for case in run.missing):
        cases = [case for case in run.missing if case.suite == suite]
        yield "not measured", suite, "all", where(cases), "the run was interrupted"
    for each in run.implementations.values():
        if not each.available:
            yield "absent", each.suite, each.name, "all", "its library was not in this build"


def _provenance(run: Run) -> list[Section]:
    source = run.provenance
    huge = max((result.huge_page_bytes for result in run.results.values()), default=0)
    cases = f"{len(run.results)} of {wording.counted(run.planned, 'case')}"
    facts = {
        "run": f"{source.run_id}, started {source.started}, {cases} in {source.seconds:,.0f} s",
        **source.circumstances(),
        "huge pages in use": f"up to {wording.byte_size(huge)} in a process",
    }
    data = Table(
        ("data", "SHA-256", "options", "statistics"),
        [
            (
                name,
                each.sha256,
                shlex.join(each.options),
                ", ".join(f"{k} {v:,}" for k, v in each.statistics.items() if isinstance(v, int)),
            )
            for name, each in run.data.items()
        ],
    )
    command = Code(shlex.join(source.command))
    return section("provenance", "Provenance", "", [command, Points(list(facts.items())), data])
