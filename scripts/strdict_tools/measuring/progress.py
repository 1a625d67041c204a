"""Progress and time left, on standard error: a bar in a terminal, a line now and then in a log."""

import sys
import time
from collections.abc import Iterator, Sequence

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn

from strdict_tools.findings.wording import printable
from strdict_tools.measuring.plan import Case

_SECONDS_BETWEEN_LINES = 10


def _weight(case: Case) -> float:
    """Roughly proportional to a case's time. A code point costs far less than an entry."""
    objects = case.size / 30 if case.suite == "string" else case.size
    return (
        len(case.impls) * case.processes * (1 + min(objects, 100_000) / 25_000 + objects / 80_000)
    )


def tracked(cases: Sequence[tuple[int, Case]]) -> Iterator[tuple[int, Case]]:
    total = sum(_weight(case) for _, case in cases)
    columns = (BarColumn(), TextColumn("{task.description}", markup=False))
    console = Console(stderr=True)
    # Redrawn only between cases: a refreshing thread would compete with the timing.
    with Progress(
        *columns,
        console=console,
        auto_refresh=False,
        transient=True,
        disable=not console.is_terminal,
    ) as bar:
        task = bar.add_task("", total=total)
        start = time.monotonic()
        done, last_line = 0.0, -float("inf")
        for number, (index, case) in enumerate(cases, 1):
            elapsed = time.monotonic() - start
            minutes, seconds = (
                divmod(round(elapsed * (total - done) / done), 60) if done else (0, 0)
            )
            left = f", {minutes}:{seconds:02} left" if done else ""
            name = f"{case.suite} {case.workload} {printable(case.data)} {case.size or ''}"
            status = f"case {number} of {len(cases)}{left}: {name}".rstrip()
            bar.update(task, completed=done, description=status, refresh=True)
            if not console.is_terminal and elapsed - last_line >= _SECONDS_BETWEEN_LINES:
                print(f"strdict: measuring {status}", file=sys.stderr, flush=True)
                last_line = elapsed
            yield index, case
            done += _weight(case)
