"""Measures one case: an untimed audit, then fresh processes that each time every entry."""

import hashlib
import math
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from strdict_tools.measuring.machine import Usage
from strdict_tools.measuring.plan import CONTROL, Case
from strdict_tools.measuring.program import CrashError, Json, Program
from strdict_tools.measuring.sources import Source

Names = tuple[str, ...]

# By the bytes of the largest subject that lives between slices: a warm-up must be long enough to
# bring it back into the cache.
_SLICE_SECONDS = ((1_500_000, 0.0005), (16_000_000, 0.003), (math.inf, 0.006))
# Entries timed together. Past the cache, rivals cannot evict much that would have stayed.
_GROUP, _GROUP_BEYOND_CACHE = 4, 7
_BEYOND_CACHE_BYTES = 64_000_000


@dataclass(frozen=True)
class Bench:
    program: Program
    seed: int
    allocator: str
    default_baselines: Mapping[str, str]
    sources: Mapping[str, Source]

    def nonconforming(self, suite: str, impls: Names) -> dict[str, Json]:
        """The outcome of each entry that fails its suite's conformance checks."""
        field = _Field(self, suite, impls, {})
        field.ask({"kind": "conform", "seed": self.seed}, self.allocator, impls, seconds=120)
        return field.out

    def measure(self, case: Case, failures: Mapping[str, Json]) -> Json:
        """The case's raw result, in Google Benchmark's schema."""
        start = Usage.now()
        field = _Field(self, case.suite, case.impls, failures)
        audits = self._audit(field, case)
        outcomes = {impl: each for audit in audits for impl, each in audit["outcomes"].items()}
        size = audits[0]["size"] if audits else case.size

        resident = max((audit.get("resident", 0) for audit in audits), default=0)
        seconds = next(each for most, each in _SLICE_SECONDS if resident <= most)
        largest = max((o["memory"]["live"] for o in outcomes.values() if "memory" in o), default=0)
        group = _GROUP if largest <= _BEYOND_CACHE_BYTES else _GROUP_BEYOND_CACHE
        job = {"kind": "time", "slice_seconds": seconds, "group_size": group}
        processes, rows = [], []
        for number in range(case.processes):
            job |= {"seed": self._process_seed(number), "trace": number == 0}
            reply = self._ask(field, case, job, self.allocator, case.impls)
            if not reply:
                break
            processes.append(reply["process"])
            rows += [_row(case, size, number, timing) for timing in reply["timings"]]
            for impl, slowest in reply["slowest_insert_ns"].items():
                outcomes[impl]["slowest_insert_ns"] = round(slowest)

        context = {
            "suite": case.suite,
            "workload": case.workload,
            "data": case.data,
            "size": size,
            "own_sizes": case.size == 0,
            "baseline": case.impls[0],
            "busy_share": round(Usage.now().others_share_since(start), 3),
            "processes": processes,
            "outcomes": {impl: field.out.get(impl) or outcomes[impl] for impl in case.impls},
        }
        return {"context": context, "benchmarks": [r for r in rows if r["impl"] not in field.out]}

    def _audit(self, field: "_Field", case: Case) -> list[Json]:
        """Nothing is timed here, so each half of the entries gets a core."""
        job = {"kind": "audit", "seed": self.seed}
        halves = (case.impls[::2], case.impls[1::2])
        with ThreadPoolExecutor() as pool:
            replies = pool.map(lambda half: self._ask(field, case, job, "counting", half), halves)
            return [reply for reply in replies if reply]

    def _process_seed(self, number: int) -> int:
        digest = hashlib.sha256(f"{self.seed}/{number}".encode()).digest()
        return int.from_bytes(digest[:6], "little")

    def _ask(self, field: "_Field", case: Case, job: Json, heap: str, impls: Names) -> Json:
        job = job | {"workload": case.workload, "data": case.data, "size": case.size}
        files: tuple[int, ...] = ()
        weight = case.size
        if source := self.sources.get(case.data):
            files = (source.descriptor,)
            weight = weight or source.byte_count // 8
            job["corpus"] = f"/proc/self/fd/{source.descriptor}"
            job["users_data"] = not source.record["builtin"]
        return field.ask(job, heap, impls, seconds=60 + weight / 10_000, files=files)


class _Field:
    """The entries of one case, and the outcomes of those that have dropped out."""

    def __init__(self, bench: Bench, suite: str, impls: Names, out: Mapping[str, Json]) -> None:
        self._bench, self._suite, self._impls = bench, suite, impls
        self.out = dict(out)

    def ask(
        self, job: Json, heap: str, impls: Names, seconds: float, files: tuple[int, ...] = ()
    ) -> Json:
        """Runs a job, again without any entry that crashes it. Empty if none is left."""
        while left := [impl for impl in impls if impl not in self.out]:
            seats = [{"name": impl, "entry": self._entry(impl)} for impl in left]
            job = job | {"suite": self._suite, "seats": seats, "allocator": self._bench.allocator}
            try:
                reply = self._bench.program.ask(job, heap, seconds, files)
            except CrashError as crash:
                if crash.running in left:
                    self.out[crash.running] = {"status": "failed", "note": str(crash)}
                else:
                    self._drop(left, "failed", f"the harness {crash}")
                continue
            if "skipped" in reply:
                self._drop(left, "skipped", reply["skipped"])
                continue
            self.out |= {k: v for k, v in reply["outcomes"].items() if v["status"] != "ok"}
            return reply
        return {}

    def _drop(self, impls: list[str], status: str, note: str) -> None:
        self.out |= {impl: {"status": status, "note": note} for impl in impls}

    def _entry(self, impl: str) -> str:
        """Only the default baseline has a separately compiled copy; any other is run twice."""
        baseline = self._impls[0]
        is_default = baseline == self._bench.default_baselines[self._suite]
        return baseline if impl == CONTROL and not is_default else impl


def _row(case: Case, size: int, process: int, timing: Json) -> Json:
    def short(nanoseconds: float) -> float:
        return float(f"{nanoseconds:.5g}")

    return timing | {
        "name": f"{case.suite}/{case.workload}/{case.data}/{size}/{timing['impl']}",
        "process": process,
        "real_time": short(timing["real_time"]),
        "cpu_time": short(timing["cpu_time"]),
        "time_unit": "ns",
        "slices": [short(each) for each in timing["slices"]],
    }
