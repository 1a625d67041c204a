"""A new run's manifest: all that it takes to judge the run or repeat it, and no path or person."""

import dataclasses
import secrets
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from strdict_tools import build
from strdict_tools.measuring import machine
from strdict_tools.measuring.plan import Case, Request, choose_baselines
from strdict_tools.measuring.program import Json, Program
from strdict_tools.measuring.sources import Source
from strdict_tools.results import FORMAT_VERSION


def new_run_id() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S}-{secrets.token_hex(2)}"


def new_manifest(
    run_id: str,
    request: Request,
    program: Program,
    catalog: Json,
    plan: Sequence[Case],
    sources: Mapping[str, Source],
) -> Json:
    libraries = dict(pair.split("=") for pair in catalog["build"]["libraries"].split(",") if pair)
    baselines = choose_baselines(request, catalog)
    users_names = [name for name, source in sources.items() if not source.record["builtin"]]
    return {
        "format_version": FORMAT_VERSION,
        "run_id": run_id,
        "started": datetime.now(UTC).isoformat(timespec="seconds"),
        "seconds": 0,
        "complete": False,
        "command": _command(request, catalog, users_names),
        "settings": {
            "preset": request.preset,
            "seed": request.seed,
            "allocator": request.allocator,
            "baselines": {case.suite: baselines[case.suite] for case in plan},
            "binary": request.binary.name if request.binary else None,
        },
        "source": build.source_state(),
        "machine": machine.describe(),
        "build": catalog["build"]
        | {"id": program.sha256, "setup": build.setup_name(), "libraries": libraries},
        "catalog": {kind: catalog[kind] for kind in ("implementations", "workloads", "data")},
        "data": {name: source.record for name, source in sources.items()},
        "plan": [dataclasses.asdict(case) for case in plan],
    }


def _command(request: Request, catalog: Json, users_names: Sequence[str]) -> list[str]:
    """Spelled afresh from the request, so that no folder's name can slip in."""
    words = ["strdict", "run", "--preset", request.preset, "--seed", str(request.seed)]
    words += ["--allocator", request.allocator]
    for option, values in (
        ("--binary", [request.binary.name] if request.binary else []),
        ("--baseline", request.baselines),
        ("--suite", request.suites),
        ("--impl", request.impls),
        ("--workload", request.workloads),
        ("--size", request.sizes),
    ):
        words += [option, ",".join(map(str, values))] if values else []
    builtin = {item["name"] for item in catalog["data"]}
    for name in [*(item for item in request.data if item in builtin), *users_names]:
        words += ["--data", str(name)]
    return words + request.data_options.words()
