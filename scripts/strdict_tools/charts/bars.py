"""Charts of one row per subject: ratios with their intervals, and stacked bytes."""

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from strdict_tools.charts import canvas as page
from strdict_tools.charts.palette import INK, MUTED
from strdict_tools.charts.spec import Bar, Chart, Ratios, Stacks
from strdict_tools.findings import wording

_HEADING = 0.3
_AXIS = 0.68
# Greys and one accent, so that no part is taken for an implementation's colour.
_PART_COLOURS = {
    "payload": "#3d4b5c",
    "header": "#8fa1b5",
    "index": "#f0c040",
    "slack and width": "#d5dbe2",
}


def _row_height(rows: int) -> float:
    return min(0.46, max(0.225, 4.4 / rows))


def draw_ratios(chart: Chart, body: Ratios, footer: str) -> page.Canvas:
    rows: list[Bar | str] = []
    for index, bar in enumerate(body.bars):
        if bar.group and (index == 0 or bar.group != body.bars[index - 1].group):
            rows.append(bar.group)
        rows.append(bar)
    step = _row_height(len(rows))
    canvas = page.Canvas(chart, footer, _HEADING + len(rows) * step + _AXIS)
    top = canvas.top + _HEADING - 0.08

    right = page.WIDTH - page.MARGIN
    columns: list[float] = []
    for index, heading in reversed(list(enumerate(body.note_headings))):
        texts = [heading, *(bar.notes[index] for bar in body.bars)]
        right -= max(map(page.text_width, texts))
        columns.insert(0, right)
        canvas.text(right, top - 0.14, heading, colour=MUTED)
        right -= 0.3
    indent = 0.2 * (len(rows) > len(body.bars))
    left = page.MARGIN + indent + page.label_width([bar.style for bar in body.bars]) + 0.25
    axes = canvas.axes(left, top, right, top + len(rows) * step)
    values = [value for bar in body.bars for value in (bar.ratio.value, *bar.ticks) if value]
    x_of = page.LogScale([1 / 1.25, 1.25, *values], left, right, pad=0.05)
    page.draw_x_axis(canvas, axes, x_of, lambda x: f"{wording.count(x)}×", body.x_label)
    canvas.text(x_of(1) - 0.08, top - 0.14, f"← {body.ends[0]}", page.SMALL, ha="right")
    canvas.text(x_of(1) + 0.08, top - 0.14, f"{body.ends[1]} →", page.SMALL)
    axes.vlines([x_of(1)], *axes.get_ylim(), colors=INK, lw=1, zorder=3)

    for index, row in enumerate(rows):
        y = top + (index + 0.5) * step
        if isinstance(row, str):
            axes.add_patch(Rectangle((left, y - step / 2), right, step, color="white", zorder=5))
            room = page.WIDTH - 2 * page.MARGIN
            canvas.text(page.MARGIN, y + 0.01, page.shortened(row, room, bold=True), bold=True)
            continue
        canvas.label(page.MARGIN + indent, y, row.style)
        _draw_bar(axes, row, x_of, y, step)
        for x, note in zip(columns, row.notes, strict=True):
            canvas.text(x, y, note)
    return canvas


def _draw_bar(axes: Axes, bar: Bar, x_of: page.LogScale, y: float, step: float) -> None:
    ratio, thickness = bar.ratio, min(step * 0.66, 0.26)
    corner, length = (x_of(1), y - thickness / 2), x_of(ratio.value) - x_of(1)
    # A pale bar is no finding: its interval leaves the winner open.
    alpha = 0.3 if ratio.verdict == "unresolved" else 0.85
    axes.add_patch(Rectangle(corner, length, thickness, fc=bar.style.colour, alpha=alpha, lw=0))
    if ratio.bounded and ratio.variance:
        axes.plot([x_of(ratio.low), x_of(ratio.high)], [y, y], "|-", color=INK, lw=1.1, ms=5)
    for tick, fill in zip(bar.ticks, ("white", INK), strict=False):
        if tick:
            axes.plot([x_of(tick)], [y], "D", mfc=fill, mec=INK, ms=5.5, zorder=4)


def draw_stacks(chart: Chart, body: Stacks, footer: str) -> page.Canvas:
    step = _row_height(len(body.rows))
    canvas = page.Canvas(chart, footer, _HEADING + len(body.rows) * step + 0.5)
    left = page.MARGIN + page.label_width([style for style, _ in body.rows]) + 0.4
    top = canvas.top + _HEADING
    axes = canvas.axes(0, canvas.top - 0.2, page.WIDTH, canvas.bottom)
    largest = max(sum(parts.values()) for _, parts in body.rows)
    scale = (page.WIDTH - page.MARGIN - 0.8 - left) / (largest or 1)

    x = left
    for part, colour in _PART_COLOURS.items():
        axes.add_patch(Rectangle((x, top - 0.32), 0.18, 0.18, fc=colour, lw=0))
        canvas.text(x + 0.26, top - 0.23, part)
        x += page.text_width(part) + 0.6
    for index, (style, parts) in enumerate(body.rows):
        x, y = left, top + (index + 0.5) * step
        canvas.label(left - 0.34, y, style, ha="right")
        axes.plot([left - 0.18], [y], style.marker, color=style.colour, ms=6)
        for (part, colour), dark in zip(_PART_COLOURS.items(), (True, *[False] * 3), strict=True):
            length, text = parts[part] * scale, wording.number(parts[part], 2)
            axes.add_patch(Rectangle((x, y - step * 0.36), length, step * 0.72, fc=colour, lw=0))
            if page.text_width(text, page.SMALL) + 0.08 < length:
                ink = "white" if dark else INK
                canvas.text(x + length / 2, y, text, page.SMALL, colour=ink, ha="center")
            x += length
        canvas.text(x + 0.08, y, wording.number(sum(parts.values())), bold=True)
    canvas.text((left + page.WIDTH) / 2, canvas.bottom - 0.25, body.x_label, ha="center")
    return canvas
