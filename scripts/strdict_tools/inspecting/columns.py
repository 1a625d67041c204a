"""Plain-text tables that line up in a terminal, wide characters included."""

from collections.abc import Sequence

from rich.cells import cell_len

_LONGEST_SHOWN = 60


def quoted(value: object) -> str:
    """Users' text as a literal, so that it cannot hold control characters."""
    if isinstance(value, str) and len(value) > _LONGEST_SHOWN:
        return f"{value[:_LONGEST_SHOWN]!r}..."
    return repr(value)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def columns(rows: Sequence[Sequence[object]], alignment: str) -> list[str]:
    """`alignment` has a < or a > for each column."""
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    return ["  " + "  ".join(map(_padded, row, widths, alignment)).rstrip() for row in cells]


def _padded(text: str, width: int, side: str) -> str:
    padding = " " * (width - cell_len(text))
    return text + padding if side == "<" else padding + text
