"""Finds the table in a grid of text: its header, and the titles, units and footers around it."""

import re
from fnmatch import fnmatch
from functools import reduce
from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from leaklint.errors import InputError
from leaklint.options.reading import ANY_FILE, ReadingOptions

HEAD_ROWS = 200
_EDGE_ROWS = 20  # the most rows of units or footers at either end
_NUMBER = re.compile(r"[-+(]?[$€£]?[\d.,\s]*\d([eE][-+]?\d+)?[.%)]?")
_DATE = re.compile(r"\d{1,4}[-/. ](\d{1,2}|[A-Za-z]{3,9})\b.*|[A-Za-z]{3}[- ]\d{2,4}|\d{4}-?Q\d")
_TOTAL = re.compile(r"(grand |sub)?(totale?s?|sum|summe|gesamt|somme|suma|average|mean)\b", re.I)

_BLANKS = ("NA", "NaN", "NULL", "XX", ".", "-")

Row = list[str]


def first_table_row(rows: list[Row]) -> int:
    """The fullest row above the first that holds data, or that row if none is full enough."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    usual = sorted(filter(None, filled))[sum(map(bool, filled)) // 2] if any(filled) else 0
    full = [at for at, count in enumerate(filled) if count > usual / 2]
    if not full:
        raise InputError("it is empty")
    start = next((at for at in full if _holds_values(rows[at]) and filled[at] >= usual), full[0])
    headers = [at for at in full if at < start and not _holds_values(rows[at])]
    return max(headers, key=filled.__getitem__) if headers else full[0]


def named_body(cells: pa.Table, path: str, options: ReadingOptions, notes: list[str]) -> pa.Table:
    """The rows of data under their column names, trimmed, with blank cells null."""
    cells = pa.table([_trimmed(column) for column in cells.columns], names=cells.column_names)
    has_content = reduce(pc.or_, map(pc.is_valid, cells.columns))
    if not pc.all(has_content).as_py():
        cells = cells.filter(has_content)
    first, *rest = _rows(cells.slice(0, _EDGE_ROWS))
    if positions := _declared_positions(path, first, rest, options):
        names = _names_by_position(positions, len(first))
    else:
        names, cells = first, _without_header(cells, first)
    body = _without_edge_notes(cells, notes)
    kept = [at for at, name in enumerate(names) if name or body[at].null_count < len(body)]
    return body.select(kept).rename_columns([names[at] or f"Unnamed: {at}" for at in kept])


def _without_header(cells: pa.Table, header: Row) -> pa.Table:
    """Files that were joined end to end have their header more than once."""
    cells = cells.slice(1)
    named = [(column, name) for column, name in zip(cells.columns, header, strict=True) if name]
    if len(named) < 2 or not pc.any(pc.equal(*named[0])).as_py():
        return cells
    is_header = reduce(pc.and_, (pc.equal(column, name) for column, name in named))
    return cells.filter(pc.invert(is_header.fill_null(False)))


def _trimmed(column: pa.ChunkedArray) -> pa.ChunkedArray:
    column = pc.utf8_trim(column, " \t\r\n\0\xa0\ufeff")
    return pc.if_else(pc.equal(column, ""), None, column)


def _rows(cells: pa.Table) -> list[Row]:
    columns = [column.to_pylist() for column in cells.columns]
    return [[cell or "" for cell in row] for row in zip(*columns, strict=True)]


def _kind(cell: str) -> str:
    cell = cell.strip()[:40]
    return "number" if _NUMBER.fullmatch(cell) else "date" if _DATE.fullmatch(cell) else "text"


def _holds_values(row: Row) -> bool:
    return any(_kind(cell) != "text" for cell in row)


def _declared_positions(
    path: str, first: Row, rest: list[Row], options: ReadingOptions
) -> dict[str, int] | None:
    """The user's names for a file with no header; None for a file that has one."""
    for pattern, positions in options.columns.items():
        if pattern != ANY_FILE and fnmatch(path, f"*/{pattern}"):
            return None if set(positions) <= set(first) else positions
    if not _reads_like_data(first, rest):
        return None
    if ANY_FILE not in options.columns:
        raise InputError(
            "it has no header row. Name its columns by position, as in `--column loan_id=0 "
            "--column period=1`, or with `columns` in the config"
        )
    return options.columns[ANY_FILE]


def _reads_like_data(first: Row, rest: list[Row]) -> bool:
    numbers = [int(cell) for cell in first if cell.isdecimal() and len(cell) < 10]
    counts_up = sum(later == earlier + 1 for earlier, later in pairwise(numbers))
    if counts_up >= max(2, len(first) / 3):
        return False  # years or positions, as column names
    kinds_below = [{_kind(row[at]) for row in rest if row[at]} for at in range(len(first))]
    # A word that stands above numbers or dates is a name.
    above_values = [
        cell
        for cell, kinds in zip(first, kinds_below, strict=True)
        if cell and kinds and "text" not in kinds
    ]
    return bool(above_values) and all(
        _kind(cell) != "text" or cell in _BLANKS for cell in above_values
    )


def _names_by_position(positions: dict[str, int], width: int) -> list[str]:
    names = [f"column_{at}" for at in range(width)]
    for name, at in positions.items():
        if at >= width:
            raise InputError(f"'{name}' is given position {at}, but the last is {width - 1}")
        names[at] = name
    return names


def _without_edge_notes(body: pa.Table, notes: list[str]) -> pa.Table:
    """Drop units under the header, and totals and remarks under the table."""
    middle = _rows(body.slice(max(0, len(body) // 2 - 2), 5))
    if not middle:
        return body
    always_values = [
        at
        for at in range(body.num_columns)
        if sum(_kind(row[at]) != "text" for row in middle) > len(middle) / 2
    ]

    def is_note(row: Row) -> bool:
        lacking = [at for at in always_values if _kind(row[at]) == "text"]
        is_total = _TOTAL.match(next(filter(None, row))) and not any(
            _kind(cell) == "date" for cell in row
        )
        return bool(lacking) and (lacking == always_values or bool(is_total))

    def notes_leading(rows: list[Row]) -> int:
        return next((count for count, row in enumerate(rows) if not is_note(row)), 0)

    above = notes_leading(_rows(body.slice(0, _EDGE_ROWS)))
    below = notes_leading(_rows(body.slice(max(0, len(body) - _EDGE_ROWS)))[::-1])
    if above or below:
        notes.append(f"Skipped {above + below} row(s) of units, totals or remarks.")
    return body.slice(above, len(body) - above - below)
