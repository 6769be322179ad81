"""Streams Parquet in batches whose text stays encoded, which spares building each string."""

import math
from collections.abc import Callable, Collection, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.dataset as ds
import pyarrow.parquet as pq

from leaklint.panel.keys import level_names
from leaklint.panel.reading import naming_faults
from leaklint.panel.reading.columnar import open_dataset
from leaklint.panel.reading.locating import locate
from leaklint.panel.reading.vocabulary import Vocabulary

BATCH_ROWS = 1 << 19
PREVIEW_ROWS = 20_000
_BATCH_CELLS = 1 << 23
_BYTES_PER_CODE = 3
_ENCODED_TEXT = pa.dictionary(pa.int32(), pa.string())


@dataclass(frozen=True, eq=False)
class ParquetPart:
    """Some consecutive row groups of one file. `constants` come from its folders' names.

    `names` says what pandas calls each stored column, be it an index level or named by a number.
    """

    filesystem: pa.fs.FileSystem
    path: str
    row_groups: list[int]
    schema: pa.Schema
    names: dict[str, Hashable]
    constants: dict[str, Any]
    first_row: int
    rows: int

    def batches(self, columns: Collection[Hashable]) -> Iterator[pd.DataFrame]:
        wanted = [stored for stored, name in self.names.items() if name in columns]
        rows = min(BATCH_ROWS, _BATCH_CELLS // len(wanted))
        texts = [name for name in wanted if _is_text(self.schema.field(name))]
        vocabularies = {name: Vocabulary(most_words=4 * rows) for name in texts}
        pieces = self.read(wanted, rows, keep_codes=True)

        def next_batch() -> pa.Table | None:
            # No smaller than a vocabulary, so that the work per word is at most that per row.
            table = at_least(max([rows // 2, *map(len, vocabularies.values())]), pieces)
            if table is None:
                return None
            for name, words in vocabularies.items():
                if _is_text(table.field(name)):
                    table = table.set_column(wanted.index(name), name, words.encode(table[name]))
            return table.unify_dictionaries()

        return map(self._as_frame, _one_ahead(next_batch))

    def read(self, names: list[str], rows: int, *, keep_codes: bool = False) -> Iterator[pa.Table]:
        """Arrow's dataset scanner is not used, as it reads far ahead of a slower consumer."""
        schema = pa.schema(map(self.schema.field, names), self.schema.metadata)
        with naming_faults(self.path), self.filesystem.open_input_file(self.path) as stream:
            footer = pq.read_metadata(stream)
            stored = [name for name in footer.schema.to_arrow_schema().names if name in names]
            coded = (
                _stored_as_codes(footer.row_group(self.row_groups[0]), schema) if keep_codes else []
            )
            for name in coded:
                schema = schema.set(names.index(name), pa.field(name, _ENCODED_TEXT))
            file = pq.ParquetFile(
                stream,
                metadata=footer,
                read_dictionary=coded,
                buffer_size=1 << 20,
                pre_buffer=False,
            )
            for group in self.row_groups:
                batches = file.iter_batches(rows, [group], stored, use_threads=False)
                yield from map(partial(self._conformed, schema), batches)

    def _conformed(self, schema: pa.Schema, batch: pa.RecordBatch) -> pa.Table:
        return pa.table([self._column(batch, field) for field in schema], schema=schema)

    def _column(self, batch: pa.RecordBatch, wanted: pa.Field) -> pa.Array:
        if wanted.name in batch.schema.names:
            return batch[wanted.name].cast(wanted.type)
        return pa.repeat(pa.scalar(self.constants.get(wanted.name), wanted.type), len(batch))

    def _as_frame(self, table: pa.Table) -> pd.DataFrame:
        def kept_in_arrow(kind: pa.DataType) -> Any:
            return pd.ArrowDtype(kind) if pa.types.is_dictionary(kind) else None

        frame = table.replace_schema_metadata().to_pandas(
            types_mapper=kept_in_arrow, date_as_object=False, use_threads=False, split_blocks=True
        )
        frame.columns = pd.Index(map(self.names.get, table.column_names), tupleize_cols=False)
        return frame


def parquet_parts(source: Any, most_rows: float = math.inf) -> list[ParquetPart]:
    """A part per file, or per `most_rows` of it. There are none if it cannot be streamed."""
    with naming_faults(source):
        files = locate(source)
        if files.format != "parquet":
            return []
        dataset = open_dataset(files)
        return [] if _has_named_range_index(dataset.schema) else list(_parts(dataset, most_rows))


def _parts(dataset: ds.Dataset, most_rows: float) -> Iterator[ParquetPart]:
    first_row, names = 0, _pandas_names(dataset.schema)
    for file in dataset.get_fragments():
        constants = ds.get_partition_keys(file.partition_expression)
        groups: list[int] = []
        rows = 0
        filled = [group for group in file.row_groups if group.num_rows]
        for group in filled:
            groups.append(group.id)
            rows += group.num_rows
            if rows >= most_rows or group is filled[-1]:
                yield ParquetPart(
                    file.filesystem,
                    file.path,
                    groups,
                    dataset.schema,
                    names,
                    constants,
                    first_row,
                    rows,
                )
                first_row += rows
                groups, rows = [], 0


def preview_of(parts: list[ParquetPart]) -> pd.DataFrame:
    """The table's first rows, and the first of its last row group."""
    groups = [replace(part, row_groups=[group]) for part in parts for group in part.row_groups]
    names = parts[0].schema.names
    size = min(PREVIEW_ROWS, _BATCH_CELLS // len(names))
    samples: list[pa.Table] = []
    for group in groups:
        if group is groups[-1] or sum(map(len, samples)) < size:
            samples.append(next(group.read(names, size)))
    return pa.concat_tables(samples).to_pandas(date_as_object=False)


def _has_named_range_index(schema: pa.Schema) -> bool:
    """Such an index is stored as its bounds, which only a whole read restores."""
    return any(isinstance(level, dict) and level["name"] for level in _index_levels(schema))


def _one_ahead(next_batch: Callable[[], pa.Table | None]) -> Iterator[pa.Table]:
    """Decode the next batch on another core while this one is being counted."""
    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(next_batch)
        while (table := coming.result()) is not None:
            coming = thread.submit(next_batch)
            yield table


def at_least(rows: int, pieces: Iterator[pa.Table]) -> pa.Table | None:
    """The next pieces as one table, since small ones would each pay pandas' overhead."""
    taken = []
    while rows > 0 and (piece := next(pieces, None)) is not None:
        taken.append(piece)
        rows -= len(piece)
    return pa.concat_tables(taken) if taken else None


def _stored_as_codes(group: pq.RowGroupMetaData, schema: pa.Schema) -> list[str]:
    """Writers give up on a dictionary that grows large, and Arrow is slow to rebuild one."""
    text = {field.name for field in schema if _is_text(field)}
    return [
        chunk.path_in_schema
        for chunk in map(group.column, range(group.num_columns))
        if chunk.path_in_schema in text
        and chunk.total_uncompressed_size <= _BYTES_PER_CODE * chunk.num_values
    ]


def _is_text(field: pa.Field) -> bool:
    return bool(pa.types.is_string(field.type) or pa.types.is_large_string(field.type))


def _index_levels(schema: pa.Schema) -> list[Any]:
    return (schema.pandas_metadata or {}).get("index_columns", [])


def _pandas_names(schema: pa.Schema) -> dict[str, Hashable]:
    empty = schema.empty_table().to_pandas()
    levels = [stored for stored in _index_levels(schema) if isinstance(stored, str)]
    columns = [stored for stored in schema.names if stored not in levels]
    return dict(zip([*columns, *levels], [*empty.columns, *level_names(empty)], strict=False))
