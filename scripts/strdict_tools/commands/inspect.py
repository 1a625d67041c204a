"""`strdict inspect`: one object's layout in an exact model of CPython."""

import argparse
import json
import sys
from typing import Any

from strdict_tools.errors import InputError
from strdict_tools.inspecting import cases, operands
from strdict_tools.inspecting.model import VERSIONS, Model
from strdict_tools.inspecting.show_dict import show_dict
from strdict_tools.inspecting.show_intern import show_intern
from strdict_tools.inspecting.show_string import show_string

_EXAMPLES = """examples:
  strdict inspect string 'z中'
  strdict inspect dict name=kingname age=26 salary=999999 --python 3.5
  strdict inspect dict a=1 b=2 c=3 del:b --hash a=5 --hash c=13 --python 3.6
  strdict inspect intern "a + '456'" --var a=123
  echo '{"text": "name"}' | strdict inspect string --json --hash-seed 1"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXAMPLES
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("kind", choices=cases.KINDS)
    parser.add_argument(
        "words",
        nargs="*",
        default=[],
        metavar="WHAT",
        help="a text; a dict's steps (KEY=VALUE, del:KEY, popitem, clear); or an expression",
    )
    parser.add_argument("--python", choices=VERSIONS, default=VERSIONS[-1], help="default: 3.14")
    parser.add_argument(
        "--hash-seed", type=int, default=0, metavar="N", help="as PYTHONHASHSEED; default: 0"
    )
    parser.add_argument(
        "--hash", action="append", default=[], metavar="KEY=N", help="give a dict key its hash"
    )
    parser.add_argument(
        "--var", action="append", default=[], metavar="NAME=TEXT", help="give a variable its text"
    )
    parser.add_argument(
        "--json",
        action="store_true",
        help="answer in JSON; without WHAT, answer each line of standard input",
    )


def main(arguments: argparse.Namespace) -> int:
    if not 0 <= arguments.hash_seed < 2**32:
        raise InputError(f"--hash-seed must be from 0 to {2**32 - 1}")
    for option, kind in (("hash", "dict"), ("var", "intern")):
        if getattr(arguments, option) and (arguments.kind != kind or not arguments.words):
            raise InputError(f"--{option} goes with `inspect {kind} WHAT`")
    case = None if arguments.json and not arguments.words else _case_of(arguments)
    with Model(arguments.python, arguments.hash_seed) as model:
        if case is None:
            for found in cases.answer_lines(model, arguments.kind, sys.stdin.buffer):
                print(json.dumps(found, sort_keys=True), flush=True)
        elif arguments.json:
            print(json.dumps(cases.answer(model, arguments.kind, case), sort_keys=True))
        else:
            print("\n".join(_drawing(model, arguments.kind, case)))
    return 0


def _case_of(arguments: argparse.Namespace) -> dict[str, Any]:
    if arguments.kind == "string":
        return {"text": operands.only_operand(arguments.words, "text")}
    if arguments.kind == "dict":
        return operands.dict_case(arguments.words, arguments.hash)
    expression = operands.only_operand(arguments.words, "expression")
    return {"expr": expression, "vars": operands.pairs(arguments.var, "--var")}


def _drawing(model: Model, kind: str, case: dict[str, Any]) -> list[str]:
    if kind == "string":
        return show_string(model, case["text"])
    if kind == "dict":
        return show_dict(model, cases.ask_dict(model, case, layout=True), case["values"])
    return show_intern(model, cases.ask_intern(model, case))
