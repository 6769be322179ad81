"""Adds a row for each period that is missing from an entity's history."""

import datetime as dt
from collections.abc import Hashable, Sequence
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.panel.clock import Clock, read_clock
from leaklint.panel.frequency import MONTHS_IN, NANOSECONDS_IN, Frequency
from leaklint.panel.gaps import find_gaps, open_ordinals, spread
from leaklint.panel.history import Histories, Integers
from leaklint.panel.keys import entity_codes, key_values, level_names, resolve_keys
from leaklint.panel.reading import as_pandas
from leaklint.panel.stamps import DAY, to_wall

Frame = TypeVar("Frame")

INFER: Any = ...
MOST_ADDED_ROWS = 200_000_000
_SPELLINGS = ("%Y", "%Y%m", "%Y%m%d", "%Y-%m", "%Y-%m-%d", "%Y-%m-%d %H:%M:%S", "%b-%Y")


def entity_argument(entity: Any) -> tuple[Any, ...] | None:
    """An `entity=` keyword as `resolve_keys` takes it: left out is inferred, None is one series."""
    if entity is INFER or entity is None:
        return None if entity is INFER else ()
    return tuple(entity) if isinstance(entity, list | tuple) else (entity,)


def complete_calendar(
    frame: Frame,
    time: str | None = None,
    entity: str | Sequence[str] | None = INFER,
    *,
    frequency: str | None = None,
) -> Frame:
    """The frame sorted by entity and time, with a row for each missing period.

    New rows hold their keys and are otherwise null. None is added before an entity's first row
    or after its last, nor for weekends and holidays. Takes and returns pandas or polars.
    """
    table = as_pandas(frame)
    keys = resolve_keys(table, time, entity_argument(entity))
    clock = read_clock(key_values(table, keys.time), keys.time, frequency=frequency)
    owners = entity_codes(table, keys.entity)
    new_owners, new_times, order = _missing_rows(owners, clock)
    models = np.unique(owners, return_index=True)[1][new_owners]
    added = pd.DataFrame({name: key_values(table, name).array[models] for name in keys.entity})
    added[keys.time] = new_times.astype(_plain(key_values(table, keys.time).dtype))
    if isinstance(frame, pd.DataFrame | pd.Series):
        return _with_pandas_rows(table, added, order, keys.entity)
    return _with_polars_rows(frame, added, order, keys.entity)


def _missing_rows(owners: Integers, clock: Clock) -> tuple[Integers, pd.Index, Integers]:
    """The new rows' entities and times, and the time order of old and new rows stacked."""
    if (clock.codes < 0).any():
        raise InputError(f"Some rows have no '{clock.name}', so they have no place in a calendar.")
    if clock.frequency is None and len(clock.labels) > 2:
        raise InputError(f"'{clock.name}' has no regular period. Give one, as in frequency='M'.")
    histories = Histories.of(owners, clock.codes)
    if histories.repeated_rows:
        raise InputError(f"{histories.repeated_rows:,} row(s) repeat an entity and '{clock.name}'.")
    gaps = find_gaps(histories, clock)
    if gaps.missing.sum() > MOST_ADDED_ROWS:
        raise InputError(f"{gaps.missing.sum():,} periods are missing. Is the frequency right?")
    ordinals = open_ordinals(clock)
    gap, nth = spread(gaps.missing)
    wanted = ordinals[gaps.after[gap]] + nth + 1
    distinct, which = np.unique(wanted, return_inverse=True)
    previous = np.searchsorted(ordinals, distinct, side="right") - 1
    labels = map(_label_after, [clock] * len(distinct), previous, distinct - ordinals[previous])
    order = np.argsort(np.r_[ordinals[clock.codes], wanted], kind="stable")
    return gaps.entity[gap], pd.Index(list(labels), dtype=object)[which], order


def _label_after(clock: Clock, code: int, periods: int) -> Any:
    """The time some periods after one of the clock's own, in the type and spelling of that one."""
    label = clock.labels[code]
    if not periods or clock.frequency is None:
        return label
    length = Frequency(clock.frequency.unit, clock.frequency.count * int(periods))
    if not clock.is_calendar:
        if isinstance(label, dt.timedelta):
            return label + pd.Timedelta(length.count)
        step = length.count if clock.scale == 1 else length.count / clock.scale
        return str(int(label) + step) if isinstance(label, str) else label + step
    start = pd.Timestamp(to_wall(clock.starts[code : code + 1], clock.zone)[0])
    if isinstance(label, dt.datetime):
        return _moved(pd.Timestamp(label), length)
    moved = _moved(start, length)
    if isinstance(label, pd.Period):
        return moved.to_period(label.freq)
    if isinstance(label, dt.date):
        return moved.date()
    for spelling in _SPELLINGS:
        if start.strftime(spelling) == str(label).removesuffix(".0"):
            return type(label)(moved.strftime(spelling))
    raise InputError(f"Convert '{clock.name}' to dates first: new ones cannot be spelled like it.")


def _moved(time: pd.Timestamp, length: Frequency) -> pd.Timestamp:
    if length.unit in MONTHS_IN:
        moved = time + pd.DateOffset(months=MONTHS_IN[length.unit] * length.count)
        return moved + pd.offsets.MonthEnd(0) if time.is_month_end else moved
    if length.unit == "business day":
        return time + pd.offsets.BDay(length.count)
    span = NANOSECONDS_IN[length.unit] * length.count
    # Whole days keep the hour on the wall across a change to summer time.
    is_days = NANOSECONDS_IN[length.unit] >= DAY
    return time + (pd.DateOffset(days=span // DAY) if is_days else pd.Timedelta(span))


def _plain(dtype: Any) -> Any:
    return dtype.categories.dtype if isinstance(dtype, pd.CategoricalDtype) else dtype


def _with_pandas_rows(
    table: pd.DataFrame, added: pd.DataFrame, order: Integers, entity: tuple[Hashable, ...]
) -> Any:
    levels = level_names(table)
    is_indexed_by_keys = any(name not in table.columns for name in added.columns)
    flat = table.rename_axis(levels).reset_index() if is_indexed_by_keys else table
    whole = pd.concat([flat, added] if len(added) else [flat], ignore_index=True).take(order)
    whole = whole.sort_values(list(entity), kind="stable") if entity else whole
    if is_indexed_by_keys:
        return whole.set_index(levels).rename_axis(table.index.names)
    return whole.reset_index(drop=True)


def _with_polars_rows(
    frame: Any, added: pd.DataFrame, order: Integers, entity: tuple[Hashable, ...]
) -> Any:
    import polars as pl

    whole = frame.lazy().collect()
    if len(added):
        rows = pl.from_pandas(added).cast({name: whole.schema[name] for name in added.columns})
        whole = pl.concat([whole, rows], how="diagonal")
    whole = whole[order].sort(entity, maintain_order=True) if entity else whole[order]
    return whole.lazy() if isinstance(frame, pl.LazyFrame) else whole
