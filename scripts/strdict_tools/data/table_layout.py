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
    _refuse_title(source.path, _rows(sample, delimiter), delimiter)
    return Layout(delimiter, hint.end() if hint else 0)


def _rows(sample: str, delimiter: str) -> list[list[str]]:
    rows = csv.reader(io.StringIO(sample), delimiter=delimiter)
    return list(islice(filter(is_filled, rows), _SAMPLE_ROWS))


def _likeliest_delimiter(sample: str, usual: str) -> str:
    """The mark that cuts the most rows to one width. The extension's own wins a tie."""

    def fit(delimiter: str) -> tuple[bool, float, bool, int]:
        widths = [len(row) for row in _rows(sample, delimiter)] or [1]
        width, rows = Counter(widths).most_common(1)[0]
        cuts_header = widths[0] > 1
        # Rows cut alike under an uncut header may be a table under a title.
        share = rows / len(widths) if cuts_header or width > 1 else 0
        return cuts_header, share, share > 0 and delimiter == "\t" == usual, width

    others = _DELIMITERS.replace(usual, "")
    best = max(usual + others, key=fit)
    # A one-column TSV file is free to hold commas.
    return best if fit(best)[0] or usual == "," else usual


def _refuse_title(path: Path, rows: list[list[str]], delimiter: str) -> None:
    if len(rows) < 2:
        return
    first, *others = rows
    named = _filled_cells(first)
    widest = max(map(_filled_cells, others))
    # One unnamed column is common: data frames write their index so.
    if widest > named + (not first[0].strip()) and (named == 1 or 2 * named <= widest):
        title = excerpt(delimiter.join(first).rstrip(delimiter))
        raise InputError(
            f"{path}: the first row, {title}, looks like a title: it fills {named} of the "
            f"{widest} columns below it. Remove what is above the header, or, if it is the "
            f"header and {delimiter!r} does not part the cells, give --delimiter"
        )


def _filled_cells(row: list[str]) -> int:
    return sum(1 for cell in row if cell.strip())
