"""Claims about speed, decided by timing the models as `strdict run` does."""

import math
import tempfile
from collections.abc import Mapping
from pathlib import Path

from strdict_tools.claims.verdicts import Claim, listed, verdict_of
from strdict_tools.errors import StrdictError
from strdict_tools.findings.finding import pair
from strdict_tools.measuring import plan, session
from strdict_tools.results import Case, Run, load_run
from strdict_tools.stats import Estimate

# Both fit the cache, so that a design's steps show, and not the memory's latency.
_SHORT, _LONG = 1_000, 100_000
_UTF8 = ("utf8-scan", "utf8-pypy", "utf8-planes")
_TABLES = ("sparse-3.5", "compact-3.6")
_ITERATIONS = {"iterate-keys": "keys", "iterate-values": "values", "iterate": "items"}
# Constant time gives 1 and linear time 100; on a logarithmic scale this is halfway.
_LINEAR = math.sqrt(_LONG / _SHORT)


def measure() -> Run:
    sizes = (_SHORT, _LONG)
    cases = (
        *(plan.Case("string", "index-random", "cjk", n, ("pep393", *_UTF8)) for n in sizes),
        *(plan.Case("dict", name, "str", n, _TABLES) for name in _ITERATIONS for n in sizes),
        plan.Case("dict", "iterate-deleted", "str", _LONG, _TABLES),
        plan.Case("intern", "equal", "zipf", _SHORT, ("intern-off", "intern-cpython")),
    )
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "run")
        session.measure(plan.Request(cases=cases), out)
        return load_run(out)


def claims(run: Run) -> list[Claim]:
    return [
        _fixed_index(run),
        _utf8_index(run),
        _comparison(run),
        _iteration(run),
        _scanning(run),
    ]


def _time(run: Run, case: Case, impl: str) -> Estimate:
    cell = run.timed(case, impl)
    if cell is None:
        raise StrdictError(f"{impl} could not be timed on {case.workload}")
    return cell.time


def _ratio(run: Run, case: Case, impl: str, against: str) -> Estimate:
    found = pair(run, case, impl, against)
    if found is None:
        raise StrdictError(f"{impl} and {against} could not both be timed on {case.workload}")
    return found.ratio


def _shown(ratio: Estimate) -> str:
    return f"{ratio.value:.2f}x [{ratio.low:.2f}, {ratio.high:.2f}]"


def _judged(name: str, claim: str, results: list[bool], figure: str) -> Claim:
    return Claim(name, claim, verdict_of(results), f"Timed on the models: {figure}.")


def _grew(growth: Estimate) -> list[bool]:
    """Empty if the interval does not settle it."""
    return [] if growth.low <= _LINEAR <= growth.high else [growth.value > _LINEAR]


def _faster(ratio: Estimate) -> list[bool]:
    return [] if ratio.verdict == "unresolved" else [ratio.verdict == "faster"]


def _index_growth(run: Run, *impls: str) -> tuple[list[bool], str]:
    short, long = (Case("string", "index-random", "cjk", size) for size in (_SHORT, _LONG))
    growth = {impl: _time(run, long, impl).over(_time(run, short, impl)) for impl in impls}
    figure = f"from {_SHORT:,} to {_LONG:,} code points, a random read's time changes by "
    return [grew for each in growth.values() for grew in _grew(each)], figure + _each(growth)


def _each(ratios: Mapping[str, Estimate]) -> str:
    return listed(f"{_shown(ratio)} for {what}" for what, ratio in ratios.items())


def _fixed_index(run: Run) -> Claim:
    grew, figure = _index_growth(run, "pep393")
    claim = "A fixed-width string is indexed in constant time."
    return _judged("fixed-index-constant", claim, [not each for each in grew], figure)


def _utf8_index(run: Run) -> Claim:
    claim = "UTF-8 makes indexing take linear time."
    return _judged("utf8-index-linear", claim, *_index_growth(run, *_UTF8))


def _comparison(run: Run) -> Claim:
    ratio = _ratio(run, Case("intern", "equal", "zipf", _SHORT), "intern-cpython", "intern-off")
    figure = f"comparing interned names takes {_shown(ratio)} the time of plain ones"
    claim = "Interning makes comparison faster."
    return _judged("intern-faster-compare", claim, _faster(ratio), figure)


def _iteration(run: Run) -> Claim:
    ratios = {
        f"{size:,} {what}": _ratio(run, Case("dict", name, "str", size), *reversed(_TABLES))
        for size in (_SHORT, _LONG)
        for name, what in _ITERATIONS.items()
    }
    return _judged(
        "faster-iteration",
        "Keys, values and items are iterated faster on 3.6 than on 3.5.",
        [faster for ratio in ratios.values() for faster in _faster(ratio)],
        f"3.6's time over 3.5's is {_each(ratios)}",
    )


def _scanning(run: Run) -> Claim:
    emptied, full = (
        _time(run, Case("dict", name, "str", _LONG), "sparse-3.5")
        for name in ("iterate-deleted", "iterate")
    )
    growth = emptied.over(full)
    figure = (
        f"on 3.5, with 99% of {_LONG:,} keys deleted, each survivor takes {_shown(growth)} as long"
    )
    claim = "Iterating over an old dict visits every row, filled or not."
    return _judged("sparse-scans-all", claim, _grew(growth), figure)
