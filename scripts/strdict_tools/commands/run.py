"""`strdict run`: builds, checks, measures, draws and prints the answers."""

import argparse
import json
from pathlib import Path

from strdict_tools.commands.options import data_list, name_list, size_list
from strdict_tools.data import DataOptions, add_data_options
from strdict_tools.errors import InputError
from strdict_tools.files import write_atomically
from strdict_tools.measuring import session
from strdict_tools.measuring.plan import Request
from strdict_tools.measuring.presets import PRESETS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--preset", choices=list(PRESETS), default="default", help="how much to measure")
    add("--out", type=Path, metavar="DIR", help="a new or empty folder for the run")
    add("--resume", action="store_true", help="complete the interrupted run in --out")
    add("--seed", type=_seed, default=1, metavar="N", help="of the data and the order (default: 1)")
    add("--allocator", choices=["mimalloc", "system"], default="mimalloc")
    add("--binary", type=Path, metavar="PATH", help="a measuring program of your own")
    add(
        "--baseline",
        type=name_list,
        action="extend",
        default=[],
        metavar="NAME,...",
        help="what ratios are against; one for each suite",
    )

    add = parser.add_argument_group("filters; `strdict list` shows the names").add_argument
    for option in ("--suite", "--impl", "--workload"):
        add(option, type=name_list, action="extend", default=[], metavar="NAME,...")
    add(
        "--size",
        type=size_list,
        action="extend",
        default=[],
        metavar="N,...",
        help="such as 40,100k",
    )
    add(
        "--data",
        type=data_list,
        action="extend",
        default=[],
        metavar="NAME|PATH",
        help="may be repeated",
    )
    add_data_options(parser)


def main(arguments: argparse.Namespace) -> int:
    request = Request(
        preset=arguments.preset,
        seed=arguments.seed,
        allocator=arguments.allocator,
        binary=arguments.binary,
        baselines=tuple(arguments.baseline),
        suites=tuple(arguments.suite),
        impls=tuple(arguments.impl),
        workloads=tuple(arguments.workload),
        sizes=tuple(arguments.size),
        data=tuple(arguments.data),
        data_options=DataOptions.from_arguments(arguments),
    )
    if not arguments.resume:
        return _conclude(session.measure(request, arguments.out))
    if arguments.out is None:
        raise InputError("--resume needs --out, the folder of the run to complete")
    session.resume(request, arguments.out)
    return _conclude(arguments.out)


def _conclude(folder: Path) -> int:
    # Imported late, so that measuring starts without waiting for SciPy.
    from strdict_tools import report
    from strdict_tools.results import load_run

    run = load_run(folder)
    is_whole_field = run.provenance.preset == "full" and len(run.baselines) > 1
    if is_whole_field and run.claims is None:
        from strdict_tools import claims

        write_atomically(folder / "claims.json", json.dumps(claims.evaluate(), indent=1) + "\n")
    report.publish(folder)
    cells = (cell for result in run.results.values() for cell in result.cells.values())
    return int(any(cell.status == "failed" for cell in cells))


def _seed(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 20):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of up to 19 digits")
    return int(text)
