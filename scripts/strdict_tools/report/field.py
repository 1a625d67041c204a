"""The sections on the whole field: heat maps, frontiers, bytes and curves."""

from collections.abc import Iterator, Sequence

from strdict_tools.charts import by_size, overviews
from strdict_tools.charts.palette import key_for, label_of
from strdict_tools.findings import subjects, wording
from strdict_tools.findings.finding import anchor
from strdict_tools.findings.standings import standings
from strdict_tools.report.cells import bytes_cell, bytes_held, grid, time_cell
from strdict_tools.report.document import Block, Paragraph, Section, Table, section, topic
from strdict_tools.results import Case, Run

# Shared among the suites of a run, so that a narrow run draws all that it measured.
_TIME_CHARTS = 20
# The size at which the parts of an object are shown.
_USUAL_SIZE = {"string": 16, "dict": 40, "intern": 100_000, "program": 3000}
# UTF-8 at its worst and at its best.
_CONTRASTING_TEXTS = ("cjk", "ascii-emoji")


def field_sections(run: Run) -> list[Section]:
    parts = (
        ("heat-maps", "Heat maps", "Every implementation against every workload.", _heat_map),
        (
            "frontiers",
            "Time and memory",
            "A mean counts each workload once, and only the rows that every ranked implementation "
            "has. Its interval covers the noise of measuring, not the spread between workloads.",
            _frontier,
        ),
        ("bytes", "Bytes", "Requested bytes, counted in a pass of their own.", _bytes),
        ("curves", "Curves", "The main workloads. The table of all cells has the rest.", _curves),
    )
    return [
        each
        for name, title, intro, blocks_of in parts
        for each in section(
            name,
            title,
            intro,
            (
                block
                for suite in run.suites
                for block in topic(
                    anchor(name, suite), subjects.SUITE_TITLES[suite], "", blocks_of(run, suite)
                )
            ),
        )
    ]


def _heat_map(run: Run, suite: str) -> Iterator[Block | None]:
    names = dict.fromkeys(c.workload for c in run.cases(suite) if not subjects.is_series(c))
    columns = {name: standings(run, run.cases(suite, [name])) for name in names}
    if chart := overviews.heat_map(run, suite, columns):
        yield chart
        yield _left_out(
            [
                line if line[0].isdigit() else f"in {name}, {line}"
                for name, table in columns.items()
                for line in table.omissions()
            ]
        )


def _frontier(run: Run, suite: str) -> Iterator[Block | None]:
    table = standings(run, run.cases(suite))
    rows = [*table.ranked, *table.anchors]
    labels = [label_of(run, suite, found.impl) for found in rows]
    yield overviews.frontier_chart(run, table)
    yield Table(
        ("implementation", "role", "time (95% interval)", "bytes", "design"),
        [
            (label, impl.role, time_cell(found), bytes_cell(found.bytes_ratio), impl.summary)
            for label, found in zip(labels, rows, strict=True)
            for impl in [run.implementations[suite, found.impl]]
        ],
        [anchor("mean", suite, found.impl) for found in rows],
        f"Against {run.baselines[suite]}, over {wording.counted(len(table.cases), 'common row')}. "
        + key_for(labels),
    )
    yield _left_out(table.omissions())


def _left_out(omissions: Sequence[str]) -> Paragraph | None:
    return Paragraph(f"{'; '.join(omissions)}.", "Left out:") if omissions else None


def _bytes(run: Run, suite: str) -> Iterator[Block | None]:
    cases = subjects.memory_cases(run.cases(suite))
    cases = [case for case in cases if case.workload == cases[0].workload]
    data = subjects.data_by_interest(run, cases)[0]
    curve = [case for case in cases if case.data == data]
    shown = [subjects.nearest(curve, _USUAL_SIZE[suite])]
    for text in _CONTRASTING_TEXTS:
        if others := [case for case in cases if case.data == text]:
            shown.append(subjects.nearest(others, subjects.LONG_TEXT))
    yield from (by_size.stack_chart(run, case) for case in dict.fromkeys(shown))
    yield by_size.bytes_chart(run, [case for case in curve if not case.own_sizes] or curve)
    if suite == "string":
        yield _before_and_after_the_index(run)


def _before_and_after_the_index(run: Run) -> Table | None:
    after = [
        case
        for case in run.cases("string", ["index-first"])
        if case.in_workload("decode") in run.results
    ]
    columns = {}
    for data in subjects.data_by_interest(run, after)[:4]:
        case = subjects.nearest([c for c in after if c.data == data], subjects.LONG_TEXT)
        where = f"{data}, {wording.count(case.size)}"
        columns[f"{where}: before"] = (case.in_workload("decode"), bytes_held)
        columns[f"{where}: after"] = (case, bytes_held)
    return grid(run, "Bytes per code point before and after the first index.", columns)


def _curves(run: Run, suite: str) -> Iterator[Block | None]:
    cases = [case for case in run.cases(suite) if not subjects.is_series(case)]
    curves = subjects.curves(cases)
    main = subjects.MAIN_WORKLOADS[suite]

    def rank(curve: list[Case]) -> tuple[bool, int, int]:
        workload = curve[0].workload
        data = subjects.data_by_interest(run, [c for c in cases if c.workload == workload])
        kin = [each for each in curves if each[0].workload == workload]
        kin.sort(key=lambda each: (data.index(each[0].data), -len(each), -each[0].size))
        return workload not in main, kin.index(curve), (*main, workload).index(workload)

    room = _TIME_CHARTS // len(run.suites)
    shown = sorted(curves, key=rank)[: max(room, len(main))] if len(curves) > room else curves
    return (by_size.time_chart(run, curve) for curve in shown)
