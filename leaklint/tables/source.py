"""A table as parts that can be read one at a time, here or on another machine."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from leaklint.errors import InputError
from leaklint.options.reading import ReadingOptions
from leaklint.panel.reading import is_path, naming_faults, read_table, table_name
from leaklint.panel.reading.columnar import open_dataset
from leaklint.panel.reading.locating import locate
from leaklint.tables.parquet import (
    PREVIEW_ROWS,
    ParquetPart,
    has_named_range_index,
    parquet_parts,
    preview_of,
)

_CELLS_READ_WHOLE = 2_000_000


@dataclass(frozen=True, eq=False)
class FramePart:
    frame: pd.DataFrame
    first_row: int = 0

    def batches(self, columns: Collection[Hashable]) -> Iterator[pd.DataFrame]:
        yield self.frame


Part = FramePart | ParquetPart


@dataclass(frozen=True, eq=False)
class Table:
    """`preview` has every column, and some early and late rows: enough to infer keys and types."""

    name: str
    path: str | None
    rows: int
    preview: pd.DataFrame
    parts: list[Part]
    notes: list[str] = field(default_factory=list)

    @classmethod
    def of_frame(
        cls, frame: pd.DataFrame, source: Any = None, notes: Collection[str] = ()
    ) -> "Table":
        preview = frame
        if len(frame) > 10 * PREVIEW_ROWS:
            preview = pd.concat([frame.iloc[: 5 * PREVIEW_ROWS], frame.iloc[-5 * PREVIEW_ROWS :]])
        return cls(*_naming(source), len(frame), preview, [FramePart(frame)], list(notes))


def open_table(source: Any, options: ReadingOptions, *, in_parts: bool = False) -> Table:
    """Large Parquet is streamed, and any Parquet if asked. The rest is read into memory."""
    table = _streamed(source, in_parts) if is_path(source) else None
    if table is None:
        notes: list[str] = []
        table = Table.of_frame(read_table(source, options, notes), source, notes)
    if not table.rows:
        raise InputError(f"{table_name(source)} has no rows.")
    return table


def _naming(source: Any) -> tuple[str, str | None]:
    return table_name(source, "data"), table_name(source) if is_path(source) else None


def _streamed(source: Any, in_parts: bool) -> Table | None:
    with naming_faults(source):
        files = locate(source)
        if files.format != "parquet":
            return None
        dataset = open_dataset(files)
        rows = dataset.count_rows()
        is_small = not in_parts and rows * len(dataset.schema) <= _CELLS_READ_WHOLE
        if not rows or is_small or has_named_range_index(dataset.schema):
            return None
        parts = list(parquet_parts(dataset, to_spread=in_parts))
    return Table(*_naming(source), rows, preview_of(parts), list(parts))
