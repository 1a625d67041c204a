"""CSV and TSV: the cells below the header, and every row as a record."""

import csv
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from strdict_tools.data.contents import NOT_A_STRING, Contents, IdList, Numbering, Records, no_ids
from strdict_tools.data.options import DataOptions
from strdict_tools.data.source import MAX_BYTES, Source, excerpt
from strdict_tools.data.table_layout import Layout, find_layout, is_filled
from strdict_tools.errors import InputError

_BATCH_CELLS = 1 << 16
_LISTED_COLUMNS = 30


class _QuotingError(InputError):
    pass


def read_table(source: Source, options: DataOptions) -> Contents:
    csv.field_size_limit(MAX_BYTES)
    layout = find_layout(source, "\t" if options.delimiter == "tab" else options.delimiter)
    try:
        return _read(source.path, _rows(source, layout, quoted=True), options.column)
    except _QuotingError:
        if layout.delimiter != "\t":
            raise
    # Spreadsheets quote the cells of a TSV file; databases write quotes as ordinary characters.
    return _read(source.path, _rows(source, layout, quoted=False), options.column)


def _rows(source: Source, layout: Layout, quoted: bool) -> Iterator[list[str]]:
    with source.open() as stream:
        stream.read(layout.preamble)
        reader = csv.reader(
            stream,
            delimiter=layout.delimiter,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=layout.is_padded,
            strict=True,
        )
        lines_read = 0
        try:
            for row in reader:
                lines_read = reader.line_num
                if is_filled(row):
                    yield row
        except csv.Error as error:
            line = lines_read + 1 + bool(layout.preamble)
            raise _QuotingError(
                f"{source.path}: broken quoting in the row at line {line}: {error}; a quoted cell "
                "ends with a quote, and a quote inside it is doubled"
            ) from None


def _read(path: Path, rows: Iterator[list[str]], column: str | None) -> Contents:
    numbering = Numbering("")
    names = [name.strip() for name in next(rows, [])]
    if not names:
        return Contents(numbering.finish(), no_ids())
    chosen = None if column is None else _column_number(path, names, column)
    # As in a dict, the last of the columns that share a name gives the field. Unnamed give none.
    last = {name: number for number, name in enumerate(names)}
    column_keys = numbering.ids(n if last[n] == number else "" for number, n in enumerate(names))

    texts, sizes, keys, values = IdList(), IdList(), IdList(), IdList()
    while batch := list(islice(rows, _BATCH_CELLS // len(names) + 1)):
        _trim_to_header(path, batch, names)
        cells = numbering.ids(chain.from_iterable(batch))
        owners, columns = _places(batch)
        strings = cells if chosen is None else cells[columns == chosen]
        texts.extend(strings[strings != NOT_A_STRING])
        is_field = column_keys[columns] != NOT_A_STRING
        sizes.extend(np.bincount(owners[is_field], minlength=len(batch)))
        keys.extend(column_keys[columns[is_field]])
        values.extend(cells[is_field])
    records = Records(np.cumsum(sizes.view(), dtype=np.uint32), keys.view(), values.view())
    return Contents(numbering.finish(), texts.view(), records=records)


def _places(rows: list[list[str]]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each cell's row and column."""
    widths = np.fromiter(map(len, rows), np.intp)
    owners = np.repeat(np.arange(len(rows)), widths)
    return owners, np.arange(len(owners)) - (np.cumsum(widths) - widths)[owners]


def _trim_to_header(path: Path, rows: list[list[str]], names: list[str]) -> None:
    if max(map(len, rows)) <= len(names):
        return
    for row in rows:
        if is_filled(row[len(names) :]):
            raise InputError(
                f"{path}: the row {excerpt(', '.join(row))} has {len(row)} cells, but the header "
                f"{excerpt(', '.join(names))} has {len(names)}. Remove any title above the header, "
                "and quote cells that hold the delimiter"
            )
        del row[len(names) :]


def _column_number(path: Path, names: list[str], wanted: str) -> int:
    wanted = wanted.strip()
    exact = [number for number, name in enumerate(names) if name == wanted]
    found = exact or [n for n, name in enumerate(names) if name.casefold() == wanted.casefold()]
    if len(found) == 1:
        return found[0]
    problem = f"{len(found)} columns are" if found else "no column is"
    listed = ", ".join(map(excerpt, names[:_LISTED_COLUMNS]))
    more = ", ..." if len(names) > _LISTED_COLUMNS else ""
    raise InputError(f"{path}: {problem} named {wanted!r}; the header has {listed}{more}")
