"""The rows that the statistics are computed on: all of them, or whole entities of a large table."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from leaklint.panel.clock import read_clock
from leaklint.panel.codes import Floats, look_up
from leaklint.panel.executor import Executor
from leaklint.panel.gaps import open_ordinals
from leaklint.panel.history import Integers
from leaklint.panel.stamps import DAY
from leaklint.tables.columns import coded_rows, plain
from leaklint.tables.roles import Roles, is_dated
from leaklint.tables.source import Part, Table
from leaklint.tables.structure import Scan

MOST_ROWS = 600_000
_MOST_CELLS = 30_000_000
_FEWEST_ENTITIES = 50
_STRETCH_ROWS = 5_000


@dataclass(frozen=True, eq=False)
class Sample:
    """`ordinals` number each row's period, and are None unless the rows form series."""

    frame: pd.DataFrame
    entities: Integers
    ordinals: Integers | None
    unit: str
    has_whole_entities: bool
    is_whole_table: bool
    date_format: str | None
    _rows_at: dict[int, Integers] = field(default_factory=dict)

    @cached_property
    def entity_count(self) -> int:
        return int(self.entities.max(initial=-1)) + 1

    @cached_property
    def _places(self) -> tuple[Integers, Integers]:
        """The rows in order of entity and time, and their spots on a line that has both."""
        assert self.ordinals is not None
        periods = self.ordinals - self.ordinals.min()
        spots = self.entities * (2 * periods.max() + 1_000) + periods
        order = np.argsort(spots, kind="stable")
        return order, spots[order]

    @property
    def order(self) -> Integers:
        return self._places[0]

    def rows_at(self, periods: int) -> Integers:
        """For each row, its entity's row so many periods later (or earlier), or -1."""
        if periods not in self._rows_at:
            order, spots = self._places
            found = np.searchsorted(spots, spots + periods).clip(max=len(spots) - 1)
            self._rows_at[periods] = rows = np.empty(len(order), np.int64)
            rows[order] = np.where(spots[found] == spots + periods, order[found], -1)
        return self._rows_at[periods]

    def numbers(self, name: Hashable) -> Floats | None:
        """A column of numbers, truth values or dates as floats; None for any other."""
        values = self.frame[name]
        is_number = pd.api.types.is_numeric_dtype(values.dtype) and values.dtype.kind != "c"
        if is_number or pd.api.types.infer_dtype(values) == "boolean":
            return values.to_numpy(float, na_value=np.nan)
        some = self.frame.iloc[:: len(values) // 2_000 + 1]
        if values.dtype.kind == "m" or is_dated(some, name):
            return _days(values, self.date_format)
        # Decimals, and numbers that a stray word has turned into text.
        if _as_floats(some[name].dropna()).notna().mean() >= 0.95:
            return _as_floats(values).to_numpy(float, na_value=np.nan)
        return None


def _as_floats(values: "pd.Series[Any]") -> "pd.Series[Any]":
    return pd.to_numeric(values.astype(object).map(str), errors="coerce")


def _days(values: "pd.Series[Any]", date_format: str | None) -> Floats | None:
    try:
        clock = read_clock(values, values.name, date_format=date_format, as_instants=True)
    except ValueError:  # text that only begins with dates
        return None
    return look_up(clock.starts / DAY, clock.codes, np.nan)


def draw_sample(
    table: Table,
    roles: Roles,
    features: list[Hashable],
    scan: Scan | None,
    date_format: str | None,
    executor: Executor,
) -> Sample:
    columns = [*dict.fromkeys([*roles.declared, *features])]
    share = min(MOST_ROWS, _MOST_CELLS // len(columns)) / table.rows
    histories = scan.tally.histories if scan else None
    by_entity = histories is not None and histories.entities * share >= _FEWEST_ENTITIES
    pick = partial(_pick, columns, roles.entity if by_entity else (), share)
    frame = executor.reduce(table.parts, pick, _stacked)
    entities = coded_rows(frame, roles.entity)[0]
    ordinals = None
    if scan is not None and histories is not None and histories.rows > histories.entities:
        periods = scan.plan.timeline.periods(frame)
        is_keyed = (periods >= 0) & (entities >= 0)
        if not is_keyed.all():
            frame, entities, periods = frame[is_keyed], entities[is_keyed], periods[is_keyed]
        ordinals = open_ordinals(scan.plan.clock)[periods]
    elif not roles.entity:
        entities = np.arange(len(frame))
    entities = pd.factorize(entities)[0]
    unit = scan.plan.clock.unit if scan else "period"
    return Sample(frame, entities, ordinals, unit, by_entity or share >= 1, share >= 1, date_format)


def _pick(
    columns: list[Hashable], entity: tuple[Hashable, ...], share: float, part: Part
) -> pd.DataFrame:
    """Chosen by a hash, so that every part and every machine makes the same choice."""
    picked = []
    first_row = part.first_row
    for frame in part.batches(columns):
        rows: Any = slice(None)
        if share < 1 and entity:
            codes, names = coded_rows(frame, entity)
            ids = pd.util.hash_pandas_object(names.to_frame().astype(str), index=False)
            rows = look_up(ids.to_numpy() / 2.0**64 < share, codes, False)
        elif share < 1:
            stretches = (first_row + np.arange(len(frame))) // _STRETCH_ROWS
            rows = stretches * share % 1 < share
        first_row += len(frame)
        kept = frame if share >= 1 else frame[rows]
        picked.append(
            pd.DataFrame({name: _unindexed(plain(kept, name)) for name in columns}, copy=False)
        )
    return _stacked(picked)


def _unindexed(values: Any) -> "pd.Series[Any]":
    return pd.Series(values.array, copy=False)


def _stacked(frames: Sequence[pd.DataFrame]) -> pd.DataFrame:
    filled = [frame for frame in frames if len(frame)] or frames[:1]
    return filled[0] if len(filled) == 1 else pd.concat(filled, ignore_index=True)
