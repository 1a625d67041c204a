"""Where the programs are: built on demand in a checkout, or found beside an installed package."""

import fcntl
import functools
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from strdict_tools.errors import InputError, StrdictError

# The checkout, or PREFIX/share when installed.
ROOT = Path(__file__).resolve().parents[2]
_INSTALL_RECORD = Path(__file__).with_name("installed.json")
_IDLE_LINE = re.compile(r"ninja: no work to do|\[\d+/\d+\] Re-checking globbed")
_PROGRESS_LINE = re.compile(r"\[\d+/\d+\] ")


def is_installed() -> bool:
    return _INSTALL_RECORD.exists()


def setup_name() -> str:
    if is_installed():
        return "installed"
    is_conda = Path(sys.prefix, "conda-meta").is_dir()
    return os.environ.get("STRDICT_ENV") or ("pinned" if is_conda else "system")


def results_dir() -> Path:
    return Path.cwd() / "strdict-results" if is_installed() else ROOT / "results"


def cache_dir() -> Path:
    """For files that can be made again."""
    return results_dir() / ".cache" if is_installed() else _build_root() / "cache"


def build_dir() -> Path:
    """CMake's folder for the current set-up."""
    return _build_root() / setup_name()


def source_state() -> dict[str, Any]:
    """The commit, and whether files differ from it; "unknown" where git cannot say."""
    if is_installed():
        return dict(json.loads(_INSTALL_RECORD.read_text()))
    # Without this test, an unpacked archive would report the commit of a repository around it.
    commit = _git("rev-parse", "HEAD") if (ROOT / ".git").exists() else ""
    if not commit:
        return {"commit": "unknown", "dirty": False}
    return {"commit": commit, "dirty": bool(_git("status", "--porcelain", "--", ":!results"))}


def ensure_built(target: str = "strdict-bench") -> Path:
    """The path of a program, up to date."""
    return _provide(f"bin/{target}", target)


def library_dir() -> Path:
    """The folder of libstrdict_mimalloc.so and libstrdict_counting.so."""
    return _provide("lib/libstrdict_counting.so", "strdict_mimalloc", "strdict_counting").parent


def job_count() -> int:
    return int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or len(os.sched_getaffinity(0)))


@functools.cache
def build_targets(*targets: str) -> None:
    """Configures if need be, then builds. Other processes wait their turn."""
    folder = build_dir()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_suffix(".lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print("strdict: waiting for another build to finish", file=sys.stderr)
            fcntl.flock(lock, fcntl.LOCK_EX)
        _configure(folder, lock.fileno())
        jobs = str(job_count())
        _run_cmake(["--build", str(folder), "-j", jobs, "--target", *targets], lock.fileno())


def _build_root() -> Path:
    return Path(os.environ.get("STRDICT_BUILD_DIR") or ROOT / "build").absolute()


def _provide(file: str, *targets: str) -> Path:
    if not is_installed():
        build_targets(*targets)
        return build_dir() / file
    path = ROOT.parent / file
    if not path.exists():
        raise InputError(f"this installation has no {path}")
    return path


def _git(*words: str) -> str:
    if not shutil.which("git"):
        return ""
    command = ["git", "--no-optional-locks", "-C", str(ROOT), *words]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def _configure(folder: Path, lock: int) -> None:
    words = ["-S", str(ROOT), "--preset", setup_name(), "-B", str(folder)]
    words += [f"-DPython3_EXECUTABLE={sys.executable}"]
    words += [f"-DSTRDICT_ISA={os.environ.get('STRDICT_ISA') or 'native'}"]
    if setup_name() == "pinned":
        words += [f"-DCMAKE_PREFIX_PATH={sys.prefix}", f"-DCMAKE_CXX_COMPILER={sys.prefix}/bin/g++"]
    words += shlex.split(os.environ.get("STRDICT_CMAKE_ARGS", ""))
    # CMake reads these variables once and remembers options, so any change starts its cache afresh.
    settings = json.dumps([words, [os.environ.get(name) for name in ("CXX", "CXXFLAGS")]])
    stamp = folder / "configured.json"
    if stamp.exists() and stamp.read_text() == settings:
        return
    stamp.unlink(missing_ok=True)
    print(f"strdict: configuring the {setup_name()} build in {folder}", file=sys.stderr)
    _run_cmake([*words, "--fresh"], lock, quiet=True)
    stamp.write_text(settings)


def _run_cmake(words: list[str], lock: int, quiet: bool = False) -> None:
    """Passes output on to standard error; when quiet, only after a failure."""
    held: list[str] = []
    # CMake shares the lock, so a build that outlives a killed strdict still keeps others out.
    with subprocess.Popen(
        ["cmake", *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        pass_fds=[lock],
    ) as process:
        for line in process.stdout or ():
            if quiet:
                held.append(line)
            elif not _IDLE_LINE.match(line):
                _show(line)
    if sys.stderr.isatty():
        sys.stderr.write("\x1b[K")
    if process.returncode:
        sys.stderr.writelines(held)
        raise StrdictError("the build failed; the cause is above")


def _show(line: str) -> None:
    """In a terminal each line of progress replaces the last."""
    if sys.stderr.isatty():
        if _PROGRESS_LINE.match(line):
            line = line.rstrip()[: shutil.get_terminal_size().columns - 1] + "\r"
        line = "\x1b[K" + line
    print(line, end="", file=sys.stderr, flush=True)
