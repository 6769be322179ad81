"""The function's inputs, with the instant at which each row and cell became known."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leaklint.panel.clock import MISSING, Clock
from leaklint.panel.codes import Codes, Flags
from leaklint.panel.keys import Keys, level_names
from leaklint.panel.stamps import Instants
from leaklint.runtime.inputs.containers import Container

Rows = NDArray[np.intp]

_FEW_COLUMNS = 30


@dataclass(frozen=True, eq=False)
class LateCells:
    """Columns, by position, whose values become known after their row does."""

    columns: tuple[int, ...]
    known: Instants


@dataclass(frozen=True, eq=False)
class Table:
    """The arrays have an entry per row.

    `known` is MISSING for a row that has always been known, so it lies before any cutoff.
    `entities` uses the main table's numbering, with -1 for others. `origins` holds the rows'
    positions in the user's own table. `free` lists the columns, by position, whose future may be
    replaced; the others are keys, or as good as keys.
    """

    frame: pd.DataFrame
    container: Container
    known: Instants
    entities: Codes
    origins: Rows
    dated_by: Hashable | None = None
    free: tuple[int, ...] = ()
    late: tuple[LateCells, ...] = ()

    def __len__(self) -> int:
        return len(self.known)

    def take(self, rows: Rows) -> "Table":
        """These rows in this order, as if the table had never held the others."""
        frame = self.frame.take(rows)
        if has_default_index(self.frame):
            frame.index = pd.RangeIndex(len(rows), name=frame.index.name)
        elif isinstance(frame.index, pd.MultiIndex):
            frame.index = frame.index.remove_unused_levels()
        return replace(
            self,
            frame=frame,
            known=self.known[rows],
            entities=self.entities[rows],
            origins=self.origins[rows],
            late=tuple(replace(cells, known=cells.known[rows]) for cells in self.late),
        )

    def keep(self, wanted: Flags) -> "Table":
        return self if wanted.all() else self.take(np.flatnonzero(wanted))

    def values(self, column: int) -> Any:
        return self.frame.iloc[:, column].array

    def with_columns(self, columns: Mapping[int, Any]) -> "Table":
        # Given a bare array, pandas would turn objects into strings or dates.
        index = self.frame.index
        new = {
            n: pd.Series(values, index, dtype=_dtype_of(values)) for n, values in columns.items()
        }
        if len(new) > _FEW_COLUMNS:  # setting them one by one takes quadratic time
            parts = [new.get(n, old) for n, (_, old) in enumerate(self.frame.items())]
            frame = pd.concat(parts, axis=1).set_axis(self.frame.columns, axis=1)
        else:
            frame = self.frame.copy(deep=False)
            for position, values in new.items():
                frame.isetitem(position, values)
        return replace(self, frame=frame)

    def with_key(self, name: Hashable, values: Any) -> "Table":
        """Set a column, an index level, or both where they share the name."""
        columns = {place: values for place, own in enumerate(self.frame.columns) if own == name}
        table = self.with_columns(columns)
        if name in (levels := level_names(self.frame)):
            index = self.frame.index
            arrays = [
                values if own == name else index.get_level_values(n) for n, own in enumerate(levels)
            ]
            joined = pd.MultiIndex.from_arrays(arrays, names=index.names)
            table.frame.index = joined if len(levels) > 1 else joined.get_level_values(0)
        return table

    @cached_property
    def last_known(self) -> int:
        instants = [self.known, *(cells.known for cells in self.late)]
        return max(int(known.max(initial=MISSING)) for known in instants)


def _dtype_of(values: Any) -> Any:
    is_wrapped = isinstance(values, pd.arrays.NumpyExtensionArray) and values.dtype.name == "object"
    return object if is_wrapped else None


def has_default_index(frame: pd.DataFrame | pd.Series) -> bool:
    index = frame.index
    return (
        index.dtype.kind == "i" and index.name is None and index.equals(pd.RangeIndex(len(index)))
    )


@dataclass(frozen=True, eq=False)
class Inputs:
    """All the tables. `decisions` has the decision time of each of the clock's periods."""

    tables: dict[str, Table]
    main_name: str
    keys: Keys
    clock: Clock
    decisions: Instants
    decides_at_start: bool = False
    labels: frozenset[str] = field(default_factory=frozenset)

    @property
    def main(self) -> Table:
        return self.tables[self.main_name]

    @property
    def size(self) -> int:
        return sum(map(len, self.tables.values()))

    @property
    def last_known(self) -> int:
        """A cutoff from here on has no future to change."""
        return max(table.last_known for table in self.tables.values())

    @cached_property
    def periods(self) -> Codes:
        """The period of each row of the main table, or -1 if it has none."""
        return np.searchsorted(self.decisions, self.main.known, side="right") - 1

    def with_tables(self, tables: Mapping[str, Table]) -> "Inputs":
        return replace(self, tables={**self.tables, **tables})

    def with_main(self, table: Table) -> "Inputs":
        return self.with_tables({self.main_name: table})

    def period_of(self, instants: Any) -> Any:
        """The code of the latest period that had been decided by each instant."""
        return (np.searchsorted(self.decisions, instants, side="right") - 1).clip(0)

    def for_call(self) -> dict[str, Any]:
        return {name: table.container.fill(table.frame) for name, table in self.tables.items()}
