"""`strdict claims`: widely repeated claims about CPython, each tested."""

import argparse
import json
import shutil
import textwrap
from collections import Counter

from strdict_tools import claims

_INDENT = " " * 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the claims as a JSON array")


def main(arguments: argparse.Namespace) -> int:
    rows = claims.evaluate()["claims"]
    if arguments.json:
        print(json.dumps(rows, indent=2))
        return 0
    width = min(shutil.get_terminal_size((100, 0)).columns, 100)
    wrapper = textwrap.TextWrapper(width, _INDENT, _INDENT, break_on_hyphens=False)
    for row in rows:
        print(f"{row['verdict']:{len(_INDENT)}}{row['id']}")
        print(wrapper.fill(row["claim"]), wrapper.fill(row["evidence"]), "", sep="\n")
    tally = Counter(row["verdict"] for row in rows).most_common()
    print(f"{len(rows)} claims:", ", ".join(f"{count} {verdict}" for verdict, count in tally))
    return 0
