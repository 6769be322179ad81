"""The places where a sparse leak is likeliest to show."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from leaklint.panel.clock import MISSING
from leaklint.panel.codes import Codes, Floats
from leaklint.panel.stamps import DAY, Instants, to_wall
from leaklint.runtime.inputs.tables import Inputs, Rows, Table
from leaklint.runtime.outputs.columns import read_column
from leaklint.runtime.outputs.layout import Output

_PER_KIND = 48
_MOST_COLUMNS = 60
_COMMON_SHARE = 0.05
_LARGEST_TO_SORT = 400_000
# Models are refitted, and windows closed, every so many rows.
_ROUND_NUMBERS = (252, 250, 500, 100, 1000, 504, 126, 63, 200, 60, 365, 120, 168, 50)


@dataclass(frozen=True, eq=False)
class Hints:
    """Cutoffs of one kind, best first, as positions among the candidates.

    Each has the entity whose row suggested it, or -1.
    """

    places: Rows
    entities: Codes


class HintFinder:
    def __init__(self, cutoffs: Instants, random: np.random.Generator) -> None:
        self._cutoffs, self._random = cutoffs, random

    def in_values(self, inputs: Inputs, output: Output | None) -> list[Hints]:
        """Missing, rare and extreme values, and the steps of slow columns."""
        found: list[Hints] = []
        for table in inputs.tables.values():
            columns = (read_column(table.frame.iloc[:, n]).numbers for n in self._some(table.free))
            found += self._in_columns(columns, table.known, table.entities)
        if output is not None:
            names = list(output.columns)
            columns = (output.columns[names[n]].numbers for n in self._some(range(len(names))))
            found += self._in_columns(columns, output.times, output.entities)
            lacking = self._cutoffs[~np.isin(self._cutoffs, inputs.decisions)]
            found.append(self._at(self._shuffled(lacking)))
        return [hints for hints in found if len(hints.places)]

    def in_time(self, inputs: Inputs) -> list[Hints]:
        """The warm-up, calendar boundaries, holes, entities' starts and ends, and side tables."""
        cutoffs, main = self._cutoffs, inputs.main
        early = np.unique(np.r_[0:4, 2 ** np.arange(2, 9), len(cutoffs) - 1])
        rounded = np.array([rows + near for rows in _ROUND_NUMBERS for near in (0, -1)])
        found = [self._at(cutoffs[places[places < len(cutoffs)]]) for places in (early, rounded)]
        for boundaries in _boundaries(cutoffs, inputs):
            found.append(self._around(cutoffs[self._shuffled(boundaries)]))
        spans = pd.Series(main.known).groupby(main.entities, sort=False).agg(["min", "max"])
        for edge in ("min", "max"):
            edges = spans[edge].drop_duplicates()
            chosen = self._shuffled(np.arange(len(edges)))
            found.append(self._around(edges.to_numpy()[chosen], edges.index.to_numpy()[chosen]))
        found += [self._of_table(t) for t in inputs.tables.values() if t is not main and t.dated_by]
        return [hints for hints in found if len(hints.places)]

    def everywhere(self) -> Hints:
        """All cutoffs, so that the first few are already spread out, and on no regular grid."""
        count = len(self._cutoffs)
        places = self._random.permutation(count)[:100_000]
        stratum = places * 64 // count
        order = np.argsort(pd.Series(stratum).groupby(stratum).cumcount().to_numpy(), kind="stable")
        return Hints(places[order], np.full(len(places), -1))

    def _of_table(self, table: Table) -> Hints:
        rows = self._shuffled(np.arange(len(table)))
        return self._at(_just_before(table.known[rows]), table.entities[rows])

    def _in_columns(
        self, columns: Iterator[Floats], times: Instants, entities: Codes
    ) -> list[Hints]:
        order = np.lexsort((times, entities)) if len(times) <= _LARGEST_TO_SORT else None
        found = []
        for values in columns:
            kinds = [np.flatnonzero(np.isnan(values)), _rare(values), _extremes(values)]
            if order is not None:
                kinds += [_steps(values, order, entities), _first_values(values, order)]
            for rows in map(self._shuffled, kinds):
                # An odd row may read the next one, or be read by the one before.
                found.append(self._at(times[rows], entities[rows]))
                found.append(self._at(_just_before(times[rows]), entities[rows]))
        return found

    def _some(self, columns: range | tuple[int, ...]) -> list[int]:
        return sorted(self._random.permutation(np.array(columns, int))[:_MOST_COLUMNS].tolist())

    def _shuffled(self, values: np.ndarray) -> np.ndarray:
        return values[self._random.choice(len(values), min(len(values), _PER_KIND), replace=False)]

    def _at(self, times: Instants, entities: Codes | None = None) -> Hints:
        places = np.searchsorted(self._cutoffs, times, side="right") - 1
        usable = (places >= 0) & (times != MISSING)
        return Hints(
            places[usable], (np.full(len(times), -1) if entities is None else entities)[usable]
        )

    def _around(self, times: Instants, entities: Codes | None = None) -> Hints:
        both = np.column_stack([times, _just_before(times)]).ravel()
        return self._at(both, None if entities is None else np.repeat(entities, 2))


def _just_before(times: Instants) -> Instants:
    return np.maximum(times, MISSING + 1) - 1


def _rare(values: Floats) -> Rows:
    sample = values[:: max(len(values) // 2000, 1)]
    distinct, counts = np.unique(sample, return_counts=True)
    is_common = counts >= _COMMON_SHARE * len(sample)
    if counts[is_common].sum() < 0.5 * len(sample):
        return np.empty(0, np.intp)
    is_rare = ~np.isnan(values)
    for common in distinct[is_common]:
        is_rare &= values != common
    return np.flatnonzero(is_rare)


def _extremes(values: Floats) -> Rows:
    """The highest and lowest of each third of the rows: outliers, and sentinels such as -999."""
    rows = []
    size = -(-len(values) // 3) or 1
    for start in range(0, len(values), size):
        part = values[start : start + size]
        rows += [start + (part == extreme.reduce(part)).argmax() for extreme in (np.fmax, np.fmin)]
    return np.array(rows, np.intp)


def _steps(values: Floats, order: Rows, entities: Codes) -> Rows:
    """Where a slow column changes, or else the largest jumps."""
    continues = entities[order[1:]] == entities[order[:-1]]
    with np.errstate(invalid="ignore", over="ignore"):
        jumps = np.nan_to_num(np.abs(np.diff(values[order]))) * continues
    changes = np.flatnonzero(jumps)
    if len(changes) > 0.1 * len(values) and len(changes) > 8:
        changes = np.argpartition(jumps, -8)[-8:]
    return order[changes + 1]


def _first_values(values: Floats, order: Rows) -> Rows:
    """Where a warm-up or an outage ends, which is also where a model is first fitted."""
    is_missing = np.isnan(values[order])
    return order[1:][is_missing[:-1] & ~is_missing[1:]]


def _boundaries(cutoffs: Instants, inputs: Inputs) -> Iterator[Rows]:
    """The first cutoff of each year, month, week and day, and those after the longest holes."""
    gaps = np.diff(cutoffs)
    if len(gaps):
        longest = np.argsort(gaps, kind="stable")[-8:]
        yield longest[gaps[longest] > 1.5 * np.median(gaps)] + 1
    if inputs.clock.is_calendar:
        wall = to_wall(cutoffs, inputs.clock.zone)
        months = wall.view("M8[ns]").astype("M8[M]").view(np.int64)
        for unit in (
            months // 12,
            months // 3,
            months,
            (wall // DAY + 3) // 7,
            wall // DAY,
            wall - cutoffs,
        ):
            if len(firsts := np.flatnonzero(np.diff(unit)) + 1) < len(cutoffs) / 2:
                yield firsts
