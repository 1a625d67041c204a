"""One colour and marker for each implementation, the same in every chart of a run."""

from collections.abc import Iterable

from strdict_tools.charts.spec import Style
from strdict_tools.findings.scorecard import TARGETS
from strdict_tools.results import Run

INK = "#1b1f24"
MUTED = "#59636e"
FAINT = "#e4e7eb"

# From Okabe and Ito's and Paul Tol's colour-blind-safe sets. No set keeps a dozen lines apart by
# colour alone, so each line also has its own marker and a label at its end.
COLOURS = (
    *("#24292f", "#009e73", "#0072b2", "#e69f00", "#56b4e9", "#332288", "#999933"),
    *("#44aa99", "#8c6d31", "#117733", "#882255", "#cc6677", "#aa4499", "#d55e00"),
)
MARKERS = "os^Dv<>pXhP*dH"
_UNRANKED = "#8c959f"

_KEYS = {
    "†": "keeps insertion order through an erase",
    "‡": "keeps it, but erases in linear time",
    "(anchor)": "has its own keys and hash, and is not ranked",
}


def style_of(run: Run, suite: str, name: str) -> Style:
    impl = run.implementations[suite, name]
    label = label_of(run, suite, name)
    if not impl.ranked:
        return Style(label, _UNRANKED, "x", dashed=True)
    # Places come from the catalog, absent peers included, so that filters do not move a colour.
    # Contenders take the warm colours, from the far end, and our main designs the first of them.
    contender = impl.role == "contender"
    kin = [
        each.name
        for each in run.implementations.values()
        if each.suite == suite and each.ranked and (each.role == "contender") == contender
    ]
    kin.sort(key=lambda each: all(target.design != each for target in TARGETS))
    place = (-1 - kin.index(name) if contender else kin.index(name)) % len(COLOURS)
    return Style(label, COLOURS[place], MARKERS[place], bold=contender)


def label_of(run: Run, suite: str, name: str) -> str:
    impl = run.implementations[suite, name]
    if suite == "dict" and impl.traits.get("keeps_order"):
        name += " †" if impl.traits.get("constant_erase", True) else " ‡"
    return f"{name} (anchor)" if impl.role == "anchor" else name


def key_for(labels: Iterable[str]) -> str:
    """What the marks on these labels mean."""
    text = " ".join(labels)
    return "   ".join(f"{mark} {meaning}." for mark, meaning in _KEYS.items() if mark in text)
