"""Turns a run folder into its summary, charts, report and the terminal's answers."""

import os
from collections.abc import Sequence
from pathlib import Path

from strdict_tools.charts.spec import Chart
from strdict_tools.files import write_atomically
from strdict_tools.findings.wording import printable
from strdict_tools.report import answers, cpython, field, record, targets, traps
from strdict_tools.report.document import Section, charts_in
from strdict_tools.report.markdown import report_markdown
from strdict_tools.report.page import report_page
from strdict_tools.report.summary import summary_csv
from strdict_tools.report.terminal import answers_text
from strdict_tools.results import Run, load_run

TITLE = "Strings, dicts and interning"


def publish(run_dir: Path, out: Path | None = None, baselines: Sequence[str] = ()) -> None:
    """Writes every output into `out`, or into the run's own folder, and prints the answers."""
    run = load_run(run_dir).against(baselines)
    folder = out or run_dir
    folder.mkdir(parents=True, exist_ok=True)
    write_atomically(folder / "summary.csv", summary_csv(run))

    parts, byline = sections(run), record.byline(run)
    svgs = write_charts(charts_in(parts), byline, folder / "charts")
    if svgs and folder == run_dir:
        _remove_other_charts(folder / "charts", set(svgs))
    write_atomically(folder / "report.md", report_markdown(TITLE, byline, parts))
    write_atomically(folder / "report.html", report_page(TITLE, byline, parts, svgs))
    print(answers_text(run), end="\n\n")
    print(f"Report: {printable(str(folder / 'report.html'))}")


def sections(run: Run) -> list[Section]:
    return [
        *answers.answers_section(run),
        *field.field_sections(run),
        *traps.traps_section(run),
        *targets.scorecard_section(run),
        *cpython.libpython_section(run),
        *cpython.claims_section(run),
        *record.record_sections(run),
    ]


def write_charts(charts: Sequence[Chart], footer: str, folder: Path) -> dict[str, bytes]:
    """Draws each chart as SVG and PNG, and returns the SVGs by name."""
    if not charts or os.environ.get("STRDICT_CHARTS") == "off":
        return {}
    from strdict_tools.charts.render import render_all  # Importing matplotlib is slow.

    folder.mkdir(parents=True, exist_ok=True)
    svgs = {}
    for chart, picture in zip(charts, render_all(charts, footer), strict=True):
        write_atomically(folder / f"{chart.name}.svg", picture.svg)
        write_atomically(folder / f"{chart.name}.png", picture.png)
        svgs[chart.name] = picture.svg
    return svgs


def _remove_other_charts(folder: Path, names: set[str]) -> None:
    """An earlier report of a run that has since been resumed may have drawn other charts."""
    for path in folder.iterdir():
        if path.suffix in (".svg", ".png") and path.stem not in names:
            path.unlink()
