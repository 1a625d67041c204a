"""What the outputs know about the built-in suites beyond what a run's catalog says."""

from collections.abc import Sequence
from dataclasses import replace

from strdict_tools.results import Case, Run

SUITE_TITLES = {"string": "Strings", "dict": "Dicts", "intern": "Interners", "program": "Programs"}
SIZE_UNITS = {
    "string": "code points",
    "dict": "entries",
    "intern": "distinct strings",
    "program": "items",
}
ITEMS = {
    "string": "code point",
    "dict": "entry",
    "intern": "distinct string",
    "program": "item",
}

# The workloads that the answers are written from, in reading order.
MAIN_WORKLOADS = {
    "string": ("decode", "encode", "iterate", "slice", "index-sequential", "index-random"),
    "dict": ("build", "hit", "miss", "iterate", "churn"),
    "intern": ("intern-new", "intern-seen", "equal", "lookup"),
    "program": ("records", "attributes", "word-count", "load-code"),
}
# Workloads whose subject is a freshly made object, so that their bytes are the design's own.
_MEMORY_WORKLOADS = {
    "string": ("decode",),
    "dict": ("hit", "build"),
    "intern": ("intern-seen", "intern-new"),
}
# Workloads whose bytes are what stays behind, not a design's size.
LEFTOVERS = frozenset({"release", "iterate-deleted"})
# The data that a chart shows when it has room for one.
_TELLING_DATA = {
    "string": ("cyrillic", "cjk", "chat", "ascii-emoji", "ascii"),
    "dict": ("str", "int"),
    "intern": ("stdlib", "unique"),
}

ASCII_DATA = ("ascii", "stdlib")
NON_ASCII_DATA = ("ascii-emoji", "latin1", "cyrillic", "cjk", "emoji", "chat")
LONG_TEXT = 1000

WORST_CASE_NOTE = (
    "Random indexing of long non-ASCII text is UTF-8's worst case, and rare in real programs."
)


def is_worst_case(case: Case) -> bool:
    return (
        case.workload in ("index-random", "index-chase")
        and case.size >= LONG_TEXT
        and case.data not in ASCII_DATA
    )


def is_series(case: Case) -> bool:
    """Whether the workload is one step of a series, which would swamp a mean of workloads."""
    return case.workload.startswith(("sweep-", "index-rotate-"))


def is_variant(case: Case) -> bool:
    """Whether a mean of workloads would count the same work again."""
    return is_series(case) or case.workload in ("iterate-keys", "iterate-values")


def is_users(run: Run, data: str) -> bool:
    return data in run.data and not run.data[data].builtin


def loses_order(run: Run, suite: str, impl: str) -> bool:
    return not run.implementations[suite, impl].traits.get("keeps_order", True)


def memory_cases(cases: Sequence[Case]) -> list[Case]:
    """Those of one suite's cases that best tell a design's size."""
    for workload in _MEMORY_WORKLOADS.get(cases[0].suite, ()) if cases else ():
        if chosen := [case for case in cases if case.workload == workload]:
            return chosen
    return list(cases)


def data_by_interest(run: Run, cases: Sequence[Case]) -> list[str]:
    """The data of one suite's cases: the user's, then that with most sizes, then the telling."""

    def rank(data: str) -> tuple[bool, int, int]:
        telling = (*_TELLING_DATA.get(cases[0].suite, ()), data)
        sizes = {case.size for case in cases if case.data == data}
        return not is_users(run, data), -len(sizes), telling.index(data)

    return sorted(dict.fromkeys(case.data for case in cases), key=rank)


def nearest(cases: Sequence[Case], size: float) -> Case:
    return min(cases, key=lambda case: max(case.size / size, size / max(case.size, 1)))


def curves(cases: Sequence[Case]) -> list[list[Case]]:
    """The cases in groups that differ only in size."""
    groups: dict[Case, list[Case]] = {}
    for case in cases:
        groups.setdefault(replace(case, size=0), []).append(case)
    return list(groups.values())
