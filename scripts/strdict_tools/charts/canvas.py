"""The slide that every chart is drawn on: title, subtitle, footer, and the room between them.

Places are in inches from the top left. Text is measured and laid out here, because matplotlib's
layout engines draw a figure several times over.
"""

import itertools
import math
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.transforms import Affine2D

from strdict_tools.charts.fonts import drawable
from strdict_tools.charts.palette import FAINT, INK, MUTED
from strdict_tools.charts.spec import Chart, Style

WIDTH = 12.8
SLIDE_HEIGHT = 7.2
MARGIN = 0.45
DPI = 125
TEXT = 11.5
SMALL = 9.5
_TITLE = 17
_LEADING = 1.32
_LONGEST_LABEL = 4.6
_RULER: Any = RendererAgg(1, 1, DPI)  # type: ignore[no-untyped-call]


@cache
def text_width(text: str, size: float = TEXT, bold: bool = False) -> float:
    shown, families = drawable(text)
    font = FontProperties(family=families, size=size, weight="bold" if bold else "normal")
    return float(_RULER.get_text_width_height_descent(shown, font, ismath=False)[0]) / DPI


def line_height(size: float = TEXT) -> float:
    return size * _LEADING / 72


def shortened(text: str, room: float, size: float = TEXT, bold: bool = False) -> str:
    while len(text) > 1 and (width := text_width(text, size, bold)) > room:
        text = text[: min(len(text) - 2, int(len(text) * room / width))] + "…"
    return text


def label_width(styles: Sequence[Style]) -> float:
    return min(max(text_width(style.label, TEXT, style.bold) for style in styles), _LONGEST_LABEL)


class Canvas:
    def __init__(self, chart: Chart, footer: str, body_height: float | None = None) -> None:
        """Without `body_height`, the whole has a slide's proportions."""
        above = [
            *((line, _TITLE, True, INK) for line in _wrapped(chart.title, _TITLE, bold=True)),
            *((line, TEXT, False, MUTED) for line in _wrapped(chart.subtitle, TEXT)),
        ]
        below = [*_wrapped(chart.key, SMALL), *_wrapped(footer, SMALL)]
        self.top = 0.55 + sum(line_height(size) for _, size, _, _ in above)
        foot = 0.3 + len(below) * line_height(SMALL)
        self.bottom = self.top + (body_height or max(SLIDE_HEIGHT - self.top - foot, 4))
        self.height = self.bottom + foot
        self.figure = Figure(figsize=(WIDTH, self.height), dpi=DPI, facecolor="white")
        FigureCanvasAgg(self.figure)
        flip = Affine2D().scale(1, -1).translate(0, self.height)
        self.inches = flip + self.figure.dpi_scale_trans

        y = 0.3
        for line, size, bold, colour in above:
            y += line_height(size)
            self.text(MARGIN, y - line_height(size) / 2, line, size, bold, colour)
            y += 0.04 * bold
        for index, line in enumerate(below):
            y = self.bottom + 0.18 + index * line_height(SMALL)
            self.text(MARGIN, y, line, SMALL, colour=MUTED)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float = TEXT,
        bold: bool = False,
        colour: str = INK,
        **placement: Any,
    ) -> None:
        shown, families = drawable(text)
        placement.setdefault("va", "center_baseline")
        self.figure.text(
            x,
            y,
            shown,
            transform=self.inches,
            fontsize=size,
            fontweight="bold" if bold else "normal",
            fontfamily=families,
            color=colour,
            parse_math=False,
            **placement,
        )

    def label(self, x: float, y: float, style: Style, **placement: Any) -> None:
        text = shortened(style.label, _LONGEST_LABEL, TEXT, style.bold)
        self.text(x, y, text, TEXT, style.bold, **placement)

    def axes(self, left: float, top: float, right: float, bottom: float) -> Axes:
        """Bare axes whose own coordinates are the page's inches, for lines and shapes."""
        box = (left / WIDTH, 1 - bottom / self.height, (right - left) / WIDTH)
        axes = self.figure.add_axes((*box, (bottom - top) / self.height))
        axes.set_xlim(left, right)
        axes.set_ylim(bottom, top)
        axes.set_axis_off()
        return axes


class LogScale:
    """Maps values to places on the page, with some room around the extremes."""

    def __init__(self, values: Sequence[float], start: float, end: float, pad: float) -> None:
        low, high = math.log(min(values)), math.log(max(values))
        room = max((high - low) * pad, 0.08)
        self._low, self._high, self.start, self.end = low - room, high + room, start, end

    def __call__(self, value: float) -> float:
        """Values beyond the ends, such as those of a very wide interval, go to the ends."""
        log = min(max(math.log(value) if value > 0 else -math.inf, self._low), self._high)
        return self.start + (self.end - self.start) * (log - self._low) / (self._high - self._low)

    def ticks(self, apart: float) -> list[float]:
        """The finest round values that stay `apart` inches from each other."""
        low, high = math.exp(self._low), math.exp(self._high)
        decades = range(math.floor(math.log10(low)), math.ceil(math.log10(high)) + 1)
        fine = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9)
        ladders = [(fine, 1), ((1, 1.5, 2, 3, 5, 7), 1), ((1, 2, 5), 1), ((1, 3), 1)]
        for steps, stride in [*ladders, ((1,), 1), ((1,), 2), ((1,), 3)]:
            ticks = [step * 10.0**d for d in decades if d % stride == 0 for step in steps]
            ticks = [tick for tick in ticks if low <= tick <= high]
            places = [self(tick) for tick in ticks]
            if all(abs(b - a) >= apart for a, b in itertools.pairwise(places)):
                break
        return ticks or [float(f"{math.sqrt(low * high):.2g}")]


def draw_x_axis(
    canvas: Canvas, axes: Axes, scale: LogScale, words: Callable[[float], str], label: str
) -> None:
    bottom, top = axes.get_ylim()
    ticks = scale.ticks(apart=0.62)
    axes.vlines([scale(tick) for tick in ticks], top, bottom, colors=FAINT, lw=0.9, zorder=0)
    for tick in ticks:
        canvas.text(scale(tick), bottom + 0.17, words(tick), colour=MUTED, ha="center")
    canvas.text((scale.start + scale.end) / 2, bottom + 0.46, label, ha="center")


def draw_y_axis(
    canvas: Canvas, axes: Axes, scale: LogScale, words: Callable[[float], str], label: str
) -> None:
    left, right = axes.get_xlim()
    ticks = scale.ticks(apart=0.3)
    axes.hlines([scale(tick) for tick in ticks], left, right, colors=FAINT, lw=0.9, zorder=0)
    for tick in ticks:
        canvas.text(left - 0.08, scale(tick), words(tick), colour=MUTED, ha="right")
    middle = (scale.start + scale.end) / 2
    canvas.text(MARGIN + 0.08, middle, label, ha="center", va="center", rotation=90)


def _wrapped(text: str, size: float, bold: bool = False) -> list[str]:
    room = WIDTH - 2 * MARGIN
    if text_width(text, size, bold) <= room:
        return [text] if text else []
    lines: list[str] = []
    for word in text.split(" "):
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, room, size, bold))
    return lines
