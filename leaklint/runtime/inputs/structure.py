"""Tells measurements from the columns that are keys in effect: a sector, an age, a month number.

Code may rightly use those to group and order rows, so a future in which they are scrambled could
not happen, and would accuse correct code.
"""

from collections.abc import Collection, Hashable
from typing import Any

import numpy as np
import pandas as pd

from leaklint.names import is_time_name
from leaklint.panel.clock import Clock, holds_dates
from leaklint.panel.codes import Codes
from leaklint.panel.keys import combined_codes
from leaklint.panel.stamps import Instants, to_wall
from leaklint.runtime.inputs.tables import Rows, Table

_ROWS_TO_JUDGE_BY = 20_000
_CALENDAR_PARTS = ("month", "day_of_week", "hour", "day", "minute", "day_of_year", "days_in_month")


def free_columns(table: Table, clock: Clock, keys: Collection[Hashable]) -> tuple[int, ...]:
    rows = _sample(table)
    entities, times = table.entities[rows], table.known[rows]
    parts = calendar_parts(times, clock)
    return tuple(
        position
        for position, name in enumerate(table.frame.columns)
        if name not in keys
        and not _is_structural(table.frame.iloc[rows, position], entities, times, parts)
    )


def is_measure(values: pd.Series) -> bool:
    """Numbers with fractions, which no code uses as a key."""
    sample = values.iloc[:: max(len(values) // _ROWS_TO_JUDGE_BY, 1)]
    return values.dtype.kind == "f" and bool((sample.dropna().to_numpy(float) % 1 > 0).any())


def measures(table: Table) -> tuple[int, ...]:
    return tuple(column for column in table.free if is_measure(table.frame.iloc[:, column]))


def calendar_parts(times: Instants, clock: Clock) -> list[Any]:
    if not clock.is_calendar:
        return []
    dates = pd.DatetimeIndex(to_wall(times, clock.zone).view("M8[ns]"))
    weeks = dates.isocalendar()["week"].to_numpy(float, na_value=0)
    return [weeks, *(getattr(dates, part).to_numpy() for part in _CALENDAR_PARTS)]


def _follows_calendar(codes: Codes, parts: list[Any]) -> bool:
    """Whether a part of the date that keeps coming round, such as the weekday, fixes the value."""
    return any(
        _is_fixed_by(part, codes) and _runs(part) >= 1.2 * len(pd.unique(part)) for part in parts
    )


def _sample(table: Table) -> Rows:
    """Whole histories, by entity and then time."""
    share = _ROWS_TO_JUDGE_BY / max(len(table), 1)
    rows = np.arange(len(table))
    if share < 1:
        every = max(min(int(1 / share), int(table.entities.max()) // 10), 1)
        rows = np.flatnonzero(table.entities % every == 0) if every > 1 else rows
    if len(rows) > 2 * _ROWS_TO_JUDGE_BY:
        known = table.known[rows]
        rows = rows[known <= np.partition(known, 2 * _ROWS_TO_JUDGE_BY)[2 * _ROWS_TO_JUDGE_BY]]
    return rows[np.lexsort((table.known[rows], table.entities[rows]))]


def _is_structural(values: pd.Series, entities: Codes, times: Instants, parts: list[Any]) -> bool:
    try:
        codes = combined_codes([values], len(values))
    except (TypeError, NotImplementedError):  # lists and other nested values
        return False
    if not codes.any():
        return False
    if holds_dates(values.array) or (is_time_name(str(values.name)) and not is_measure(values)):
        return True
    if _is_fixed_by(entities, codes) or _follows_calendar(codes, parts):
        return True
    if values.dtype.kind in "iufm" and codes.max() > 1:
        steps = values.astype("float64" if values.dtype.kind != "m" else values.dtype).diff()
        steps = steps[np.r_[False, entities[1:] == entities[:-1]]].dropna().to_numpy()
        zero = np.zeros(1, steps.dtype)
        moves_often = (steps != zero).mean() > 0.02 if len(steps) else False
        # A balance also only falls, but it is a measure; a count of months left is not.
        if moves_often and (
            (steps >= zero).all() or (not is_measure(values) and (steps <= zero).all())
        ):
            return True
    if is_measure(values) or not _is_fixed_by(times, codes):
        return False
    in_time_order = codes[np.argsort(times, kind="stable")]
    return len(np.unique(times)) < len(times) / 2 or _runs(in_time_order) == codes.max() + 1


def _is_fixed_by(key: Any, codes: Codes) -> bool:
    groups, distinct = pd.factorize(key)
    some_value = np.empty(len(distinct), codes.dtype)
    some_value[groups] = codes
    return bool((some_value[groups] == codes).all())


def _runs(values: Any) -> int:
    return int((values[1:] != values[:-1]).sum()) + 1
