"""Turns a run folder into its summary, charts, report and the terminal's answers."""

from pathlib import Path

from strdict_tools.files import write_atomically
from strdict_tools.report.summary import summary_csv
from strdict_tools.report.terminal import answers_text
from strdict_tools.results import load_run


def publish(run_dir: Path) -> None:
    run = load_run(run_dir)
    write_atomically(run_dir / "summary.csv", summary_csv(run))
    print(answers_text(run))
    print(f"Summary: {run_dir / 'summary.csv'}")
