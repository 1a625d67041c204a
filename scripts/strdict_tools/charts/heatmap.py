"""A grid of ratios: blue where faster, orange where slower, grey where there is no winner."""

import math

from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, to_hex

from strdict_tools.charts import canvas as page
from strdict_tools.charts.palette import INK, MUTED
from strdict_tools.charts.spec import Chart, HeatMap
from strdict_tools.findings import wording
from strdict_tools.stats import Estimate

_COLOURS = LinearSegmentedColormap.from_list(
    "ratio", ["#0b4f8a", "#62a8d6", "#f7f7f7", "#f2a65a", "#a33b00"]
)
_DEEPEST = 8  # The factor at which the colour stops deepening.
_NO_WINNER = "#f0f1f3"
_SLANT = 35
_GAP = 0.015


def draw_heat_map(chart: Chart, body: HeatMap, footer: str) -> page.Canvas:
    left = page.MARGIN + page.label_width(body.rows) + 0.15
    room = page.WIDTH - page.MARGIN - left
    headings = [page.shortened(column, 2.4) for column in body.columns]
    longest = max(map(page.text_width, headings))
    width = min(room / len(headings), 5)
    slanted = longest + 0.1 > width
    if slanted:
        overhang = page.text_width(headings[-1]) * math.cos(math.radians(_SLANT))
        width = min(width, (room + 0.2 - overhang) / (len(headings) - 0.5))
    head = 0.2 + longest * math.sin(math.radians(_SLANT)) if slanted else 0.3
    step = min(0.8, max(0.3, 4.2 / len(body.rows)))
    canvas = page.Canvas(chart, footer, head + step * len(body.rows) + 0.1)
    top = canvas.top + head - 0.05
    size = page.TEXT if width > 0.62 else page.SMALL

    for column, heading in enumerate(headings):
        x = left + (column + 0.5) * width
        if slanted:
            canvas.text(x - 0.05, top - 0.12, heading, rotation=_SLANT, rotation_mode="anchor")
        else:
            canvas.text(x, top - 0.16, heading, ha="center")
    boxes, fills = [], []
    for row, (style, cells) in enumerate(zip(body.rows, body.cells, strict=True)):
        y = top + row * step
        canvas.label(left - 0.12, y + step / 2, style, ha="right")
        for column, ratio in enumerate(cells):
            x = left + column * width
            text, fill, ink = _look(ratio)
            canvas.text(x + width / 2, y + step / 2, text, size, colour=ink, ha="center")
            x1, y1 = x + width - 2 * _GAP, y + step - 2 * _GAP
            boxes.append([(x, y), (x1, y), (x1, y1), (x, y1)])
            fills.append(fill)
    axes = canvas.axes(0, top, page.WIDTH, canvas.bottom)
    axes.add_collection(PolyCollection(boxes, facecolors=fills, linewidths=0), autolim=False)
    return canvas


def _look(ratio: Estimate | None) -> tuple[str, str, str]:
    """A cell's text, fill and ink."""
    if ratio is None:
        return "–", "white", MUTED
    if ratio.value >= 999.5:
        text = wording.count(float(f"{ratio.value:.2g}"))
    else:
        text = wording.factor(ratio.value) if ratio.value >= 0.01 else "<0.01"
    if ratio.verdict in ("same", "unresolved"):
        return text + "?" * (ratio.verdict == "unresolved"), _NO_WINNER, MUTED
    depth = min(abs(ratio.log) / math.log(_DEEPEST), 1) * 0.9 + 0.1
    fill = to_hex(_COLOURS(0.5 + math.copysign(depth, ratio.log) / 2))
    return text, fill, "white" if depth > 0.72 else INK
