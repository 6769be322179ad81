"""A table as parts that can be read one at a time, here or on another machine."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, field
from typing import Any

import pandas as pd
import pyarrow as pa

from leaklint.errors import InputError
from leaklint.options.reading import ReadingOptions
from leaklint.panel.reading import is_path, naming_faults, read_table, table_name
from leaklint.panel.reading.columnar import open_dataset
from leaklint.panel.reading.locating import locate

BATCH_ROWS = 1 << 19
PART_ROWS = 1 << 22
_PREVIEW_ROWS = 20_000
_CELLS_READ_WHOLE = 2_000_000


@dataclass(frozen=True, eq=False)
class FramePart:
    frame: pd.DataFrame
    first_row: int = 0

    def batches(self, columns: Collection[Hashable]) -> Iterator[pd.DataFrame]:
        yield self.frame


@dataclass(frozen=True, eq=False)
class ParquetPart:
    """Some consecutive row groups of one file."""

    fragment: Any
    schema: pa.Schema
    first_row: int

    def batches(self, columns: Collection[Hashable]) -> Iterator[pd.DataFrame]:
        index = _index_columns(self.schema)
        wanted = [name for name in self.schema.names if name in columns or name in index]
        waiting: list[pa.RecordBatch] = []
        rows = 0
        with naming_faults(self.fragment.path):
            for batch in self.fragment.to_batches(
                self.schema, wanted, batch_size=BATCH_ROWS, batch_readahead=0, use_threads=False
            ):
                waiting.append(batch)
                rows += len(batch)
                if rows > BATCH_ROWS // 2:  # small row groups would each pay pandas' overhead
                    yield _as_frame(pa.Table.from_batches(waiting))
                    waiting, rows = [], 0
            if rows:
                yield _as_frame(pa.Table.from_batches(waiting))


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
        if len(frame) > 10 * _PREVIEW_ROWS:
            preview = pd.concat([frame.iloc[: 5 * _PREVIEW_ROWS], frame.iloc[-5 * _PREVIEW_ROWS :]])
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


def _streamed(source: Any, always: bool) -> Table | None:
    with naming_faults(source):
        files = locate(source)
        if files.format != "parquet":
            return None
        dataset = open_dataset(files)
        rows = dataset.count_rows()
        if not rows or (not always and rows * len(dataset.schema) <= _CELLS_READ_WHOLE):
            return None
        text = [column.name for column in dataset.schema if _is_text(column.type)]
        parts = list(_parts(open_dataset(files, as_categories=text)))
        preview = _preview(dataset, rows)
    return Table(*_naming(source), rows, preview, list(parts))


def _preview(dataset: Any, rows: int) -> pd.DataFrame:
    small = {"batch_size": _PREVIEW_ROWS, "batch_readahead": 0, "use_threads": False}
    samples = [dataset.head(_PREVIEW_ROWS, fragment_readahead=0, **small)]
    files = [file for file in dataset.get_fragments() if file.count_rows()]
    last_group = files[-1].split_by_row_group()[-1]
    if rows - last_group.count_rows() >= _PREVIEW_ROWS:
        samples.append(last_group.scanner(dataset.schema, **small).head(_PREVIEW_ROWS))
    return pa.concat_tables(samples).to_pandas(date_as_object=False)


def _parts(dataset: Any) -> Iterator[ParquetPart]:
    first_row = 0
    for fragment in dataset.get_fragments():
        groups: list[int] = []
        rows = 0
        for group in fragment.row_groups:
            groups.append(group.id)
            rows += group.num_rows
            if rows >= PART_ROWS or (rows and group.id == fragment.num_row_groups - 1):
                yield ParquetPart(fragment.subset(row_group_ids=groups), dataset.schema, first_row)
                first_row += rows
                groups, rows = [], 0


def _is_text(kind: pa.DataType) -> bool:
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind))


def _index_columns(schema: pa.Schema) -> list[Any]:
    return (schema.pandas_metadata or {}).get("index_columns", [])


def _as_frame(table: pa.Table) -> pd.DataFrame:
    # Pandas would build and hash a Python string for every id in every batch.
    def kept_in_arrow(kind: pa.DataType) -> Any:
        return pd.ArrowDtype(kind) if pa.types.is_dictionary(kind) else None

    table = table.unify_dictionaries()
    return table.to_pandas(types_mapper=kept_in_arrow, date_as_object=False, use_threads=False)
