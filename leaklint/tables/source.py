"""A table as parts that can be read one at a time, here or on another machine."""

from collections.abc import Collection, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq

from leaklint.errors import InputError
from leaklint.options.reading import ReadingOptions
from leaklint.panel.keys import level_names
from leaklint.panel.reading import is_path, naming_faults, read_table, table_name
from leaklint.panel.reading.columnar import open_dataset
from leaklint.panel.reading.locating import locate

BATCH_ROWS = 1 << 19
PART_ROWS = 1 << 22
_BATCH_CELLS = 1 << 23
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
    """Some consecutive row groups of one file. `constants` come from its folders' names."""

    filesystem: Any
    path: str
    row_groups: list[int]
    schema: pa.Schema
    names: dict[str, Hashable]
    constants: dict[str, Any]
    first_row: int

    def batches(self, columns: Collection[Hashable]) -> Iterator[pd.DataFrame]:
        wanted = [stored for stored, name in self.names.items() if name in columns]
        waiting: list[pa.Table] = []
        rows = 0
        for table in _one_ahead(self.read(wanted, min(BATCH_ROWS, _BATCH_CELLS // len(wanted)))):
            waiting.append(table)
            rows += len(table)
            if rows * len(wanted) > _BATCH_CELLS // 2 or rows > BATCH_ROWS // 2:
                yield _as_frame(
                    waiting, self.names
                )  # small row groups would each pay pandas' overhead
                waiting, rows = [], 0
        if rows:
            yield _as_frame(waiting, self.names)

    def read(self, names: list[str], rows: int, *, encoded: bool = True) -> Iterator[pa.Table]:
        """Text stays `encoded` as dictionaries, which spares building each string.

        Arrow's dataset scanner is not used, as it reads far ahead of a slower consumer.
        """
        schema = pa.schema(map(self.schema.field, names), self.schema.metadata)
        with naming_faults(self.path), self.filesystem.open(self.path, "rb") as stream:
            footer = pq.read_metadata(stream)
            stored = [name for name in footer.schema.to_arrow_schema().names if name in names]
            text = [name for name in stored if encoded and _is_text(schema.field(name).type)]
            for name in text:
                dictionary = pa.field(name, pa.dictionary(pa.int32(), pa.string()))
                schema = schema.set(schema.get_field_index(name), dictionary)
            file = pq.ParquetFile(
                stream, metadata=footer, read_dictionary=text, buffer_size=1 << 20, pre_buffer=False
            )
            for group in self.row_groups:
                for batch in file.iter_batches(rows, [group], stored, use_threads=False):
                    columns = [self._column(batch, field) for field in schema]
                    yield pa.table(columns, schema=schema)

    def _column(self, batch: pa.RecordBatch, wanted: pa.Field) -> pa.Array:
        if wanted.name in batch.schema.names:
            return batch[wanted.name].cast(wanted.type)
        return pa.repeat(pa.scalar(self.constants.get(wanted.name), wanted.type), len(batch))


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
        is_small = not always and rows * len(dataset.schema) <= _CELLS_READ_WHOLE
        # A named range index is stored as its bounds, which only a whole read restores.
        if (
            not rows
            or is_small
            or any(isinstance(i, dict) and i["name"] for i in _index(dataset.schema))
        ):
            return None
        parts = list(_parts(dataset, files.filesystem))
    return Table(*_naming(source), rows, _preview(parts), list(parts))


def _parts(dataset: Any, filesystem: Any) -> Iterator[ParquetPart]:
    first_row, names = 0, _names(dataset.schema)
    for file in dataset.get_fragments():
        constants = ds.get_partition_keys(file.partition_expression)
        groups: list[int] = []
        rows = 0
        filled = [group for group in file.row_groups if group.num_rows]
        for group in filled:
            groups.append(group.id)
            rows += group.num_rows
            if rows >= PART_ROWS or group is filled[-1]:
                yield ParquetPart(
                    filesystem, file.path, groups, dataset.schema, names, constants, first_row
                )
                first_row += rows
                groups, rows = [], 0


def _preview(parts: list[ParquetPart]) -> pd.DataFrame:
    """The table's first rows, and the first of its last row group."""
    groups = [replace(part, row_groups=[group]) for part in parts for group in part.row_groups]
    names = parts[0].schema.names
    size = min(_PREVIEW_ROWS, _BATCH_CELLS // len(names))
    samples: list[pa.Table] = []
    for group in groups:
        if group is groups[-1] or sum(map(len, samples)) < size:
            samples.append(next(group.read(names, size, encoded=False)))
    return pa.concat_tables(samples).to_pandas(date_as_object=False)


def _one_ahead(tables: Iterator[pa.Table]) -> Iterator[pa.Table]:
    """Decode the next batch on another core while this one is being counted."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next, tables, None)
        while (table := coming.result()) is not None:
            coming = thread.submit(next, tables, None)
            yield table


def _is_text(kind: pa.DataType) -> bool:
    return bool(pa.types.is_string(kind) or pa.types.is_large_string(kind))


def _index(schema: pa.Schema) -> list[Any]:
    return (schema.pandas_metadata or {}).get("index_columns", [])


def _names(schema: pa.Schema) -> dict[str, Hashable]:
    """What the preview calls each stored column, be it an index level or named by a number."""
    empty = schema.empty_table().to_pandas()
    levels = [stored for stored in _index(schema) if isinstance(stored, str)]
    columns = [stored for stored in schema.names if stored not in levels]
    return dict(zip([*columns, *levels], [*empty.columns, *level_names(empty)], strict=False))


def _as_frame(tables: list[pa.Table], names: dict[str, Hashable]) -> pd.DataFrame:
    # Pandas would build and hash a Python string for every id in every batch.
    def kept_in_arrow(kind: pa.DataType) -> Any:
        return pd.ArrowDtype(kind) if pa.types.is_dictionary(kind) else None

    table = pa.concat_tables(tables).unify_dictionaries().replace_schema_metadata()
    frame = table.to_pandas(
        types_mapper=kept_in_arrow, date_as_object=False, use_threads=False, split_blocks=True
    )
    frame.columns = pd.Index([names[stored] for stored in table.column_names], tupleize_cols=False)
    return frame
