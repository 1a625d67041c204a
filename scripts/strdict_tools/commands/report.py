"""`strdict report`: redraws the outputs of a stored run. It compiles and measures nothing."""

import argparse
from pathlib import Path

from strdict_tools.report import publish


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("run", type=Path, metavar="RUN", help="a run folder")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="where to write (default: the run's own folder)"
    )
    add_names_option(parser, "--baseline", "compare with this implementation instead")


def add_names_option(parser: argparse.ArgumentParser, option: str, summary: str) -> None:
    """An option that takes names, repeated or separated by commas."""
    parser.add_argument(
        option,
        action="extend",
        type=lambda text: text.split(","),
        default=[],
        metavar="NAMES",
        help=summary,
    )


def main(arguments: argparse.Namespace) -> int:
    publish(arguments.run, arguments.out, arguments.baseline)
    return 0
