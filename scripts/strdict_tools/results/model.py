"""What a run measured, as values that every output reads."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from strdict_tools import stats
from strdict_tools.errors import InputError


@dataclass(frozen=True, order=True)
class Case:
    suite: str
    workload: str
    data: str
    size: int
    own_sizes: bool = False  # The data was not cut to a size, and `size` is its mean.

    def in_workload(self, workload: str) -> "Case":
        return replace(self, workload=workload)


@dataclass(frozen=True)
class Memory:
    items: float
    live: float
    usable: float
    peak: float
    allocations: float
    parts: Mapping[str, float]

    def per_item(self, total: float) -> float:
        return total / max(self.items, 1)


@dataclass(frozen=True)
class Cell:
    """One implementation in one case. Both mappings go from a process to a logarithm."""

    impl: str
    status: str
    note: str
    log_times: Mapping[int, float]
    # The time over that of the baseline in the same group, which cancels what the machine did
    # meanwhile. Where the baseline has no time, the time itself.
    log_levels: Mapping[int, float]
    memory: Memory | None
    slowest_insert_ns: float | None

    @cached_property
    def time(self) -> stats.Estimate:
        return stats.from_logs(list(self.log_times.values()))

    @property
    def bytes_per_item(self) -> float | None:
        return self.memory.per_item(self.memory.live) if self.memory else None


@dataclass(frozen=True)
class CaseResult:
    case: Case
    planned_size: int  # What `--size` asked for; 0 for the data's own sizes.
    baseline: str  # The one that was timed in every group, and that `control` copies.
    busy_share: float
    calibration_ns: Mapping[int, float]
    floor_ns: tuple[float, ...]
    shared_cache_ns: float | None
    huge_page_bytes: float
    cells: Mapping[str, Cell]


@dataclass(frozen=True)
class Implementation:
    suite: str
    name: str
    role: str
    available: bool
    summary: str
    traits: Mapping[str, bool]

    @property
    def ranked(self) -> bool:
        return self.role not in ("control", "anchor")


@dataclass(frozen=True)
class Workload:
    suite: str
    name: str
    summary: str
    unit: str
    parameters: Mapping[str, float]


@dataclass(frozen=True)
class DataSource:
    builtin: bool
    sha256: str
    options: tuple[str, ...]
    statistics: Mapping[str, object]


@dataclass(frozen=True)
class Provenance:
    run_id: str
    started: str
    seconds: float
    command: tuple[str, ...]
    preset: str
    seed: int
    allocator: str
    binary: str | None
    commit: str
    dirty: bool
    cpu: str
    caches: Mapping[str, int]  # Those that hold data, as {"L2": bytes}.
    machine: Mapping[str, str]
    build: Mapping[str, str]
    libraries: Mapping[str, str]

    def circumstances(self) -> dict[str, str]:
        """Everything but the data that could move a figure, by name."""
        caches = ", ".join(f"{level} {size // 1024:,} KiB" for level, size in self.caches.items())
        return {
            "commit": self.commit + " with local changes" * self.dirty,
            "preset": self.preset,
            "seed": str(self.seed),
            "allocator": self.allocator,
            "program": self.binary or "strdict's own",
            "cpu": self.cpu,
            "caches": caches,
            **{name.replace("_", " "): value for name, value in self.machine.items()},
            **{f"build {name.replace('_', ' ')}": value for name, value in self.build.items()},
            **{f"library {name}": version for name, version in self.libraries.items()},
        }


@dataclass(frozen=True)
class Claims:
    rows: tuple[tuple[str, str, str, str], ...]  # Id, claim, verdict, evidence.
    dict_bytes: Mapping[str, tuple[tuple[int, int], ...]]  # By version: keys and bytes.


@dataclass(frozen=True)
class Run:
    provenance: Provenance
    implementations: Mapping[tuple[str, str], Implementation]  # By suite and name.
    workloads: Mapping[tuple[str, str], Workload]
    data: Mapping[str, DataSource]
    builtin_data: tuple[str, ...]
    results: Mapping[Case, CaseResult]
    baselines: Mapping[str, str]
    planned: int
    missing: tuple[Case, ...]  # Planned, and not finished.
    claims: Claims | None

    @cached_property
    def suites(self) -> list[str]:
        return list(dict.fromkeys(case.suite for case in self.results))

    def cases(
        self, suite: str, workloads: Collection[str] = (), data: Collection[str] = ()
    ) -> list[Case]:
        """The finished cases of a suite. An empty filter takes everything."""
        return [
            case
            for case in self.results
            if case.suite == suite
            and (not workloads or case.workload in workloads)
            and (not data or case.data in data)
        ]

    def timed(self, case: Case, impl: str) -> Cell | None:
        result = self.results.get(case)
        cell = result.cells.get(impl) if result else None
        return cell if cell and cell.status == "ok" else None

    def cells(self) -> Iterator[tuple[Case, Cell]]:
        """Every cell, timed or not, in catalog order."""
        for case, result in self.results.items():
            for suite, name in self.implementations:
                if suite == case.suite and name in result.cells:
                    yield case, result.cells[name]

    def measured(self, cases: Collection[Case]) -> list[Implementation]:
        """Everything but the control that has a time in any of `cases`, in catalog order."""
        return [
            impl
            for impl in self.implementations.values()
            if impl.role != "control"
            and any(case.suite == impl.suite and self.timed(case, impl.name) for case in cases)
        ]

    def unit(self, case: Case) -> str:
        return self.workloads[case.suite, case.workload].unit

    def against(self, names: Collection[str]) -> "Run":
        """The same run with each of `names` as the baseline of the suites that measured it."""
        known = self.measured(self.results)
        baselines = dict(self.baselines)
        for name in names:
            suites = [impl.suite for impl in known if impl.name == name]
            if not suites:
                choices = ", ".join(dict.fromkeys(impl.name for impl in known))
                raise InputError(f"this run did not measure {name!r}; it has: {choices}")
            baselines.update(dict.fromkeys(suites, name))
        return replace(self, baselines=baselines)
