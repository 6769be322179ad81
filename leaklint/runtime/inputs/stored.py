"""A large Parquet table, which a cluster deals into shards without the client reading it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from leaklint.panel.executor import PARTS_PER_MERGE, Executor
from leaklint.panel.keys import ROWS_TO_INFER_FROM, Keys, key_names, key_values
from leaklint.panel.reading.streaming import BATCH_ROWS, ParquetPart, at_least, parquet_parts
from leaklint.runtime.inputs.tables import Rows

Hashes = NDArray[np.uint64]

_PART_ROWS = 1 << 20


@dataclass(frozen=True, eq=False)
class Census:
    """A table's distinct times, and the sorted hashes of its entities."""

    times: "pd.Series[Any]"
    entities: Hashes

    def __len__(self) -> int:
        return len(self.times) + len(self.entities)

    @classmethod
    def merged(cls, parts: Sequence["Census"]) -> "Census":
        times = pd.concat([part.times for part in parts], ignore_index=True).drop_duplicates()
        return cls(times, np.unique(np.concatenate([part.entities for part in parts])))


@dataclass(frozen=True, eq=False)
class Piece:
    """Some rows of one shard, and their positions in the table."""

    shard: int
    table: pa.Table
    rows: Rows

    def __sizeof__(self) -> int:
        """Dask goes by this when it spills to disk."""
        return int(self.table.nbytes + self.rows.nbytes)


@dataclass(frozen=True, eq=False)
class StoredTable:
    """`head` is enough of the first rows to infer keys from, and to try the function on."""

    parts: list[ParquetPart]
    head: pd.DataFrame

    @classmethod
    def at(cls, path: Any) -> "StoredTable | None":
        """None if it is not Parquet, or its head would be all of it."""
        parts = parquet_parts(path, _PART_ROWS)
        if sum(part.rows for part in parts) <= ROWS_TO_INFER_FROM:
            return None
        first = (part.read(part.schema.names, ROWS_TO_INFER_FROM) for part in parts)
        head = at_least(ROWS_TO_INFER_FROM, chain.from_iterable(first))
        assert head is not None
        return cls(parts, head[:ROWS_TO_INFER_FROM].to_pandas())

    @property
    def rows(self) -> int:
        return sum(part.rows for part in self.parts)

    def census(self, keys: Keys, given: pd.DataFrame, executor: Executor) -> Census:
        count = partial(_census, self._stored([keys.time, *keys.entity], given))
        return executor.reduce(self.parts, count, Census.merged)

    def shards(
        self, keys: Keys, given: pd.DataFrame, starts: Hashes, executor: Executor
    ) -> Iterator[Any]:
        """A future of each shard's pieces. Its entities' hashes begin at one of the `starts`."""
        held = executor.spread(self.parts, partial(_cut, self._stored(keys.entity, given), starts))
        return _dealt(held, range(len(starts)), executor)

    def _stored(self, names: Sequence[Hashable], given: pd.DataFrame) -> list[str]:
        """The files' names for columns of the head, as that was `given` to the function."""
        in_files = {name: stored for stored, name in self.parts[0].names.items()}
        is_renamed = not set(names) <= set(key_names(self.head))
        own = dict(zip(given.columns, self.head.columns, strict=True)) if is_renamed else {}
        return [in_files[own.get(name, name)] for name in names]


def assembled(pieces: list[Piece], like: pd.DataFrame) -> tuple[pd.DataFrame, Rows]:
    """A shard, with the index and headers that the function wants; and its rows' positions."""
    frame = pa.concat_tables([piece.table for piece in pieces]).to_pandas()
    if frame.index.names != like.index.names:
        frame = frame.set_index(like.index.names)
    return frame.set_axis(like.columns, axis=1), np.concatenate([piece.rows for piece in pieces])


def _hashes(table: pa.Table, entity: list[str]) -> Hashes:
    """Of the ids as text, since a batch with a null would read whole numbers as floats."""
    ids = pd.DataFrame({n: table[n].cast(pa.string()).to_pandas() for n in entity})
    return pd.util.hash_pandas_object(ids, index=False).to_numpy()


def _census(keys: list[str], part: ParquetPart) -> Census:
    time, *entity = keys

    def of_batch(table: pa.Table) -> Census:
        times = pd.Series(key_values(table.to_pandas(), part.names[time]))
        return Census(times.drop_duplicates(), pd.unique(_hashes(table, entity)))

    return Census.merged([of_batch(table) for table in part.read(keys, BATCH_ROWS)])


def _cut(entity: list[str], starts: Hashes, part: ParquetPart) -> list[Piece]:
    table = pa.concat_tables(part.read(part.schema.names, BATCH_ROWS)).combine_chunks()
    shards = pd.Series(np.searchsorted(starts, _hashes(table, entity), side="right") - 1)
    return [
        Piece(int(shard), table.take(rows), part.first_row + rows)
        for shard, rows in shards.groupby(shards).indices.items()
    ]


def _dealt(held: list[Any], shards: range, executor: Executor) -> Iterator[Any]:
    """Dealt in rounds, as a task for each pair of part and shard would swamp the scheduler."""
    if len(shards) == 1:
        yield executor.client.submit(_joined, held, pure=False)
        return
    step = -(-len(shards) // PARTS_PER_MERGE)
    for start in range(0, len(shards), step):
        some = shards[start : start + step]
        picked = executor.client.map(partial(_picked, some), held, pure=False)
        yield from _dealt(executor.merged(picked, _joined), some, executor)


def _picked(shards: range, pieces: list[Piece]) -> list[Piece]:
    return [piece for piece in pieces if piece.shard in shards]


def _joined(lists: list[list[Piece]]) -> list[Piece]:
    return list(chain.from_iterable(lists))
