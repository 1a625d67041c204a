"""The section on workloads that a design can fail badly while its averages look good."""

from collections.abc import Iterator, Sequence

from strdict_tools.findings import health, subjects, wording
from strdict_tools.report.cells import Reading, bytes_held, grid, time_taken
from strdict_tools.report.document import Block, Paragraph, Section, Table, section, topic
from strdict_tools.results import Case, Cell, Run

_MOST_COLUMNS = 6


def traps_section(run: Run) -> list[Section]:
    return section("traps", "Traps", "", _topics(run))


def _topics(run: Run) -> Iterator[Block]:
    yield from topic(
        "find-slice",
        "Find, then slice",
        "A loop that finds a delimiter and slices up to it is quadratic if each position costs a "
        "scan. A row that grows from left to right is such a design.",
        [_by_size(run, "string", "find-slice", "Time per slice", time_taken, "latin1")],
    )
    yield from topic(
        "rotation",
        "Several strings in turn",
        "Remembering the last position makes one string fast to read, and may not survive a "
        "second.",
        [_rotation(run)],
    )
    yield from topic(
        "slowest-insert",
        "The slowest insert",
        "The insert that resizes pays for all the others. One interruption of the process can "
        "also be the slowest insert, so trust large differences only.",
        [_by_size(run, "dict", "build", "The slowest single insert of a build", _slowest_insert)],
    )
    yield from topic(
        "deletion",
        "Queues and mass deletion",
        "Erased entries can leave holes that hold memory, and that iteration must step over.",
        [_deletion(run)],
    )
    yield from topic(
        "release",
        "What an interner keeps",
        "An immortal pool never gives its strings back.",
        [_by_size(run, "intern", "release", "Bytes kept after every key is dropped", _kept)],
    )


def floor_paragraph(run: Run) -> Paragraph | None:
    floor = health.floor_ns(run)
    if floor is None:
        return None
    return Paragraph(
        f"an empty workload takes {wording.duration(floor)} an operation. Every time includes "
        "that much, which pulls the ratios of the fastest operations towards 1.",
        "The harness's floor:",
    )


def _by_size(
    run: Run, suite: str, workload: str, what: str, read: Reading, preferred: str = ""
) -> Table | None:
    cases = run.cases(suite, [workload], [preferred]) or run.cases(suite, [workload])
    if not cases:
        return None
    data = subjects.data_by_interest(run, cases)[0]
    columns = {
        wording.sizes([c]): (c, read) for c in _thinned([c for c in cases if c.data == data])
    }
    return grid(run, f"{what}, on {data}.", columns)


def _thinned(cases: Sequence[Case]) -> list[Case]:
    places = (round(n * (len(cases) - 1) / (_MOST_COLUMNS - 1)) for n in range(_MOST_COLUMNS))
    return [cases[place] for place in dict.fromkeys(places)]


def _rotation(run: Run) -> Table | None:
    steps = [case for case in run.cases("string") if case.workload.startswith("index-rotate-")]
    if not steps:
        return None
    data = subjects.data_by_interest(run, steps)[0]
    shown = max((case for case in steps if case.data == data), key=lambda case: case.size)
    columns: dict[str, tuple[Case, Reading]] = {}
    for name in dict.fromkeys(["index-sequential", *(case.workload for case in steps)]):
        strings = name.removeprefix("index-rotate-")
        if (case := shown.in_workload(name)) in run.results:
            columns[f"{strings} strings" if strings != name else "1 string"] = (case, time_taken)
    return grid(run, f"Time per sequential read, on {wording.inputs([shown])}.", columns)


def _deletion(run: Run) -> Table | None:
    traps = run.cases("dict", ["iterate-deleted", "queue", "queue-oldest"])
    if not traps:
        return None
    shown = subjects.nearest(traps, 100_000)
    readings: dict[str, tuple[str, Reading]] = {
        "iterate": ("iterate", time_taken),
        "with 99% erased, per survivor": ("iterate-deleted", time_taken),
        "bytes per survivor": ("iterate-deleted", bytes_held),
        "queue": ("queue", time_taken),
        "queue-oldest": ("queue-oldest", time_taken),
        "bytes per entry of a queue": ("queue", bytes_held),
    }
    columns = {
        heading: (case, read)
        for heading, (workload, read) in readings.items()
        if (case := shown.in_workload(workload)) in run.results
    }
    return grid(run, f"On {wording.inputs([shown])}.", columns)


def _slowest_insert(cell: Cell) -> str | None:
    return wording.duration(cell.slowest_insert_ns) if cell.slowest_insert_ns else None


def _kept(cell: Cell) -> str | None:
    return wording.byte_size(cell.memory.live) if cell.memory else None
