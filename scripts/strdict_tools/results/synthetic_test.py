"""Writes run folders whose true ratios are known, for the tests of everything that reads one."""

import gzip
import json
import math
import random
import zlib

import pytest

from strdict_tools.findings.finding import pair
from strdict_tools.results import Case, load_run

STACKS = [
    f"{string}+{table}+{pool}"
    for string in ("pep393", "utf8-planes")
    for table in ("sparse-3.5", "compact-3.6")
    for pool in ("intern-off", "intern-cpython")
]
IMPLS = {
    "string": {
        "model": "pep393 pep393-simd ucs4 utf8-scan utf8-pypy utf8-crumbs utf8-copy",
        "peer": "utf16",
        "contender": "utf8-planes blocked",
        "anchor": "libpython",
    },
    "dict": {
        "model": "sparse-3.5 sparse-2.7 compact-3.6 compact-3.14 shared-keys",
        "peer": "std-unordered absl-flat absl-linked boost-flat ankerl-dense tsl-ordered",
        "contender": "tagged",
        "anchor": "libpython",
    },
    "intern": {
        "model": "intern-off intern-cpython",
        "peer": "intern-absl intern-boost",
        "contender": "symbols",
        "anchor": "libpython",
    },
    "program": {
        "model": " ".join([*STACKS, "pep393+compact-3.14+intern-cpython"]),
        "contender": "utf8-planes+tagged+symbols",
    },
}
ORDERED = ["compact-3.6", "compact-3.14", "shared-keys", "absl-linked", "tsl-ordered", "tagged"]
SWEEP = {f"sweep-dup{d}-look{n}": (d, n) for d in (0, 50, 90) for n in (0, 1, 4, 16)}
WORKLOADS = {
    "string": {
        "code point": "decode encode index-first iterate",
        "read": "index-random index-chase index-sequential index-rotate-2 index-rotate-5",
        "slice": "slice find-slice",
    },
    "dict": {
        "entry": "build build-bulk iterate iterate-deleted copy",
        "operation": "hit hit-equal hit-batch miss churn queue",
    },
    "intern": {
        "token": " ".join(["intern-new intern-seen intern-batch equal lookup release", *SWEEP])
    },
    "program": {"record": "records attributes", "token": "word-count load-code"},
}
GRID = {
    "string": (["ascii", "ascii-emoji", "latin1", "cjk"], [16, 1000, 100_000, 30_000_000]),
    "dict": (["int", "str"], [5, 40, 1000, 100_000, 3_000_000]),
    "intern": (["stdlib", "unique"], [1000, 2_000_000]),
    "program": (["records"], [10_000]),
}


def _flat(groups):
    return {name: key for key, names in groups.items() for name in names.split()}


def baseline_of(suite):
    return next(iter(_flat(IMPLS[suite])))


def every_case():
    return [
        Case(suite, workload, data, size)
        for suite, (data_sets, sizes) in GRID.items()
        for workload in _flat(WORKLOADS[suite])
        for data in (["unique"] if workload in SWEEP else data_sets)
        for size in (sizes[:1] if workload in SWEEP else sizes)
    ]


def _arbitrary(*names):
    return 2 ** (zlib.crc32(repr(names).encode()) % 1000 / 400 - 1.25)


def any_time(case, impl):
    return 5 * case.size**0.1 * _arbitrary(case.workload, impl) * _arbitrary(case, impl) ** 0.2


def any_bytes(case, impl):
    return (20 + 100 / case.size) * _arbitrary(case.data, impl) ** 0.4


def write_run(folder, cases, time=any_time, size=any_bytes, *, impls=None, edit=None, **options):
    """`time` gives a cell's true nanoseconds, or "skipped" or "failed"; `size` its bytes an item.

    Each group of each process runs at a pace of its own, which only pairing can cancel.
    """
    options = {"noise": 0.01, "seed": 1, "processes": 8, "clock": 1, "busy": 0} | options
    rng = random.Random(options["seed"])
    (folder / "raw").mkdir(parents=True)
    plan = []
    for index, case in enumerate(cases):
        names = [name for name in _flat(IMPLS[case.suite]) if not impls or name in impls]
        names = list(dict.fromkeys([baseline_of(case.suite), *names, "control"]))
        raw = _raw(case, names, time, size, rng, options)
        (folder / "raw" / f"{index:04}.json.gz").write_bytes(
            gzip.compress(json.dumps(raw).encode(), 1)
        )
        plan.append(
            vars(case) | {"size": 0 if case.own_sizes else case.size, "impls": names},
        )
    manifest = _manifest(cases, plan)
    if edit:
        edit(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))
    return folder


def _raw(case, names, time, size, rng, options):
    baseline, *others = names
    truth = {name: time(case, baseline if name == "control" else name) for name in names}
    rows = []
    for process in range(options["processes"]):
        for group in range(math.ceil(len(others) / 3)):
            pace = options["clock"] * math.exp(rng.gauss(0, 3 * options["noise"]))
            rows += [
                {
                    "name": name,
                    "impl": name,
                    "process": process,
                    "group": group,
                    "real_time": truth[name] * pace * math.exp(rng.gauss(0, options["noise"])),
                }
                for name in [baseline, *others[3 * group : 3 * group + 3]]
                if not isinstance(truth[name], str)
            ]
    outcomes = {}
    for name in names:
        if isinstance(truth[name], str):
            outcomes[name] = {"status": truth[name], "note": f"{truth[name]} on purpose"}
            continue
        live = 1000 * size(case, baseline if name == "control" else name)
        live, items = live * max(case.size / 1000, 1), max(case.size, 1000)
        memory = {"items": items, "live": live, "usable": live * 1.1, "peak": live * 1.5}
        parts = {"payload": live / 2, "header": live / 10, "index": live / 5}
        outcomes[name] = {"status": "ok", "memory": memory | {"allocations": 9, "parts": parts}}
        if case.workload == "build":
            outcomes[name]["slowest_insert_ns"] = truth[name] * case.size
    process = {"calibration_ns": options["clock"], "floor_ns": 0.25, "huge_page_bytes": 0}
    context = {
        "baseline": baseline,
        "busy_share": options["busy"],
        "processes": [process] * options["processes"],
        "outcomes": outcomes,
    }
    return {"context": vars(case) | context, "benchmarks": rows}


def _manifest(cases, plan):
    builtin = {data for data_sets, _ in GRID.values() for data in data_sets}
    return {
        "format_version": 1,
        "run_id": "synthetic",
        "started": "2000-01-01T00:00:00Z",
        "seconds": 60,
        "complete": True,
        "command": ["strdict", "run"],
        "settings": {
            "preset": "default",
            "seed": 1,
            "allocator": "mimalloc",
            "baselines": {suite: baseline_of(suite) for suite in IMPLS},
            "binary": None,
        },
        "source": {"commit": "0123456789abcdef", "dirty": False},
        "machine": {
            "cpu": "No CPU: made-up numbers",
            "cores": 2,
            "caches": [{"level": n, "type": "Unified", "bytes": 32**n * 1024} for n in (1, 2, 3)],
        },
        "build": {"id": "one", "compiler": "none", "libraries": {"python": "3.14.0"}},
        "catalog": {
            "implementations": [
                {"suite": suite, "name": name, "role": role, "available": True, "summary": name}
                | {"traits": {"keeps_order": name in ORDERED} if suite == "dict" else {}}
                for suite, roles in IMPLS.items()
                for name, role in (_flat(roles) | {"control": "control"}).items()
            ],
            "data": [{"name": name} for name in sorted(builtin)],
            "workloads": [
                {"suite": suite, "name": name, "summary": name, "unit": unit}
                | {"parameters": _sweep_parameters(name)}
                for suite, units in WORKLOADS.items()
                for name, unit in _flat(units).items()
            ],
        },
        "data": {
            case.data: {"builtin": False, "sha256": "f" * 64, "options": [], "statistics": {}}
            for case in cases
            if case.data not in builtin
        },
        "plan": plan,
    }


def _sweep_parameters(name):
    return dict(zip(("duplicate_percent", "lookups"), SWEEP.get(name, ()), strict=False))


@pytest.mark.parametrize("against", ["sparse-3.5", "sparse-2.7", "tsl-ordered"])
def test_intervals_cover_the_true_ratio_95_times_in_100(tmp_path, against):
    cases = [Case("dict", "hit", "int", size) for size in range(1, 301)]
    impls = ["sparse-2.7", "compact-3.6", "compact-3.14", "tsl-ordered"]
    run = load_run(write_run(tmp_path, cases, impls=impls))
    covered = 0
    for case in cases:
        ratio = pair(run, case, "compact-3.6", against).ratio
        covered += (
            ratio.low <= any_time(case, "compact-3.6") / any_time(case, against) <= ratio.high
        )
        assert ratio.high / ratio.low < 1.07  # Unpaired, it would be about this wide on average.
    assert 273 <= covered <= 296
