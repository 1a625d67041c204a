"""Writes blocks as GitHub-flavoured Markdown."""

import html
import re
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from strdict_tools.charts.spec import Chart
from strdict_tools.findings.wording import printable
from strdict_tools.report import document as doc

_MOST_SEARCHABLE_ROWS = 200


def report_markdown(title: str, byline: str, sections: Sequence[doc.Section]) -> str:
    contents = " · ".join(f"[{escaped(each.title)}](#{each.anchor})" for each in sections)
    parts = [f"# {escaped(title)}", escaped(byline), contents]
    for each in sections:
        parts += [_heading(2, each.anchor, each.title), markdown(each.blocks, "charts/")]
    return "\n\n".join(parts) + "\n"


def markdown(blocks: Iterable[doc.Block], chart_prefix: str) -> str:
    return "\n\n".join(_block(block, chart_prefix) for block in blocks)


def escaped(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]|$~#])", r"\\\1", html.escape(printable(text), quote=False))
    # These would start a list or underline a heading.
    return re.sub(r"^(\s*)([-+=])|^(\d+)([.)] )", r"\1\3\\\2\4", text)


def _block(block: doc.Block, chart_prefix: str) -> str:
    match block:
        case doc.Heading():
            return _heading(3, block.anchor, block.text)
        case doc.Paragraph():
            return "> " * block.warning + _led(block.lead, block.text)
        case doc.Points():
            return "\n".join(
                f"- {_led(label and f'{label}:', text)}" for label, text in block.items
            )
        case doc.Table():
            return _table(block)
        case doc.Code():
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", block.text))])
            return "\n".join([f"{fence}sh", *map(printable, block.text.split("\n")), fence])
        case Chart():
            return f"![{escaped(block.title)}]({quote(chart_prefix + block.name)}.svg)"


def _heading(level: int, anchor: str, text: str) -> str:
    return f"{'#' * level} {_target(anchor)}{escaped(text)}"


def _target(anchor: str) -> str:
    return f'<a id="{anchor}"></a>'


def _led(lead: str, text: str) -> str:
    return (f"**{escaped(lead.strip())}** " if lead else "") + escaped(text)


def _table(table: doc.Table) -> str:
    if table.searchable and len(table.rows) > _MOST_SEARCHABLE_ROWS:
        return (
            f"All {len(table.rows):,} rows are in [summary.csv](summary.csv), and in "
            "[report.html](report.html), where they can be sorted and filtered."
        )
    rows = [[_cell(cell) for cell in row] for row in (table.headings, *table.rows)]
    for row, anchor in zip(rows[1:], table.anchors, strict=False):
        row[0] = _target(anchor) + row[0]
    rows.insert(1, ["---"] * len(table.headings))
    lines = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return f"{escaped(table.caption)}\n\n{lines}" if table.caption else lines


def _cell(cell: str | doc.Value) -> str:
    return escaped(cell if isinstance(cell, str) else cell.text)
