"""The one comparison behind every sentence, table row and chart mark."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from strdict_tools import stats
from strdict_tools.findings.subjects import LEFTOVERS
from strdict_tools.results import Case, Cell, Run
from strdict_tools.stats import Estimate, Verdict

BEST_RIVAL = "the best rival of each cell"
# Per item. What is left after a release can be next to nothing, and a ratio to that is no figure.
_NO_BYTES = 0.05


@dataclass(frozen=True)
class Finding:
    """`impl` against another implementation, in one case or as a geometric mean over several."""

    impl: str
    against: str
    cases: tuple[Case, ...]
    ratio: Estimate  # Of times: below 1, `impl` is faster.
    bytes_ratio: float | None
    parts: tuple["Finding", ...] = ()  # What a geometric mean was taken over.

    @property
    def verdict(self) -> Verdict:
        return self.ratio.verdict

    @property
    def suite(self) -> str:
        return self.cases[0].suite


def pair(run: Run, case: Case, impl: str, against: str) -> Finding | None:
    """One cell against another of its case, process by process. None unless both were timed."""
    ours, theirs = run.timed(case, impl), run.timed(case, against)
    if not ours or not theirs:
        return None
    ratio = Estimate(0) if impl == against else paired_ratio(ours, theirs)
    if ratio is None:
        return None
    our_bytes, their_bytes = ours.bytes_per_item or 0, theirs.bytes_per_item or 0
    bytes_ratio = our_bytes / their_bytes if min(our_bytes, their_bytes) > _NO_BYTES else None
    return Finding(impl, against, (case,), ratio, bytes_ratio)


def paired_ratio(ours: Cell, theirs: Cell) -> Estimate | None:
    logs = [
        level - theirs.log_levels[process]
        for process, level in ours.log_levels.items()
        if process in theirs.log_levels
    ]
    return stats.from_logs(logs) if logs else None


def pairs(run: Run, cases: Iterable[Case], impl: str, against: str) -> list[Finding]:
    return [found for case in cases if (found := pair(run, case, impl, against))]


def against_best(
    run: Run, cases: Iterable[Case], impl: str, rivals: Sequence[str]
) -> list[Finding]:
    """In each case, `impl` against whichever rival was fastest there."""
    contests = ([f for rival in rivals if (f := pair(run, case, impl, rival))] for case in cases)
    return [max(contest, key=lambda f: f.ratio.log) for contest in contests if contest]


def mean(findings: Sequence[Finding]) -> Finding:
    """The geometric mean of one implementation's findings, which must be of different cases."""
    if len(findings) == 1:
        return findings[0]
    rivals = {found.against for found in findings}
    sizes = [found.bytes_ratio for found in findings if found.bytes_ratio]
    return Finding(
        impl=findings[0].impl,
        against=rivals.pop() if len(rivals) == 1 else BEST_RIVAL,
        cases=tuple(case for found in findings for case in found.cases),
        ratio=stats.pooled([found.ratio for found in findings]),
        bytes_ratio=stats.geometric_mean(sizes) if sizes else None,
        parts=tuple(findings),
    )


def means_by(findings: Iterable[Finding], field: str) -> dict[str, Finding]:
    """One mean for each value of a field of `Case`, such as "workload"."""
    groups: dict[str, list[Finding]] = {}
    for found in findings:
        groups.setdefault(getattr(found.cases[0], field), []).append(found)
    return {key: mean(group) for key, group in groups.items()}


def overall(findings: Iterable[Finding]) -> Finding:
    """The mean in which each workload counts once, however many sizes it was measured at."""
    means = means_by(findings, "workload")
    if len(means) > 1:
        means |= {name: replace(means[name], bytes_ratio=None) for name in LEFTOVERS & means.keys()}
    return mean(list(means.values()))


def anchor(*names: object) -> str:
    """A name for a link or a file. It depends on `names` alone, so it holds from run to run."""
    text = "-".join(map(str, names)).replace("+", "_")
    plain = re.sub(r"[^a-z0-9._]+", "-", text.lower()).strip("-.")[:120]
    return plain if plain == text else f"{plain}-{digest(text)}"


def digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:8]


def cell_anchor(case: Case, impl: str) -> str:
    size = "own" if case.own_sizes else case.size
    return anchor(case.suite, case.workload, case.data, size, impl)
