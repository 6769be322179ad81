"""Reads CSV, TSV and other delimited files into columns of text."""

import csv
import io
import lzma
import zipfile
import zlib
from collections import Counter
from itertools import islice

import pyarrow as pa
import pyarrow.csv

from leaklint.errors import InputError
from leaklint.options.reading import ReadingOptions
from leaklint.panel.reading.layout import HEAD_ROWS, Row, first_table_row, named_body
from leaklint.panel.reading.locating import Files

_DELIMITERS = ",;\t|"
_SNIFFED_LINES = 20
_BLOCK_BYTES = 16 << 20  # no row may be longer


def read_delimited(files: Files, path: str, options: ReadingOptions, notes: list[str]) -> pa.Table:
    try:
        lines = _head(files, path, options.encoding)
        delimiter = _delimiter(lines)
        skipped, first = _start_of_table(lines, delimiter)
        rest = _cells(files, path, options.encoding, delimiter, skipped, len(first), notes)
    except (csv.Error, zlib.error, zipfile.BadZipFile, lzma.LZMAError) as error:
        raise InputError(f"it is damaged ({error})") from None
    top = pa.table([[cell] for cell in first], rest.column_names)
    return named_body(pa.concat_tables([top, rest]), path, options, notes)


def _head(files: Files, path: str, encoding: str) -> list[str]:
    with io.TextIOWrapper(files.open(path), encoding) as text:
        lines = [line.lstrip("\ufeff").replace("\0", "") for line in islice(text, HEAD_ROWS)]
    if not any(line.strip() for line in lines):
        raise InputError("it is empty")
    return lines


def _delimiter(lines: list[str]) -> str:
    """Sniff the longest lines, which titles and footers seldom are."""
    longest = sorted(lines, key=len)[-min(_SNIFFED_LINES, (len(lines) + 1) // 2) :]
    # The sniffer's search for quotes is slow on wide rows, and easily misled by apostrophes.
    unquoted = ["".join(line.split('"')[::2]).replace("'", "") for line in longest]
    sniffer = csv.Sniffer()
    sniffer.preferred = ["\t", "|", ";", ","]  # commas may be decimal marks
    try:
        return sniffer.sniff("".join(unquoted), _DELIMITERS).delimiter
    except csv.Error:
        return max(_DELIMITERS, key="".join(unquoted).count)


def _start_of_table(lines: list[str], delimiter: str) -> tuple[int, Row]:
    """The number of lines up to the end of the table's first row, and that row."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, ends = [], []
    for row in reader:
        rows.append(row)
        ends.append(reader.line_num)
    widths = Counter(len(row) for row in rows if row)
    width = max(widths, key=lambda fields: (fields > 1, widths[fields], fields))
    if not any(row[-1].strip() for row in rows if len(row) == width):
        # Some exports end each row with a separator, but not their header.
        rows = [[*row, ""] if len(row) == width - 1 else row for row in rows]
    first = first_table_row([row if len(row) == width else [] for row in rows])
    return ends[first], rows[first]


def _cells(
    files: Files, path: str, encoding: str, delimiter: str, skip: int, width: int, notes: list[str]
) -> pa.Table:
    misfits: list[pyarrow.csv.InvalidRow] = []

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        misfits.append(row)
        return "skip"

    names = [str(position) for position in range(width)]
    with files.open(path) as stream:
        cells = pyarrow.csv.read_csv(
            stream,
            # Rows are numbered only on one thread.
            pyarrow.csv.ReadOptions(
                column_names=names,
                skip_rows=skip,
                encoding=encoding,
                use_threads=False,
                block_size=_BLOCK_BYTES,
            ),
            pyarrow.csv.ParseOptions(
                delimiter=delimiter, newlines_in_values=True, invalid_row_handler=set_aside
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
        )
    # An open quote takes in the rest of the file as one last cell.
    last_cells = [*(row.text for row in misfits[-1:]), *cells.columns[-1][-1:].to_pylist()]
    if any(delimiter in cell.partition("\n")[2] for cell in last_cells):
        raise InputError("a quote is opened and never closed")
    for earlier, row in enumerate(misfits):
        below_the_table = row.number - earlier > skip + len(cells)
        is_note = row.actual_columns == 1 or (below_the_table and row.actual_columns <= width / 2)
        if not is_note:
            raise InputError(f"row {row.number} has {row.actual_columns} fields, not {width}")
    if remarks := sum(bool(row.text.strip()) for row in misfits):
        notes.append(f"Skipped {remarks} line(s) of text that are not rows of the table.")
    return cells
