"""How a table is laid out, judged from its first rows: its delimiter and its header."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from strdict_tools.data.source import Source, excerpt
from strdict_tools.errors import InputError

_DELIMITERS = ",;\t|"
_SAMPLE_CHARACTERS = 1 << 18
_SAMPLE_ROWS = 200
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    delimiter: str
    is_padded: bool  # A space follows each delimiter.
    preamble: int  # Characters before the table.


def is_filled(row: list[str]) -> bool:
    return bool("".join(row).strip())


def find_layout(source: Source, delimiter: str | None) -> Layout:
    with source.open() as stream:
        sample = stream.read(_SAMPLE_CHARACTERS)
    if hint := _EXCEL_HINT.match(sample):
        sample, delimiter = sample[hint.end() :], delimiter or hint[1]
    if not delimiter:
        usual = "\t" if source.path.suffix.lower() == ".tsv" else ","
        delimiter = _likeliest_delimiter(sample, usual)
    header = next(iter(_rows(sample, delimiter)), [])
    is_padded = len(header) > 1 and all(name.startswith(" ") for name in header[1:])
    _refuse_title(source.path, _rows(sample, delimiter, is_padded), delimiter)
    return Layout(delimiter, is_padded, hint.end() if hint else 0)


def _rows(sample: str, delimiter: str, is_padded: bool = False) -> list[list[str]]:
    rows = csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=is_padded)
    return list(islice(filter(is_filled, rows), _SAMPLE_ROWS))


def _likeliest_delimiter(sample: str, usual: str) -> str:
    """The mark that cuts the most rows to one width; then the header too; then the widest."""

    def fit(delimiter: str) -> tuple[float, bool, int]:
        widths = [len(row) for row in _rows(sample, delimiter)] or [1]
        width, rows = Counter(widths).most_common(1)[0]
        share = rows / len(widths) if width > 1 else 0
        return share, widths[0] > 1, width

    if usual == "\t" and usual in sample.lstrip().partition("\n")[0]:
        return usual
    best = max(usual + _DELIMITERS, key=fit)
    is_one_column_tsv = usual == "\t" and not fit(best)[1]  # Its cells are free to hold commas.
    return usual if is_one_column_tsv else best


def _refuse_title(path: Path, rows: list[list[str]], delimiter: str) -> None:
    if len(rows) < 2:
        return
    first = rows[0]
    filled, *below = map(_filled_cells, rows)
    named = filled + (not first[0].strip())  # Data frames leave their first column unnamed.
    if below[0] > named or max(below) >= 2 * named:
        title = excerpt(delimiter.join(first).rstrip(delimiter))
        raise InputError(
            f"{path}: the first row, {title}, looks like a title: it fills {filled} of the "
            f"{max(below)} columns below it. Remove what is above the header. If this is the "
            "header, name every column, quote cells that hold "
            f"{delimiter!r}, or give another --delimiter"
        )


def _filled_cells(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())
