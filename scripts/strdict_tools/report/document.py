"""A report as blocks of plain text. Only the two writers add markup, so no name can inject any."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from strdict_tools.charts.spec import Chart


@dataclass(frozen=True)
class Heading:
    anchor: str
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str
    lead: str = ""  # In bold, before the text.
    warning: bool = False


@dataclass(frozen=True)
class Points:
    items: Sequence[tuple[str, str]]  # A label, which may be empty, and a text.


@dataclass(frozen=True)
class Value:
    """A table cell with more to it than its text."""

    text: str
    key: float | None = None  # What it sorts by.
    tone: str = ""  # "good", "bad" or "muted".


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Value]]
    anchors: Sequence[str] = ()  # One a row.
    caption: str = ""
    searchable: bool = False


@dataclass(frozen=True)
class Code:
    text: str


Block = Heading | Paragraph | Points | Table | Code | Chart


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    blocks: Sequence[Block]


def section(anchor: str, title: str, intro: str, blocks: Iterable[Block | None]) -> list[Section]:
    """The section, or nothing if the run gives it nothing to show."""
    kept = _present(blocks)
    return [Section(anchor, title, [Paragraph(intro)] * bool(intro) + kept)] if kept else []


def topic(anchor: str, title: str, intro: str, blocks: Iterable[Block | None]) -> list[Block]:
    """Like `section`, one level down."""
    return [
        block
        for each in section(anchor, title, intro, blocks)
        for block in (Heading(anchor, title), *each.blocks)
    ]


def charts_in(sections: Sequence[Section]) -> list[Chart]:
    return [block for each in sections for block in each.blocks if isinstance(block, Chart)]


def _present(blocks: Iterable[Block | None]) -> list[Block]:
    return [
        block
        for block in blocks
        if block is not None
        and not (isinstance(block, Table) and not block.rows)
        and not (isinstance(block, Points) and not block.items)
    ]
