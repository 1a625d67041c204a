"""Lines with interval bands on logarithmic axes, each labelled at its end."""

from collections.abc import Sequence

from matplotlib.axes import Axes

from strdict_tools.charts import canvas as page
from strdict_tools.charts.palette import MUTED
from strdict_tools.charts.spec import Chart, Curves, Series
from strdict_tools.findings import wording

_MOST_MARKERS = 24


def draw_curves(chart: Chart, body: Curves, footer: str) -> page.Canvas:
    canvas = page.Canvas(chart, footer)
    left, top, bottom = page.MARGIN + 0.95, canvas.top + 0.1, canvas.bottom - 0.68
    right = page.WIDTH - page.MARGIN - page.label_width([s.style for s in body.series]) - 0.55
    axes = canvas.axes(left, top, right, bottom)
    x_of = page.LogScale([x for s in body.series for x in s.xs], left, right, pad=0.015)
    y_of = page.LogScale([y.value for s in body.series for y in s.ys], bottom, top, pad=0.05)
    page.draw_x_axis(canvas, axes, x_of, wording.count, body.x_label)
    page.draw_y_axis(canvas, axes, y_of, wording.count, body.y_label)

    taken = 0.0
    for text, x in sorted(body.marks.items(), key=lambda mark: mark[1]):
        axes.vlines([x_of(x)], top, bottom, colors=MUTED, lw=1, linestyles=":", zorder=1)
        width = page.text_width(text, page.SMALL)
        start = max(x_of(x) - width / 2, taken)
        canvas.text(start, top - 0.11, text, page.SMALL, colour=MUTED)
        taken = start + width + 0.15

    ends = [_draw_series(axes, series, x_of, y_of, body.steps) for series in body.series]
    places = spread([y for _, y in ends], page.line_height() + 0.02, top, bottom)
    for series, (x, y), place in zip(body.series, ends, places, strict=True):
        style = series.style
        leader = ([x, right, right + 0.28], [y, y, place])
        axes.plot(*leader, color=style.colour, lw=0.7, ls=":", clip_on=False)
        axes.plot([right + 0.36], [place], style.marker, color=style.colour, ms=6, clip_on=False)
        canvas.label(right + 0.5, place, style)
    return canvas


def _draw_series(
    axes: Axes, series: Series, x_of: page.LogScale, y_of: page.LogScale, steps: bool
) -> tuple[float, float]:
    style = series.style
    xs, ys = [x_of(x) for x in series.xs], [y_of(y.value) for y in series.ys]
    if any(y.variance for y in series.ys) and all(y.bounded for y in series.ys):
        lows, highs = [y_of(y.low) for y in series.ys], [y_of(y.high) for y in series.ys]
        axes.fill_between(xs, lows, highs, color=style.colour, alpha=0.16, lw=0)
    axes.plot(
        xs,
        ys,
        color=style.colour,
        lw=2.8 if style.bold else 1.6,
        ls="--" if style.dashed else "-",
        marker=style.marker if len(xs) <= _MOST_MARKERS else "",
        ms=6 if style.bold else 5,
        drawstyle="steps-post" if steps else "default",
        zorder=4 if style.bold else 3,
    )
    return xs[-1], ys[-1]


def spread(wanted: Sequence[float], gap: float, low: float, high: float) -> list[float]:
    """Places in the same order as those wanted, `gap` apart, and moved as little as can be."""
    order = sorted(range(len(wanted)), key=lambda index: wanted[index])
    # Less each one's share of the gaps, the places need only be in order: pool those that are not.
    pools: list[list[float]] = []
    for rank, index in enumerate(order):
        pools.append([wanted[index] - rank * gap])
        while len(pools) > 1 and _mean(pools[-2]) > _mean(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    last = high - (len(wanted) - 1) * gap
    starts = [max(min(_mean(pool), last), low) for pool in pools for _ in pool]
    places = {index: starts[rank] + rank * gap for rank, index in enumerate(order)}
    return [places[index] for index in range(len(wanted))]


def _mean(values: Sequence[float]) -> float:
    return sum(values) / len(values)
