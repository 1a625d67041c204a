"""The targets set for strdict's own designs, and how a run's figures stand against them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from strdict_tools import stats
from strdict_tools.findings import subjects, wording
from strdict_tools.findings.finding import Finding, against_best, means_by, overall
from strdict_tools.results import Case, Run

LEVEL = 1 - stats.LEVEL
ORDER_KEEPING = ("each order-keeping rival",)
# Grids avoid round sizes, so the nearest size within this factor stands for a named one.
_SIZE_TOLERANCE = 1.5
_SHORT_TEXT = 32

Measure = Literal["speed", "worst text", "worst cell", "bytes ratio", "bytes", "index bytes"]


@dataclass(frozen=True)
class Target:
    suite: str
    design: str
    rivals: tuple[str, ...]
    label: str = ""
    workloads: tuple[str, ...] = ()
    floor: float | None = None
    goal: float = 1
    data: tuple[str, ...] = ()
    within: tuple[float, float] = (0, float("inf"))
    sizes: tuple[int, ...] = ()
    measure: Measure = "speed"

    @property
    def is_speed(self) -> bool:
        return "bytes" not in self.measure


@dataclass(frozen=True)
class Score:
    target: Target
    value: float
    speed_up: stats.Estimate | None
    cases: tuple[Case, ...]
    rivals: tuple[str, ...]
    detail: str  # The worst text or cell.
    lacks: tuple[str, ...]  # What the target names and the run did not measure.

    @property
    def status(self) -> str:
        if self._reaches(self.target.goal):
            return "goal met"
        if self.target.floor is None:
            return "short of goal"
        return "floor met" if self._reaches(self.target.floor) else "below floor"

    @property
    def is_close(self) -> bool:
        """Whether the interval reaches across the floor or the goal."""
        bars, ratio = (self.target.floor, self.target.goal), self.speed_up
        return any(bar and ratio and ratio.low < bar < ratio.high for bar in bars)

    def _reaches(self, bar: float) -> bool:
        return self.value >= bar if self.target.is_speed else self.value <= bar

    def rival_words(self) -> str:
        if self.target.rivals == ORDER_KEEPING:
            return "the best order-keeping rival"
        return "the best of " * (len(self.rivals) > 1) + wording.listed(self.rivals)

    def figure(self, value: float | None) -> str:
        if value is None:
            return "none"
        if self.target.measure in ("bytes", "index bytes"):
            return f"{wording.number(value)} B"
        return wording.times(value)


def scores(run: Run) -> list[Score]:
    return [score for target in TARGETS if (score := _score(run, target))]


def tally(some: Sequence[Score]) -> str:
    statuses = [score.status for score in some]
    order = ("goal met", "floor met", "short of goal", "below floor")
    words = ", ".join(f"{statuses.count(each)} {each}" for each in order if each in statuses)
    partial = sum(bool(score.lacks) for score in some)
    return words + f"; {partial} of these lack some of their cells or rivals" * bool(partial)


def _string_targets() -> Iterator[Target]:
    foreign, long = subjects.NON_ASCII_DATA, (subjects.LONG_TEXT, float("inf"))
    planes = Target("string", "utf8-planes", ("utf8-pypy", "utf8-crumbs"), data=foreign)
    reads = replace(planes, workloads=("index-random",), within=(1e3, 1e5))
    yield replace(reads, label="index-random, non-ASCII, 1k to 100k", floor=2, goal=3)
    yield replace(reads, label="the same, worst text", goal=2, measure="worst text")
    others = [replace(planes, label=w, workloads=(w,)) for w in ("index-chase", "iterate", "slice")]
    others.append(replace(reads, label="index-random at 30M", within=long, sizes=(30_000_000,)))
    for each in others:
        yield replace(each, label=f"{each.label}, non-ASCII", floor=LEVEL, goal=1.4)
        yield replace(each, label="the same, worst text", goal=LEVEL, measure="worst text")
        yield replace(each, label=f"{each.label}, ASCII", data=("ascii",), floor=LEVEL, goal=LEVEL)
    decode = replace(planes, label="decode, non-ASCII, from 1k", workloads=("decode",), within=long)
    yield replace(decode, rivals=("pep393",), floor=4, goal=6)
    yield replace(decode, rivals=("pep393-simd",), goal=2)
    index = replace(reads, rivals=(), measure="index bytes", within=long, goal=0)
    yield replace(index, label="most index bytes per code point, from 1k", floor=0.32, goal=0.2)
    yield replace(index, label="the same, ASCII", data=("ascii",))
    yield replace(index, label="the same, short strings", within=(0, _SHORT_TEXT))
    blocked = Target("string", "blocked", ("pep393",), "index-random", ("index-random",))
    yield replace(blocked, floor=1 / 1.7, goal=1 / 1.3)
    size = replace(blocked, rivals=(), measure="bytes", data=("ascii-emoji",), within=long)
    yield replace(size, label="bytes per code point, ascii-emoji, from 1k", floor=1.1, goal=1.1)


def _dict_targets() -> Iterator[Target]:
    tagged = Target("dict", "tagged", ORDER_KEEPING, data=("int", "str"))
    sizes = (5, 40, 1000, 100_000, 3_000_000)
    core = replace(tagged, workloads=("build", "hit", "miss", "churn"), sizes=sizes)
    yield replace(core, label="build, hit, miss, churn at 5 to 3M", floor=1.5, goal=2)
    yield replace(core, label="the same, worst cell", floor=LEVEL, goal=1.3, measure="worst cell")
    for name in ("iterate", "copy", "hit-equal", "queue"):
        keys = ("str",) if name == "hit-equal" else tagged.data  # Equal integers are identical.
        yield replace(tagged, label=name, workloads=(name,), data=keys, floor=0.8, goal=LEVEL)
    for name, goal in (("hit-batch", 3), ("build-bulk", 4)):
        large = replace(tagged, label=f"{name} at 3M", workloads=(name,), sizes=sizes[-1:])
        yield replace(large, floor=2, goal=goal)
    hit = replace(tagged, rivals=("absl-flat", "boost-flat"), workloads=("hit",))
    yield replace(hit, label="hit, up to 100k", within=(0, 1e5), floor=0.9, goal=1.1)
    size = replace(hit, rivals=(), measure="bytes", within=(40, float("inf")))
    yield replace(size, label="mean bytes per entry, from 40", floor=32, goal=26)


def _intern_targets() -> Iterator[Target]:
    real = Target("intern", "symbols", ("intern-absl", "intern-boost"), data=("stdlib",))
    for name, goal in (("intern-new", 2.5), ("intern-seen", 3)):
        each = replace(real, label=f"{name}, real identifiers", workloads=(name,))
        yield replace(each, floor=1.8, goal=goal)
        many = replace(each, label=f"{name}, 2M distinct", data=("unique",), sizes=(2_000_000,))
        yield replace(many, floor=1.5, goal=2)
    batch = replace(real, label="intern-batch", workloads=("intern-batch",), data=())
    yield replace(batch, floor=2.5, goal=4)
    size = replace(batch, label="bytes per distinct string", workloads=("intern-seen",))
    yield replace(size, floor=0.6, goal=0.5, measure="bytes ratio")


def _program_targets() -> Iterator[Target]:
    stack = Target(
        "program",
        "utf8-planes+tagged+symbols",
        ("pep393+compact-3.14+intern-cpython",),
        workloads=subjects.MAIN_WORKLOADS["program"],
    )
    yield replace(stack, label="every program, time", goal=3)
    yield replace(stack, label="every program, bytes", goal=0.5, measure="bytes ratio")


TARGETS = (*_string_targets(), *_dict_targets(), *_intern_targets(), *_program_targets())


def _score(run: Run, target: Target) -> Score | None:
    cases = _cases(run, target)
    wanted = _rivals(run, target)
    rivals = tuple(name for name in wanted if any(run.timed(case, name) for case in cases))
    speed_up, detail = None, ""
    if target.is_speed:
        contests = against_best(run, cases, target.design, rivals)
        if not contests:
            return None
        cases = [found.cases[0] for found in contests]
        found, detail = _deciding(target.measure, contests)
        speed_up = found.ratio.inverse()
        value = speed_up.value
    else:
        sizes = {case: _bytes(run, target, case, rivals) for case in cases}
        figures = [size for size in sizes.values() if size is not None]
        if not figures:
            return None
        if target.measure == "bytes ratio":
            value = stats.geometric_mean(figures)
        else:
            value = max(figures) if target.measure == "index bytes" else sum(figures) / len(figures)
    lacks = [
        *(name for name in wanted if name not in rivals),
        *(name for name in target.workloads if all(case.workload != name for case in cases)),
        *(name for name in target.data if all(case.data != name for case in cases)),
        *(f"size {wording.count(size)}" for size in target.sizes if not _at(cases, size)),
    ]
    return Score(target, value, speed_up, tuple(cases), rivals, detail, tuple(lacks))


def _cases(run: Run, target: Target) -> list[Case]:
    low, high = target.within
    cases = [
        case
        for case in run.cases(target.suite, target.workloads, target.data)
        if run.timed(case, target.design)
        and not subjects.is_users(run, case.data)
        and low / 1.1 <= case.size <= high * 1.1
    ]
    return [case for size in target.sizes for case in _at(cases, size)] if target.sizes else cases


def _at(cases: Sequence[Case], size: int) -> list[Case]:
    near = [c for c in cases if size / _SIZE_TOLERANCE <= c.size <= size * _SIZE_TOLERANCE]
    return [subjects.nearest(curve, size) for curve in subjects.curves(near)]


def _rivals(run: Run, target: Target) -> Sequence[str]:
    if target.rivals != ORDER_KEEPING:
        return target.rivals
    return [
        impl.name
        for impl in run.implementations.values()
        if impl.suite == target.suite
        and impl.role in ("model", "peer")
        and impl.traits.get("keeps_order")
    ]


def _deciding(measure: Measure, contests: Sequence[Finding]) -> tuple[Finding, str]:
    if measure == "worst text":
        data, found = max(means_by(contests, "data").items(), key=lambda item: item[1].ratio.log)
        return found, data
    if measure == "worst cell":
        found = max(contests, key=lambda found: found.ratio.log)
        return found, f"{wording.place(found.cases)}, against {found.against}"
    return overall(contests), ""


def _bytes(run: Run, target: Target, case: Case, rivals: Sequence[str]) -> float | None:
    memory = run.results[case].cells[target.design].memory
    if not memory:
        return None
    if target.measure == "index bytes":
        return memory.per_item(memory.parts["index"]) if "index" in memory.parts else None
    ours = memory.per_item(memory.live)
    if target.measure == "bytes":
        return ours
    cells = (run.timed(case, name) for name in rivals)
    theirs = [cell.bytes_per_item for cell in cells if cell and cell.bytes_per_item]
    return ours / min(theirs) if ours and theirs else None
