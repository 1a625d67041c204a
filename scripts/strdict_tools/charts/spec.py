"""What a chart shows, as plain values. Importing this does not import matplotlib."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from strdict_tools.stats import Estimate


@dataclass(frozen=True)
class Style:
    label: str
    colour: str
    marker: str = "o"
    dashed: bool = False
    bold: bool = False


@dataclass(frozen=True)
class Series:
    style: Style
    xs: Sequence[float]
    ys: Sequence[Estimate]


@dataclass(frozen=True)
class Curves:
    series: Sequence[Series]
    x_label: str
    y_label: str
    marks: Mapping[str, float] = field(default_factory=dict)  # Labelled places on the x axis.
    steps: bool = False


@dataclass(frozen=True)
class Bar:
    style: Style
    ratio: Estimate
    notes: Sequence[str]
    group: str = ""
    ticks: Sequence[float | None] = ()  # A floor and a goal.


@dataclass(frozen=True)
class Ratios:
    bars: Sequence[Bar]
    x_label: str
    note_headings: Sequence[str]
    ends: tuple[str, str] = ("faster", "slower")


@dataclass(frozen=True)
class Stacks:
    rows: Sequence[tuple[Style, Mapping[str, float]]]
    x_label: str


@dataclass(frozen=True)
class HeatMap:
    rows: Sequence[Style]
    columns: Sequence[str]
    cells: Sequence[Sequence[Estimate | None]]


@dataclass(frozen=True)
class Point:
    style: Style
    bytes_ratio: float
    ratio: Estimate
    on_frontier: bool


@dataclass(frozen=True)
class Frontier:
    points: Sequence[Point]
    x_label: str
    y_label: str


@dataclass(frozen=True)
class Chart:
    name: str  # Of its files, without the extension.
    title: str
    subtitle: str
    body: Curves | Ratios | Stacks | HeatMap | Frontier
    key: str = ""  # Explains marks on the labels.
