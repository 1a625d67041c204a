"""`strdict report`: redraws the outputs of a stored run. It compiles and measures nothing."""

import argparse
from pathlib import Path

from strdict_tools.commands.options import name_list
from strdict_tools.report import publish


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, metavar="RUN", help="a run folder")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="where to write (default: the run's own folder)"
    )
    parser.add_argument(
        "--baseline",
        type=name_list,
        action="extend",
        default=[],
        metavar="NAME,...",
        help="what ratios are against, in place of the run's baselines",
    )


def main(arguments: argparse.Namespace) -> int:
    publish(arguments.run, arguments.out, arguments.baseline)
    return 0
