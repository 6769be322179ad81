"""A table as parts that can be read one at a time, here or on another machine."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from leaklint.errors import InputError
from leaklint.options.reading import ReadingOptions
from leaklint.panel.reading import is_path, read_table, table_name
from leaklint.panel.reading.streaming import PREVIEW_ROWS, ParquetPart, parquet_parts, preview_of

_PART_ROWS = 1 << 22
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
    parts = parquet_parts(source, _PART_ROWS) if in_parts else parquet_parts(source)
    rows = sum(part.rows for part in parts)
    if not rows or (not in_parts and rows * len(parts[0].schema) <= _CELLS_READ_WHOLE):
        return None
    return Table(*_naming(source), rows, preview_of(parts), list(parts))
