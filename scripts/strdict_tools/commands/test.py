"""`strdict test`: builds everything, then runs the C++ tests and the Python tests."""

import argparse
import subprocess
import sys

from strdict_tools import build
from strdict_tools.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--only", choices=["c++", "python"], help="run one language's tests")
    parser.add_argument(
        "--set-up-only", action="store_true", help="provide the tools and libraries, then stop"
    )


def main(arguments: argparse.Namespace) -> int:
    if build.is_installed():
        raise InputError("the tests are not installed; run scripts/strdict test in a checkout")
    if arguments.set_up_only:  # The launcher has done it by now.
        return 0
    build.build_targets("all")
    ctest = ["ctest", "--test-dir", str(build.build_dir()), "--parallel", str(build.job_count())]
    runners = {
        "c++": [*ctest, "--output-on-failure", "--no-tests=error"],
        "python": [sys.executable, "-m", "pytest", "--quiet", "-rfEs"],
    }
    statuses = [
        subprocess.run(command, cwd=build.ROOT / "scripts", check=False).returncode
        for language, command in runners.items()
        if arguments.only in (None, language)
    ]
    return int(any(statuses))
