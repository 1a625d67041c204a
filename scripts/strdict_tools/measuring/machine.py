"""What the manifest says about the machine, and how busy others keep it. Names no host or user."""

import os
import platform
import re
import time
from dataclasses import dataclass
from pathlib import Path

from strdict_tools.measuring.program import Json


def describe() -> Json:
    model = re.search(r"^model name\s*: (.*)", _read("/proc/cpuinfo"), re.MULTILINE)
    huge_pages = re.search(r"\[(\w+)\]", _read("/sys/kernel/mm/transparent_hugepage/enabled"))
    return {
        "cpu": model[1] if model else platform.machine(),
        "cpu_model": "/".join(_cpuinfo_numbers("cpu family", "model", "stepping")),
        "cores": len(os.sched_getaffinity(0)),
        "memory_bytes": memory_bytes(),
        "kernel": platform.release().partition("-")[0],
        "huge_pages": huge_pages[1] if huge_pages else "unknown",
        "caches": [
            {
                "level": int(_read(folder / "level")),
                "type": _read(folder / "type"),
                "bytes": 1024 * int(_read(folder / "size").removesuffix("K") or 0),
            }
            for folder in sorted(Path("/sys/devices/system/cpu/cpu0/cache").glob("index*"))
        ],
    }


def memory_bytes() -> int:
    """The machine's memory, or a container's share of it."""
    physical = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    limit = _read("/sys/fs/cgroup/memory.max")
    return min(physical, int(limit)) if limit.isdigit() else physical


@dataclass(frozen=True)
class Usage:
    """Clocks at one moment, in seconds."""

    wall: float
    everyone: float
    ours: float

    @classmethod
    def now(cls) -> "Usage":
        cores = {f"cpu{number}" for number in os.sched_getaffinity(0)}
        rows = [line.split() for line in _read("/proc/stat").splitlines()]
        # User, nice and system time, and time that the hypervisor gave to other guests.
        ticks = sum(int(row[i]) for row in rows if row[0] in cores for i in (1, 2, 3, 8))
        return cls(time.monotonic(), ticks / os.sysconf("SC_CLK_TCK"), sum(os.times()[:4]))

    def others_share_since(self, start: "Usage") -> float:
        # Each of the clocks may be a tick or two behind.
        slack = 4 / os.sysconf("SC_CLK_TCK")
        others = (self.everyone - start.everyone) - (self.ours - start.ours) - slack
        return max(0.0, others) / (self.wall - start.wall)


def _cpuinfo_numbers(*fields: str) -> list[str]:
    text = _read("/proc/cpuinfo")
    found = (re.search(rf"^{field}\s*: (\d+)", text, re.MULTILINE) for field in fields)
    return [match[1] for match in found if match]


def _read(path: str | Path) -> str:
    return Path(path).read_text().strip() if Path(path).exists() else ""
