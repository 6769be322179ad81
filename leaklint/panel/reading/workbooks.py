"""Reads the table of a spreadsheet into columns of text."""

from datetime import date
from typing import Any

import pyarrow as pa

from leaklint.errors import InputError, did_you_mean
from leaklint.options.reading import ReadingOptions
from leaklint.panel.reading.layout import HEAD_ROWS, Row, first_table_row, named_body
from leaklint.panel.reading.locating import Files


def read_workbook(files: Files, path: str, options: ReadingOptions, notes: list[str]) -> pa.Table:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with files.open(path) as stream:
            book = CalamineWorkbook.from_filelike(stream)
        can_merge = not path.lower().endswith(".ods")
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=can_merge)
            for name in book.sheet_names
        }
        sheet = _chosen_sheet(sheets, options)
        rows = [[_as_text(cell) for cell in row] for row in sheet.to_python()]
        if can_merge and rows:
            _fill_merged_rows(rows, sheet)
    except CalamineError as error:
        raise InputError(f"it is not a readable workbook ({error})") from None
    if not rows:
        raise InputError("it is empty")
    rows = rows[first_table_row(rows[:HEAD_ROWS]) :]
    cells = pa.table({str(at): column for at, column in enumerate(zip(*rows, strict=True))})
    return named_body(cells, path, options, notes)


def _chosen_sheet(sheets: dict[str, Any], options: ReadingOptions) -> Any:
    if options.sheet is not None:
        if options.sheet not in sheets:
            hint = did_you_mean(options.sheet, sheets)
            raise InputError(f"it has no sheet '{options.sheet}'.{hint}")
        return sheets[options.sheet]
    tables = [name for name, sheet in sheets.items() if sheet.width > 1 and sheet.height > 1]
    if len(tables) > 1:
        raise InputError(f"it has several sheets ({', '.join(tables)}). Name one with `--sheet`")
    return sheets[tables[0]] if tables else next(iter(sheets.values()))


def _fill_merged_rows(rows: list[Row], sheet: Any) -> None:
    """A key that is merged down over its rows is stored in the first alone."""
    top, left = sheet.start
    for (first, column), (last, last_column) in sheet.merged_cell_ranges:
        if column == last_column and first >= top and 0 <= column - left < len(rows[0]):
            for row in rows[first - top + 1 : last - top + 1]:
                row[column - left] = rows[first - top][column - left]


def _as_text(cell: Any) -> str:
    """Spreadsheets mix real numbers and dates with typed ones, so all take the same road."""
    if isinstance(cell, date):
        return cell.isoformat()
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return str(int(cell))
    return str(cell)
