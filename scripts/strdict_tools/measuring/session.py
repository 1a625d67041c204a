"""Starts or resumes a run. Each case is stored as it ends, so an interruption loses only one."""

import fcntl
import gzip
import json
import os
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from pathlib import Path

from strdict_tools import build
from strdict_tools.data import DataOptions
from strdict_tools.errors import InputError
from strdict_tools.files import PARTIAL_SUFFIX, write_atomically
from strdict_tools.measuring import machine, sources
from strdict_tools.measuring.case import Bench
from strdict_tools.measuring.manifest import new_manifest, new_run_id
from strdict_tools.measuring.plan import (
    Case,
    Request,
    check_names,
    check_sizes,
    choose_baselines,
    make_plan,
    names,
)
from strdict_tools.measuring.program import Json, Program
from strdict_tools.measuring.progress import tracked
from strdict_tools.measuring.sources import STDLIB, Source
from strdict_tools.results import read_manifest


def measure(request: Request, out: Path | None = None) -> Path:
    """Writes manifest.json and raw/ into `out`, or into a new folder, and returns the folder."""
    if out is not None:
        _require_unused(out)
    program = Program(request.binary)
    catalog = program.catalog()
    check_names(request, catalog)
    data = _users_data(request, catalog)
    plan = make_plan(request, catalog, {name: s.record["statistics"] for name, s in data.items()})
    check_sizes(plan, catalog, machine.memory_bytes())
    if any(case.data == STDLIB for case in plan):
        data[STDLIB] = sources.load_stdlib()

    run_id = new_run_id()
    folder = out or build.results_dir() / run_id
    folder.mkdir(parents=True, exist_ok=True)
    with _owning(folder):
        _require_unused(folder)
        manifest = new_manifest(run_id, request, program, catalog, plan, data)
        _remember_paths(run_id, request, catalog)
        _write_manifest(folder, manifest)
        _measure_missing(folder, manifest, program, catalog, data)
    return folder


def resume(request: Request, folder: Path) -> None:
    """Completes the folder's own plan. `request` only says where its program and data now are."""
    manifest = read_manifest(folder)
    if manifest["complete"]:
        return
    with _owning(folder):
        request = _with_remembered_paths(manifest["run_id"], request)
        program = Program(request.binary)
        if program.sha256 != manifest["build"]["id"]:
            raise InputError(
                f"the build has changed since {folder} was started, so the results would not "
                "belong together: restore that build, or start a new run"
            )
        if machine.describe()["cpu"] != manifest["machine"]["cpu"]:
            raise InputError(f"{folder} was started on another kind of CPU")
        catalog = program.catalog()
        given = list(_users_data(request, catalog).values())
        given += [sources.load_stdlib()] if STDLIB in manifest["data"] else []
        by_checksum = {source.record["sha256"]: source for source in given}
        data = {}
        for name, record in manifest["data"].items():
            if record["sha256"] not in by_checksum:
                raise InputError(f"the data {name} is missing or has changed: give it with --data")
            data[name] = by_checksum[record["sha256"]]
        for leftover in folder.rglob(f".*{PARTIAL_SUFFIX}"):
            leftover.unlink()
        _measure_missing(folder, manifest, program, catalog, data)


def _users_data(request: Request, catalog: Json) -> dict[str, Source]:
    builtin = names(catalog, "data")
    paths = sources.users_paths(request.data, builtin)
    return sources.load_users_data(paths, request.data_options, builtin)


def _measure_missing(
    folder: Path, manifest: Json, program: Program, catalog: Json, data: Mapping[str, Source]
) -> None:
    raw = folder / "raw"
    raw.mkdir(exist_ok=True)
    settings = manifest["settings"]
    defaults = choose_baselines(Request(), catalog)
    bench = Bench(program, settings["seed"], settings["allocator"], defaults, data)
    plan = [Case(**item | {"impls": tuple(item["impls"])}) for item in manifest["plan"]]
    missing = [(i, case) for i, case in enumerate(plan) if not (raw / _raw_name(i)).exists()]

    start = time.monotonic()
    failures: dict[tuple[str, tuple[str, ...]], dict[str, Json]] = {}
    for index, case in tracked(missing):
        with _taking_turns():
            field = (case.suite, case.impls)
            if field not in failures:
                failures[field] = bench.nonconforming(*field)
            result = bench.measure(case, failures[field])
        text = json.dumps(result, separators=(",", ":"))
        write_atomically(raw / _raw_name(index), gzip.compress(text.encode(), mtime=0))
    seconds = round(manifest["seconds"] + time.monotonic() - start, 1)
    _write_manifest(folder, manifest | {"complete": True, "seconds": seconds})
    _paths_file(manifest["run_id"]).unlink(missing_ok=True)


def _raw_name(index: int) -> str:
    return f"{index:04}.json.gz"


def _write_manifest(folder: Path, manifest: Json) -> None:
    write_atomically(folder / "manifest.json", json.dumps(manifest, indent=1) + "\n")


def _require_unused(folder: Path) -> None:
    if (folder / "manifest.json").exists():
        raise InputError(
            f"{folder} already holds a run, and a run is never overwritten: "
            "choose another folder, or finish that run with --resume"
        )
    if folder.exists() and any(not p.name.endswith(PARTIAL_SUFFIX) for p in folder.iterdir()):
        raise InputError(f"{folder} is not empty: choose a new or empty folder")


@contextmanager
def _owning(folder: Path) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError(f"another run is writing to {folder}") from None
        yield
    finally:
        os.close(descriptor)


@contextmanager
def _taking_turns() -> Iterator[None]:
    """Two runs at once alternate case by case, rather than disturb each other's timings."""
    build.cache_dir().mkdir(parents=True, exist_ok=True)
    with (build.cache_dir() / "timing.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _paths_file(run_id: str) -> Path:
    """A run folder names no path, so an unfinished run's are noted outside it."""
    return build.cache_dir() / f"unfinished-{Path(run_id).name}.json"


def _remember_paths(run_id: str, request: Request, catalog: Json) -> None:
    paths = sources.users_paths(request.data, names(catalog, "data"))
    if paths or request.binary:
        note = {
            "binary": str(request.binary.absolute()) if request.binary else None,
            "data": [str(path.absolute()) for path in paths],
            "options": asdict(request.data_options),
        }
        build.cache_dir().mkdir(parents=True, exist_ok=True)
        write_atomically(_paths_file(run_id), json.dumps(note))


def _with_remembered_paths(run_id: str, request: Request) -> Request:
    if not _paths_file(run_id).exists():
        return request
    note = json.loads(_paths_file(run_id).read_text())
    if note["binary"] and not request.binary:
        request = replace(request, binary=Path(note["binary"]))
    if not request.data:
        options = DataOptions(**note["options"])
        request = replace(request, data=tuple(note["data"]), data_options=options)
    return request
