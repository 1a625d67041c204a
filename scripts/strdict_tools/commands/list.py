"""`strdict list`: the measuring program's catalog."""

import argparse
import json
from pathlib import Path

from strdict_tools.measuring.program import Json, Program

_KINDS = ("implementations", "workloads", "data")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--binary", type=Path, metavar="PATH", help="a measuring program of yours")


def main(arguments: argparse.Namespace) -> int:
    catalog = Program(arguments.binary).catalog()
    if arguments.json:
        print(json.dumps({kind: catalog[kind] for kind in _KINDS}, indent=1))
        return 0
    for suite in catalog["suites"]:
        print(f"{suite['name']} (size counts {suite['size_counts']})")
        for kind in _KINDS:
            items = [item for item in catalog[kind] if item["suite"] == suite["name"]]
            width = max((len(item["name"]) for item in items), default=0)
            print(f"  {kind}")
            for item in items:
                print(f"    {item['name']:{width}}  {_description(item)}")
        print()
    return 0


def _description(item: Json) -> str:
    if "role" not in item:
        return str(item["summary"])
    notes = ["absent from this build"] if not item["available"] else []
    notes += ["keeps order"] if item["traits"].get("keeps_order") else []
    return f"{item['role']:9}  {item['summary']}" + "".join(f" ({note})" for note in notes)
