"""The ways to change what lies after a cutoff. None of them touches what was known by then."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd

from leaklint.panel.codes import Flags
from leaklint.runtime.inputs import jitter
from leaklint.runtime.inputs.structure import measures
from leaklint.runtime.inputs.tables import Inputs, Rows, Table

Kind = Literal["cut", "replace", "hybrid", "jitter", "coarse jitter"]

_REDRAWS = 4


@dataclass(frozen=True)
class Probe:
    """One other future.

    `cut` deletes it. `replace` keeps its rows and keys, and draws other values from the data.
    `hybrid` replaces the near future of half the entities and deletes the rest. The jitters move
    only last digits, to show how far rounding alone can carry. With `only`, other tables are
    left as they are, and with `columns`, so are its other columns.
    `measures_only` spares every column that could possibly be a key.
    """

    kind: Kind
    cutoff: int
    seed: int = 0
    only: str | None = None
    columns: tuple[int, ...] | None = None
    measures_only: bool = False

    def __call__(self, inputs: Inputs) -> Inputs:
        names = [self.only] if self.only else list(inputs.tables)
        return inputs.with_tables({name: self._change(name, inputs) for name in names})

    def _change(self, name: str, inputs: Inputs) -> Table:
        table = inputs.tables[name]
        if table.last_known <= self.cutoff:
            return table
        random = self.random(list(inputs.tables).index(name))
        if self.kind == "jitter":
            return jitter.of_future(table, self.cutoff, random)
        if self.kind == "coarse jitter":
            return jitter.of_far_future(table, self.cutoff, random)
        if self.kind == "cut":
            wanted = table.known <= self.cutoff
        elif self.kind == "hybrid":
            future = inputs.decisions[inputs.decisions > self.cutoff]
            horizon = future[len(future) // 2] if len(future) else table.last_known
            continues = (table.entities % 2 == 0) | (name != inputs.main_name)
            wanted = table.known <= np.where(continues, horizon, self.cutoff)
        else:
            wanted = np.ones(len(table), bool)
        return _redrawn(table.keep(wanted), table, self, random)

    def random(self, stream: int = 0) -> np.random.Generator:
        return np.random.default_rng([self.seed, self.cutoff % 2**63, stream])


def unknown_cells(table: Table, cutoff: int) -> list[tuple[tuple[int, ...], Flags]]:
    """Groups of columns, each with the rows in which they were not yet known."""
    groups = [(table.free, table.known > cutoff)]
    groups += [(late.columns, (late.known > cutoff) & ~groups[0][1]) for late in table.late]
    return [(columns, rows) for columns, rows in groups if columns and rows.any()]


def _redrawn(table: Table, donors: Table, probe: Probe, random: np.random.Generator) -> Table:
    """Give unknown cells the values of other rows. A row's cells come from one, so stay valid."""
    allowed = measures(donors) if probe.measures_only else probe.columns
    for group, unknown in unknown_cells(table, probe.cutoff):
        rows = np.flatnonzero(unknown)
        drawn = _donors(table, donors, group, rows, random)
        columns = group if allowed is None else set(group).intersection(allowed)
        table = with_cells(table, columns, rows, donors, drawn)
    return table


def _donors(
    table: Table, donors: Table, columns: tuple[int, ...], rows: Rows, random: np.random.Generator
) -> Rows:
    """The earliest unknown rows matter most, so there the new values must differ from the old."""
    drawn = random.integers(len(donors), size=len(rows))
    nearest = np.argsort(table.known[rows], kind="stable")[:2000]
    own = _fingerprints(table, columns, rows[nearest])
    for _ in range(_REDRAWS):
        alike = own == _fingerprints(donors, columns, drawn[nearest])
        if not alike.any():
            break
        nearest, own = nearest[alike], own[alike]
        drawn[nearest] = random.integers(len(donors), size=len(nearest))
    return drawn


def with_cells(
    table: Table, columns: Collection[int], rows: Rows, source: Table, source_rows: Rows
) -> Table:
    """Copy cells from a table of the same dtypes. Picking works on Arrow too, unlike writing."""
    picks = np.arange(len(table))
    picks[rows] = len(table) + np.arange(len(rows))
    changed = {}
    for column in columns:
        own = table.values(column)
        both = own._concat_same_type([own, source.values(column).take(source_rows)])
        changed[column] = both.take(picks)
    return table.with_columns(changed)


def _fingerprints(table: Table, columns: tuple[int, ...], rows: Rows) -> np.ndarray:
    cells = table.frame.iloc[rows, list(columns[:8])]
    try:
        return pd.util.hash_pandas_object(cells, index=False).to_numpy()
    except (TypeError, NotImplementedError):  # lists and other nested values
        return pd.util.hash_pandas_object(cells.map(repr), index=False).to_numpy()
