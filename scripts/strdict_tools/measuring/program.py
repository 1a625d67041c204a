"""Starts the measuring program for one job, under the right heap, and reads its messages."""

import hashlib
import json
import os
import signal
import subprocess
from pathlib import Path
from typing import Any

from strdict_tools import build
from strdict_tools.errors import InputError, StrdictError

Json = dict[str, Any]

PROTOCOL = 1
_PRELOADS = {
    "mimalloc": "libstrdict_mimalloc.so",
    "counting": "libstrdict_counting.so",
    "system": "",
}
_REFUSED = 2


class CrashError(StrdictError):
    """The program died or hung. `running` is the entry whose code it last entered, if any."""

    def __init__(self, message: str, running: str | None) -> None:
        super().__init__(message)
        self.running = running


class Program:
    def __init__(self, path: Path | None = None) -> None:
        self.path = path or build.ensure_built()
        if not (self.path.is_file() and os.access(self.path, os.X_OK)):
            raise InputError(f"{self.path} is not a program")
        # Held open, so that a rebuild in the middle of a run cannot mix two programs' results.
        self._file = self.path.open("rb")
        self.sha256 = hashlib.file_digest(self._file, "sha256").hexdigest()

    def catalog(self) -> Json:
        try:
            catalog = self.ask({"kind": "catalog"}, heap=None, seconds=20)
        except (StrdictError, OSError) as error:
            raise InputError(f"{self.path} is not a working measuring program: {error}") from None
        if catalog.get("protocol") != PROTOCOL:
            raise InputError(f"{self.path} was built with another release of strdict: rebuild it")
        return catalog

    def ask(self, job: Json, heap: str | None, seconds: float, files: tuple[int, ...] = ()) -> Json:
        try:
            done = subprocess.run(
                [self.path.name, "--strdict_job"],
                executable=f"/proc/self/fd/{self._file.fileno()}",
                pass_fds=(self._file.fileno(), *files),
                input=json.dumps(job).encode(),
                capture_output=True,
                env=_environment(heap),
                timeout=seconds,
                check=False,
            )
        except subprocess.TimeoutExpired as hang:
            running = _last_message(hang.stdout or b"", "running")
            raise CrashError(f"gave no answer in {seconds:.0f} s", running) from None

        result: Json | None = _last_message(done.stdout, "result")
        if done.returncode == 0 and result is not None:
            return result
        running = _last_message(done.stdout, "running")
        if done.returncode == -signal.SIGINT:
            raise KeyboardInterrupt
        if done.returncode < 0:
            raise CrashError(f"crashed: {signal.strsignal(-done.returncode)}", running)
        if done.returncode == _REFUSED and running is None:
            raise StrdictError(done.stderr.decode(errors="replace").strip())
        raise CrashError(f"exited with status {done.returncode} and no result", running)


def _environment(heap: str | None) -> dict[str, str]:
    # Google Benchmark would take settings from the environment.
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("BENCHMARK_") and name != "LD_PRELOAD"
    }
    if heap is not None:
        # LD_PRELOAD splits at spaces, so the folder goes on the search path instead.
        folders = [str(build.library_dir()), environment.get("LD_LIBRARY_PATH", "")]
        environment["LD_LIBRARY_PATH"] = os.pathsep.join(filter(None, folders))
        environment["LD_PRELOAD"] = _PRELOADS[heap]
    return environment


def _last_message(output: bytes, kind: str) -> Any:
    _, found, rest = output.rpartition(f"\nstrdict {kind} ".encode())
    line, is_whole, _ = rest.partition(b"\n")
    return json.loads(line) if found and is_whole else None
