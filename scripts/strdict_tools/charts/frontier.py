"""Time against memory, a point for each implementation, and a line through the unbeaten."""

import itertools
import math
from collections.abc import Sequence

from matplotlib.transforms import Bbox

from strdict_tools.charts import canvas as page
from strdict_tools.charts.palette import MUTED
from strdict_tools.charts.spec import Chart, Frontier
from strdict_tools.findings import wording

_DOT = 0.09
_NEAR = 0.13
_BACKING = {"facecolor": "white", "linewidth": 0, "pad": 0.5}  # No line strikes a label through.
_DIRECTIONS = (0, 180, 30, -30, 150, -150, 90, -90, 60, -60, 120, -120)


def draw_frontier(chart: Chart, body: Frontier, footer: str) -> page.Canvas:
    canvas = page.Canvas(chart, footer)
    left, top = page.MARGIN + 0.95, canvas.top
    right, bottom = page.WIDTH - page.MARGIN, canvas.bottom - 0.68
    axes = canvas.axes(left, top, right, bottom)
    x_of = page.LogScale([point.bytes_ratio for point in body.points], left, right, pad=0.16)
    y_of = page.LogScale([point.ratio.value for point in body.points], bottom, top, pad=0.12)
    page.draw_x_axis(canvas, axes, x_of, lambda x: f"{wording.count(x)}×", body.x_label)
    page.draw_y_axis(canvas, axes, y_of, lambda y: f"{wording.count(y)}×", body.y_label)

    dots = [(x_of(point.bytes_ratio), y_of(point.ratio.value)) for point in body.points]
    edge = sorted(dot for dot, point in zip(dots, body.points, strict=True) if point.on_frontier)
    if edge:
        xs, ys = zip((edge[0][0], top), *edge, (right, edge[-1][1]), strict=True)
        axes.plot(xs, ys, drawstyle="steps-post", color="#b6bec8", lw=1.4, zorder=1)

    area = Bbox.from_extents(left, top, right, bottom)
    taken = [Bbox.from_bounds(x - _DOT, y - _DOT, 2 * _DOT, 2 * _DOT) for x, y in dots]
    for (x, y), point in zip(dots, body.points, strict=True):
        style = point.style
        if point.ratio.bounded:
            reach = [y_of(point.ratio.low), y_of(point.ratio.high)]
            axes.plot([x, x], reach, color=style.colour, lw=1.4)
        axes.plot([x], [y], style.marker, color=style.colour, ms=11 if style.bold else 9, mew=1.5)
        box, joint = _free_place(x, y, page.label_width([style]), taken, area)
        taken.append(box)
        canvas.label(box.x0 + 0.03, (box.y0 + box.y1) / 2, style, bbox=_BACKING)
        if math.dist((x, y), joint) > 1.5 * _NEAR:
            axes.plot([x, joint[0]], [y, joint[1]], color=MUTED, lw=0.6, zorder=1)
    return canvas


def _free_place(
    x: float, y: float, width: float, taken: Sequence[Bbox], area: Bbox
) -> tuple[Bbox, tuple[float, float]]:
    """The nearest box that touches no dot or label, and where its leader line meets it."""
    width, height = width + 0.06, page.line_height()
    for ring, degrees in itertools.product(range(60), _DIRECTIONS):
        distance = _NEAR + ring * 0.12
        across, down = math.cos(math.radians(degrees)), -math.sin(math.radians(degrees))
        joint = (x + distance * across, y + distance * down)
        if abs(degrees) == 90:
            corner = (joint[0] - width / 2, joint[1] - height * (down < 0))
        else:
            corner = (joint[0] - width * (across < 0), joint[1] - height / 2)
        box = Bbox.from_bounds(*corner, width, height)
        inside = area.contains(box.x0, box.y0) and area.contains(box.x1, box.y1)
        if inside and not box.count_overlaps(taken):
            break
    return box, joint
