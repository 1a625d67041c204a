"""Draws charts as SVG and PNG, the same bytes each time."""

import io
import multiprocessing
import os
import signal
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import repeat
from typing import Any

from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from strdict_tools.charts import spec
from strdict_tools.charts.bars import draw_ratios, draw_stacks
from strdict_tools.charts.curves import draw_curves
from strdict_tools.charts.fonts import MAIN_FONT
from strdict_tools.charts.frontier import draw_frontier
from strdict_tools.charts.heatmap import draw_heat_map

_SETTINGS: dict[str, Any] = {
    "font.sans-serif": [MAIN_FONT, "Helvetica", "Arial"],  # A viewer's stand-ins are narrower.
    "svg.fonttype": "none",  # Text stays text, to search and to edit.
    "svg.hashsalt": "strdict",  # Ids are random otherwise.
    "text.hinting": "no_hinting",  # Hinted text is not as wide in the PNG as in the SVG.
}
_MOST_WORKERS = 8


@dataclass(frozen=True)
class Picture:
    svg: bytes
    png: bytes


def render_all(charts: Sequence[spec.Chart], footer: str) -> list[Picture]:
    workers = min(len(os.sched_getaffinity(0)), len(charts) // 2, _MOST_WORKERS)
    if workers < 2:
        return [render(chart, footer) for chart in charts]
    # Forked workers start with matplotlib imported. Ctrl-C is the parent's to report.
    with ProcessPoolExecutor(
        workers,
        multiprocessing.get_context("fork"),
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
    ) as pool:
        return list(pool.map(render, charts, repeat(footer)))


def render(chart: spec.Chart, footer: str) -> Picture:
    with house_style():
        figure = draw(chart, footer)
        svg, png = io.BytesIO(), io.BytesIO()
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    # A palette makes the file a third of the size, with no loss that shows.
    image = Image.frombytes("RGBA", size, pixels).convert("RGB")
    image.quantize(method=Image.Quantize.MEDIANCUT).save(png, format="png")
    return Picture(svg.getvalue(), png.getvalue())


def house_style() -> Any:
    """A context in which the user's own matplotlibrc has no say."""
    return style.context(_SETTINGS, after_reset=True)


def draw(chart: spec.Chart, footer: str) -> Figure:
    match chart.body:
        case spec.Curves():
            return draw_curves(chart, chart.body, footer).figure
        case spec.Ratios():
            return draw_ratios(chart, chart.body, footer).figure
        case spec.Stacks():
            return draw_stacks(chart, chart.body, footer).figure
        case spec.HeatMap():
            return draw_heat_map(chart, chart.body, footer).figure
        case spec.Frontier():
            return draw_frontier(chart, chart.body, footer).figure
