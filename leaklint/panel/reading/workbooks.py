"""Reads the table of a spreadsheet into columns of text."""

from datetime import date
from typing import Any

import pyarrow as pa

from leaklint.errors import InputError, did_you_mean
from leaklint.options.reading import ReadingOptions
from leaklint.panel.reading.layout import HEAD_ROWS, first_table_row, named_body
from leaklint.panel.reading.locating import Files


def read_workbook(files: Files, path: str, options: ReadingOptions, notes: list[str]) -> pa.Table:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with files.open(path) as stream:
            book = CalamineWorkbook.from_filelike(stream)
        sheet = _chosen_sheet(
            {
                name: book.get_sheet_by_name(name, load_merged_cells=False)
                for name in book.sheet_names
            },
            options,
        )
        rows = [[_as_text(cell) for cell in row] for row in sheet.to_python()]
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


def _as_text(cell: Any) -> str:
    """Spreadsheets mix real numbers and dates with typed ones, so all take the same road."""
    if isinstance(cell, date):
        return cell.isoformat()
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return str(int(cell))
    return str(cell)
