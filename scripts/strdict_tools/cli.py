"""The command line: picks a command, and turns its failures into messages and exit statuses."""

import argparse
import importlib
import signal
import sys

from strdict_tools.errors import InputError, StrdictError

COMMANDS = {
    "run": "build, check, measure, draw and print the answers",
    "test": "build and run every test",
    "list": "show implementations, workloads and built-in data",
    "report": "redraw the charts and report of a stored run",
    "cite": "print sentences to paste from a stored run",
    "compare": "show two runs side by side",
    "claims": "test widely repeated claims about CPython",
    "inspect": "show one string's, dict's or interned name's layout",
    "data": "show what strdict reads from a file or folder",
}


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="strdict", description="Measures designs for strings, dicts and interning."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    parsers = {
        name: commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        for name, summary in COMMANDS.items()
    }
    if not words or words[0] not in COMMANDS:
        parser.parse_args(words[:1])
    # Only the chosen command is imported: matplotlib and SciPy take most of a second.
    command = importlib.import_module(f"strdict_tools.commands.{words[0]}")
    command.add_arguments(parsers[words[0]])
    arguments = parsers[words[0]].parse_intermixed_args(words[1:])
    try:
        status: int = command.main(arguments)
        sys.stdout.flush()
        return status
    except StrdictError as error:
        print(f"strdict: {error}", file=sys.stderr)
        return error.exit_status
    except BrokenPipeError:
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        return 128 + signal.SIGPIPE
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        print(f"strdict: {place}{error.strerror or error}", file=sys.stderr)
        return InputError.exit_status
    except KeyboardInterrupt:
        print("strdict: interrupted", file=sys.stderr)
        return 128 + signal.SIGINT
