"""A run folder, read into memory. README.md describes the format."""

from strdict_tools.results.model import (
    Case,
    CaseResult,
    Cell,
    Claims,
    Implementation,
    Memory,
    Run,
    Workload,
)
from strdict_tools.results.reader import FORMAT_VERSION, load_run, read_manifest

__all__ = [
    "FORMAT_VERSION",
    "Case",
    "CaseResult",
    "Cell",
    "Claims",
    "Implementation",
    "Memory",
    "Run",
    "Workload",
    "load_run",
    "read_manifest",
]
