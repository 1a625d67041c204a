"""Turns a preset and filters into the list of cases to measure."""

import difflib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from strdict_tools.data import DataOptions
from strdict_tools.errors import InputError
from strdict_tools.measuring.presets import OWN_SIZES, PRESETS, PROCESSES, Block
from strdict_tools.measuring.program import Json

CONTROL = "control"
# Positions and ids in the measuring program have 32 bits.
LARGEST_SIZE = 500_000_000


@dataclass(frozen=True)
class Case:
    suite: str
    workload: str
    data: str
    size: int
    impls: tuple[str, ...]
    processes: int = PROCESSES


@dataclass(frozen=True)
class Request:
    """`data` holds built-in names and paths. `cases`, if given, is the whole plan."""

    preset: str = "default"
    seed: int = 1
    allocator: str = "mimalloc"
    binary: Path | None = None
    baselines: tuple[str, ...] = ()
    suites: tuple[str, ...] = ()
    impls: tuple[str, ...] = ()
    workloads: tuple[str, ...] = ()
    sizes: tuple[int, ...] = ()
    data: tuple[str | Path, ...] = ()
    data_options: DataOptions = field(default_factory=DataOptions)
    cases: tuple[Case, ...] = ()


def names(catalog: Json, kind: str, suite: str | None = None) -> list[str]:
    found = (item["name"] for item in catalog[kind] if suite in (None, item.get("suite")))
    return list(dict.fromkeys(found))


def check_names(request: Request, catalog: Json) -> None:
    _require_known(request.suites, names(catalog, "suites"), "suite")
    _require_known(request.workloads, names(catalog, "workloads"), "workload")
    wanted = [*request.impls, *request.baselines]
    _require_known(wanted, names(catalog, "implementations"), "implementation")
    for item in catalog["implementations"]:
        if item["name"] in wanted and not item["available"]:
            raise InputError(f"{item['name']} is not in this build: its library is absent")
    if CONTROL in request.baselines:
        raise InputError("the control is a copy of the baseline, so it cannot be the baseline")


def choose_baselines(request: Request, catalog: Json) -> dict[str, str]:
    baselines = {}
    for suite in names(catalog, "suites"):
        members = names(catalog, "implementations", suite)
        named = [name for name in dict.fromkeys(request.baselines) if name in members]
        if len(named) > 1:
            raise InputError(f"the {suite} suite can have one baseline, not {' and '.join(named)}")
        if members:
            baselines[suite] = (named or members)[0]
    return baselines


def make_plan(request: Request, catalog: Json, users_data: Mapping[str, Json]) -> list[Case]:
    """`users_data` gives the statistics of each user's data set, by name."""
    baselines = choose_baselines(request, catalog)
    wanted = request.cases or [
        case
        for suite in baselines
        if not request.suites or suite in request.suites
        for case in _suite_cases(suite, request, catalog, users_data)
    ]
    if not wanted:
        raise InputError(
            "no case matches all the filters together. Each implementation, workload and built-in "
            "data set belongs to one suite:\n" + _suite_listing(catalog)
        )
    return [
        replace(case, impls=tuple(dict.fromkeys([baselines[case.suite], *case.impls, CONTROL])))
        for case in wanted
    ]


def check_sizes(plan: Sequence[Case], catalog: Json, memory: int) -> None:
    for suite in catalog["suites"]:
        size = max((case.size for case in plan if case.suite == suite["name"]), default=0)
        most = min(LARGEST_SIZE, memory // suite["bytes_per_size"])
        if size > most:
            raise InputError(
                f"the size {size:,} cannot fit in memory: with {memory / 2**30:.1f} GiB, the "
                f"{suite['name']} suite's limit is {most:,} {suite['size_counts']}"
            )


def _require_known(wanted: Iterable[str], known: Sequence[str], kind: str) -> None:
    for name in wanted:
        if name not in known:
            close = difflib.get_close_matches(name.lower(), known, n=1)
            hint = f" Did you mean {close[0]}?" if close else ""
            raise InputError(f"there is no {kind} {name!r}.{hint} Choose from: {', '.join(known)}")


def _suite_listing(catalog: Json) -> str:
    return "\n".join(
        f"  {suite} {kind}: {', '.join(names(catalog, kind, suite))}"
        for suite in names(catalog, "suites")
        for kind in ("implementations", "workloads", "data")
    )


def _suite_cases(
    suite: str, request: Request, catalog: Json, users_data: Mapping[str, Json]
) -> Iterator[Case]:
    # A user's data has few cases, which leaves time for the whole field.
    every = request.preset == "full" or (bool(users_data) and request.preset != "smoke")
    impls = _implementations(suite, request, catalog, every)
    if not impls:
        return
    builtin = [name for name in names(catalog, "data", suite) if name in request.data]
    preset = [block for block in PRESETS[request.preset] if block.suite == suite]
    in_preset = {name for block in preset for name in block.workloads.split()}
    for workload in catalog["workloads"]:
        name = workload["name"]
        if workload["suite"] != suite or name not in (request.workloads or in_preset):
            continue
        blocks = _blocks_with(suite, name, request.preset)
        for data in builtin if request.data else _data_of(blocks):
            own = [block for block in blocks if data in block.data.split()]
            for size, processes in _sizes(own or blocks[:1], request.sizes, bool(own)).items():
                yield Case(suite, name, data, size, impls, processes)
        for data, statistics in users_data.items():
            if request.workloads or _suits(workload, statistics):
                for size in request.sizes or (OWN_SIZES,):
                    yield Case(suite, name, data, size, impls)


def _suits(workload: Json, statistics: Json) -> bool:
    """A sweep sets the share of duplicates itself, so it says little about a user's data."""
    if "duplicate_percent" in workload["parameters"]:
        return False
    return bool(statistics.get(workload["needs"]))


def _implementations(suite: str, request: Request, catalog: Json, every: bool) -> tuple[str, ...]:
    members = [item for item in catalog["implementations"] if item["suite"] == suite]
    if request.impls:
        return tuple(item["name"] for item in members if item["name"] in request.impls)
    return tuple(
        item["name"] for item in members if item["available"] and (every or item["headline"])
    )


def _blocks_with(suite: str, workload: str, preset: str) -> list[Block]:
    """A workload that the preset lacks takes its cases from the next that has it."""
    for blocks in (PRESETS[preset], *PRESETS.values()):
        found = [b for b in blocks if b.suite == suite and workload in b.workloads.split()]
        if found:
            return found
    return []


def _data_of(blocks: Iterable[Block]) -> list[str]:
    return list(dict.fromkeys(name for block in blocks for name in block.data.split()))


def _sizes(blocks: Iterable[Block], named: Sequence[int], has_own: bool) -> dict[int, int]:
    """The number of processes for each size."""
    if named:
        return dict.fromkeys(named, PROCESSES)
    sizes = {size: block.processes for block in blocks for size in block.sizes}
    if not has_own and OWN_SIZES in sizes:
        del sizes[OWN_SIZES]
        sizes[1000] = PROCESSES
    return dict(sorted(sizes.items()))
