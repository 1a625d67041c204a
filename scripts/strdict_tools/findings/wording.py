"""Numbers and findings in words, the same in the terminal, the charts and the report."""

import math
import re
from collections.abc import Iterable, Sequence

from strdict_tools.findings.finding import Finding
from strdict_tools.findings.subjects import SIZE_UNITS, is_worst_case
from strdict_tools.results import Case
from strdict_tools.stats import Estimate


def printable(text: str) -> str:
    """Spells out control characters, which would drive a terminal or break an SVG."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def number(value: float, digits: int = 3) -> str:
    """So many significant digits, without an exponent or padding zeros."""
    if value == 0 or math.isinf(value):
        return "∞" if value else "0"
    text = f"{value:,.{max(0, digits - 1 - math.floor(math.log10(abs(value))))}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def count(value: float) -> str:
    for suffix, scale in (("G", 1e9), ("M", 1e6), ("k", 1e3)):
        if value >= scale:
            return number(value / scale) + suffix
    return number(value)


def counted(amount: int, noun: str) -> str:
    return f"{amount:,} {noun}" + ("" if amount == 1 else "s")


def duration(ns: float) -> str:
    for unit, scale in (("s", 1e9), ("ms", 1e6), ("µs", 1e3)):
        if ns >= scale:
            return f"{number(ns / scale)} {unit}"
    return f"{number(ns)} ns"


def byte_size(size: float) -> str:
    for unit, scale in (("GiB", 2**30), ("MiB", 2**20), ("KiB", 2**10)):
        if size >= scale:
            return f"{number(size / scale)} {unit}"
    return f"{number(size)} B"


def factor(value: float) -> str:
    if 0.095 <= value < 99.95:
        return f"{value:.{2 if value < 9.995 else 1}f}"
    return number(value, 3 if value > 1 else 2)


def times(value: float) -> str:
    return f"{factor(value)}×"


def span(ratio: Estimate) -> str:
    return f"{factor(ratio.low)} to {factor(ratio.high)}" if ratio.bounded else "no interval"


def gain(ratio: Estimate) -> Estimate:
    """The ratio as a sentence states it: turned over where the verdict is "faster"."""
    return ratio.inverse() if ratio.verdict == "faster" else ratio


def change(ratio: Estimate) -> str:
    """The verdict, with a factor only where there is a winner."""
    if ratio.verdict in ("faster", "slower"):
        return f"{times(gain(ratio).value)} {ratio.verdict}"
    return "level" if ratio.verdict == "same" else "unresolved"


def change_with_interval(ratio: Estimate) -> str:
    unit = "" if ratio.verdict in ("faster", "slower") or not ratio.bounded else "× the time"
    return f"{change(ratio)} ({span(gain(ratio))}{unit})"


def claim(found: Finding) -> str:
    """The shortest true sentence, without its full stop."""
    link = {
        "faster": f"is {change(found.ratio)} than",
        "slower": f"is {change(found.ratio)} than",
        "same": "is level with",
        "unresolved": "could not be told apart from",
    }
    return f"{found.impl} {link[found.verdict]} {found.against}"


def sentence(found: Finding) -> str:
    """The finding with its interval and its memory, without a full stop."""
    ratio = found.ratio
    if found.verdict in ("faster", "slower"):
        detail = f"95% interval {span(gain(ratio))}"
    else:
        interval = f"95% interval {span(ratio)}" if ratio.bounded else "no interval"
        detail = f"{times(ratio.value)} the time, {interval}"
        detail = f"unresolved: {detail}" if found.verdict == "unresolved" else detail
    return f"{claim(found)} ({detail}){with_bytes(found.bytes_ratio)}"


def with_bytes(ratio: float | None) -> str:
    return f", with {times(ratio)} the bytes" if ratio else ""


def listed(words: Iterable[str], most: int = 0) -> str:
    """ "a, b and c", without repeats, and cut to `most` if that is given."""
    items = list(dict.fromkeys(words))
    if most and len(items) > most + 1:
        items = [*items[:most], f"{len(items) - most} more"]
    return " and ".join([", ".join(items[:-1]), items[-1]] if len(items) > 1 else items)


def sizes(cases: Sequence[Case]) -> str:
    """ "1k code points", "5 to 3M entries" or "its own sizes"."""
    if all(case.own_sizes for case in cases):
        return "its own sizes"
    low, high = min(case.size for case in cases), max(case.size for case in cases)
    amount = count(low) if low == high else f"{count(low)} to {count(high)}"
    return f"{amount} {SIZE_UNITS[cases[0].suite]}"


def workloads(cases: Sequence[Case]) -> str:
    names = listed((case.workload for case in cases), most=3)
    alone = len({case.workload for case in cases}) == 1
    return f"{names} (worst case)" if alone and any(map(is_worst_case, cases)) else names


def families(cases: Sequence[Case]) -> str:
    """The workloads, with each series as one name."""
    return listed((re.sub(r"^(sweep|index-rotate)-.*", r"\1-*", c.workload) for c in cases), most=4)


def inputs(cases: Sequence[Case]) -> str:
    return f"{listed((case.data for case in cases), most=4)} at {sizes(cases)}"


def place(cases: Sequence[Case]) -> str:
    """Where something was measured: "hit on int and str at 5 to 3M entries"."""
    return f"{workloads(cases)} on {inputs(cases)}"
