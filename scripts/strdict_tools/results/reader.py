"""Reads a run folder, and refuses one that is damaged or from a newer strdict."""

import gzip
import json
import math
import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from strdict_tools.errors import InputError
from strdict_tools.results.model import (
    Case,
    CaseResult,
    Cell,
    Claims,
    DataSource,
    Implementation,
    Memory,
    Provenance,
    Run,
    Workload,
)

FORMAT_VERSION = 1

Json = dict[str, Any]


def read_manifest(run_dir: Path) -> Json:
    path = run_dir / "manifest.json"
    if not path.is_file():
        raise InputError(f"{run_dir} is not a run folder: it has no manifest.json")
    with _reading(path):
        manifest: Json = json.loads(path.read_bytes())
        version = manifest["format_version"]
        if version > FORMAT_VERSION:
            raise InputError(
                f"{run_dir} has format version {version}, and this strdict reads up to "
                f"{FORMAT_VERSION}: use a newer strdict"
            )
        if version != FORMAT_VERSION:
            raise ValueError(f"there is no format version {version}")
    return manifest


def load_run(run_dir: Path) -> Run:
    manifest = read_manifest(run_dir)
    with _reading(run_dir / "manifest.json"):
        provenance = _provenance(manifest)
        implementations = _implementations(manifest["catalog"])
        workloads = _workloads(manifest["catalog"])
        data = {str(name): _data_source(each) for name, each in manifest["data"].items()}
        builtin_data = tuple(str(each["name"]) for each in manifest["catalog"]["data"])
        baselines = {str(k): str(v) for k, v in manifest["settings"]["baselines"].items()}
        plan = [_case(item, own_sizes=not item["size"]) for item in manifest["plan"]]
        complete = manifest["complete"]

    results: dict[Case, CaseResult] = {}
    missing = []
    for index, planned in enumerate(plan):
        path = run_dir / "raw" / f"{index:04}.json.gz"
        if not path.exists() and not complete:
            missing.append(planned)
            continue
        with _reading(path):
            result = _case_result(json.loads(gzip.decompress(path.read_bytes())), planned.size)
            suite = result.case.suite
            if (suite, result.case.workload) not in workloads or any(
                (suite, name) not in implementations for name in [result.baseline, *result.cells]
            ):
                raise ValueError("it names something that the manifest's catalog lacks")
        results.setdefault(result.case, result)
        baselines.setdefault(suite, result.baseline)

    order = {key: place for place, key in enumerate(workloads)}
    data_order = list(dict.fromkeys(case.data for case in results))
    cases = sorted(
        results, key=lambda c: (order[c.suite, c.workload], data_order.index(c.data), c.size)
    )
    return Run(
        provenance=provenance,
        implementations=implementations,
        workloads=workloads,
        data=data,
        builtin_data=builtin_data,
        results={case: results[case] for case in cases},
        baselines=baselines,
        planned=len(plan),
        missing=tuple(missing),
        claims=_claims(run_dir / "claims.json"),
    )


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError(f"the run folder is damaged: {path} is missing") from None
    except KeyError as error:
        raise InputError(f"{path} is damaged: it lacks {error}") from None
    except (
        ValueError,
        TypeError,
        AttributeError,
        OverflowError,
        RecursionError,
        EOFError,
        gzip.BadGzipFile,
        zlib.error,
    ) as error:
        raise InputError(f"{path} is damaged: {error}") from None


def _provenance(manifest: Json) -> Provenance:
    settings, machine, build = manifest["settings"], manifest["machine"], manifest["build"]
    return Provenance(
        run_id=str(manifest["run_id"]),
        started=str(manifest["started"]),
        seconds=_amount(manifest["seconds"] or 0),
        command=tuple(map(str, manifest["command"])),
        preset=str(settings["preset"]),
        seed=int(settings["seed"]),
        allocator=str(settings["allocator"]),
        binary=str(settings["binary"]) if settings["binary"] else None,
        commit=str(manifest["source"]["commit"] or "unknown"),
        dirty=bool(manifest["source"]["dirty"]),
        cpu=str(machine["cpu"]),
        caches={
            f"L{cache['level']}": int(cache["bytes"])
            for cache in machine["caches"]
            if cache["type"].lower() != "instruction"
        },
        machine={key: str(value) for key, value in machine.items() if key not in ("cpu", "caches")},
        build={key: str(value) for key, value in build.items() if key != "libraries"},
        libraries={name: str(version) for name, version in build["libraries"].items()},
    )


def _implementations(catalog: Json) -> dict[tuple[str, str], Implementation]:
    found = (
        Implementation(
            suite=str(each["suite"]),
            name=str(each["name"]),
            role=str(each["role"]),
            available=bool(each["available"]),
            summary=str(each["summary"]),
            traits=dict(each.get("traits") or {}),
        )
        for each in catalog["implementations"]
    )
    return {(each.suite, each.name): each for each in found}


def _workloads(catalog: Json) -> dict[tuple[str, str], Workload]:
    found = (
        Workload(
            suite=str(each["suite"]),
            name=str(each["name"]),
            summary=str(each["summary"]),
            unit=str(each["unit"]),
            parameters={k: float(v) for k, v in (each.get("parameters") or {}).items()},
        )
        for each in catalog["workloads"]
    )
    return {(each.suite, each.name): each for each in found}


def _data_source(entry: Json) -> DataSource:
    return DataSource(
        builtin=bool(entry["builtin"]),
        sha256=str(entry["sha256"]),
        options=tuple(map(str, entry["options"])),
        statistics=dict(entry["statistics"]),
    )


def _case(entry: Json, own_sizes: bool) -> Case:
    size = round(_amount(entry["size"]))
    return Case(str(entry["suite"]), str(entry["workload"]), str(entry["data"]), size, own_sizes)


def _case_result(raw: Json, planned_size: int) -> CaseResult:
    context = raw["context"]
    logs: dict[str, dict[tuple[int, int], float]] = defaultdict(dict)
    for row in raw["benchmarks"]:
        if not 0 < row["real_time"] < math.inf:
            raise ValueError(f"{row['name']} has the time {row['real_time']}")
        logs[row["impl"]][int(row["process"]), int(row["group"])] = math.log(row["real_time"])
    baseline, outcomes, processes = context["baseline"], context["outcomes"], context["processes"]
    pace = logs[baseline] if outcomes.get(baseline, {}).get("status") == "ok" else {}
    return CaseResult(
        case=_case(context, bool(context["own_sizes"])),
        planned_size=planned_size,
        baseline=str(baseline),
        busy_share=float(context["busy_share"]),
        calibration_ns={
            index: _amount(each["calibration_ns"])
            for index, each in enumerate(processes)
            if each["calibration_ns"]
        },
        floor_ns=tuple(_amount(each["floor_ns"]) for each in processes),
        shared_cache_ns=next(
            (_amount(each["shared_cache_ns"]) for each in processes if "shared_cache_ns" in each),
            None,
        ),
        huge_page_bytes=max((_amount(each["huge_page_bytes"]) for each in processes), default=0),
        cells={name: _cell(name, outcome, logs[name], pace) for name, outcome in outcomes.items()},
    )


def _cell(
    name: str,
    outcome: Json,
    logs: Mapping[tuple[int, int], float],
    pace: Mapping[tuple[int, int], float],
) -> Cell:
    status, note = outcome["status"], str(outcome.get("note") or "")
    if status in ("skipped", "failed"):
        return Cell(name, status, note, {}, {}, None, None)
    if status != "ok" or not logs:
        raise ValueError(f"{name} has the status {status!r} and {len(logs)} times")
    levels = {key: log - pace[key] for key, log in logs.items() if key in pace} if pace else logs
    memory, slowest = outcome.get("memory"), outcome.get("slowest_insert_ns")
    return Cell(
        impl=name,
        status=status,
        note=note,
        log_times=_by_process(logs),
        log_levels=_by_process(levels),
        memory=_memory(memory) if memory else None,
        slowest_insert_ns=_amount(slowest) if slowest else None,
    )


def _by_process(logs: Mapping[tuple[int, int], float]) -> dict[int, float]:
    groups = defaultdict(list)
    for (process, _), log in sorted(logs.items()):
        groups[process].append(log)
    return {process: math.fsum(each) / len(each) for process, each in groups.items()}


def _memory(entry: Json) -> Memory:
    return Memory(
        items=_amount(entry["items"]),
        live=_amount(entry["live"]),
        usable=_amount(entry["usable"]),
        peak=_amount(entry["peak"]),
        allocations=_amount(entry["allocations"]),
        parts={name: _amount(size) for name, size in (entry.get("parts") or {}).items()},
    )


def _amount(value: float) -> float:
    if not 0 <= value < math.inf:
        raise ValueError(f"{value} is not an amount")
    return value


def _claims(path: Path) -> Claims | None:
    if not path.exists():
        return None
    with _reading(path):
        stored = json.loads(path.read_bytes())
        return Claims(
            rows=tuple(
                (str(each["id"]), str(each["claim"]), str(each["verdict"]), str(each["evidence"]))
                for each in stored["claims"]
            ),
            dict_bytes={
                version: tuple((int(keys), int(size)) for keys, size in points)
                for version, points in stored["dict_bytes"].items()
            },
        )
