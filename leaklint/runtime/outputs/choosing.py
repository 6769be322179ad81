"""Looks at a function's first output, and chooses how all its outputs are to be dated."""

from collections.abc import Hashable
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.names import is_entity_name, is_time_name
from leaklint.panel.clock import holds_dates
from leaklint.panel.codes import factorized
from leaklint.panel.keys import key_names, key_values, level_names, single_names
from leaklint.runtime.inputs.entities import EntityIds
from leaklint.runtime.inputs.tables import Inputs, Rows, has_default_index
from leaklint.runtime.outputs.identity import (
    has_input_keys,
    hashed,
    row_times,
    rows_by_index,
    rows_by_values,
    stamp_times,
)
from leaklint.runtime.outputs.layout import Layout

_MOST_CARRIED = 4
_SAMPLE = 2000
_FINER_THAN_MONTHS = frozenset({"week", "day", "hour"})


def choose_layout(frame: pd.DataFrame, inputs: Inputs, as_of: int | None = None) -> Layout:
    if as_of is not None:
        layout = Layout(entity=_entity_shown(frame, inputs, None), as_of=as_of)
        return replace(layout, others=_other_keys(frame, inputs, layout))
    rows = rows_by_index(frame, inputs)
    time = _time_shown(frame, inputs, rows)
    if time is None:
        return Layout(carried=_carried_elsewhere(frame, inputs, rows))
    layout = Layout(time, _entity_shown(frame, inputs, time), _part_of_year(frame, inputs, time))
    distinct = factorized(layout.time_values(frame))[1]
    try:
        times = stamp_times(distinct, time, inputs, as_instants=False)
    except InputError:  # the name now holds something else, such as the month of the year
        return Layout()
    layout = replace(layout, stamps=pd.Series(times, distinct))
    if has_input_keys(frame, inputs, (time, *layout.entity)):
        return layout
    if rows is not None and _rounds_the_time(frame, inputs, layout, rows):
        return Layout()
    return replace(layout, others=_other_keys(frame, inputs, layout))


def _time_shown(frame: pd.DataFrame, inputs: Inputs, rows: Rows | None) -> Hashable | None:
    """Where rows can be traced to the input, a date among the columns is just a feature."""
    names, own = single_names(frame), inputs.keys.time
    levels = [] if has_default_index(frame) else level_names(frame)
    levels = [name for name in levels if name not in frame.columns]
    if own in names and (own in frame.columns or own in levels):
        return own
    columns = [name for name in names if name in frame.columns]
    dated = [name for name in (*levels, *columns) if _holds_times(frame, name, inputs)]
    if rows is not None and not has_default_index(frame):
        return next((name for name in dated if name in levels), None)
    if len(frame) == len(inputs.main) and rows is not None:
        return next((name for name in dated if _is_renamed_time(frame, name, inputs)), None)
    if _carried_elsewhere(frame, inputs, None):
        return None
    return min(
        dated, key=lambda name: (name not in levels, not is_time_name(str(name))), default=None
    )


def _holds_times(frame: pd.DataFrame, name: Hashable, inputs: Inputs) -> bool:
    values, clock = key_values(frame, name), inputs.clock
    if values.dtype.kind in "iuf":
        if not is_time_name(str(name)) or not len(values):
            return False
        if clock.labels.dtype.kind in "iuf" and values.isin(clock.labels).all():
            return True
        if _are_years(values, inputs):  # a finer part that we cannot read would be lost
            return _FINER_THAN_MONTHS.isdisjoint(str(own).lower() for own in key_names(frame))
    return clock.is_calendar and holds_dates(values.array) and not pd.isna(values).any()


def _are_years(values: Any, inputs: Inputs) -> bool:
    if values.dtype.kind not in "iu" or not inputs.clock.is_calendar or pd.isna(values).any():
        return False
    first, last = (pd.Timestamp(inputs.clock.starts[place]).year for place in (0, -1))
    return bool(first - 1 <= values.min() and values.max() <= last + 1)


def _part_of_year(
    frame: pd.DataFrame, inputs: Inputs, time: Hashable
) -> tuple[Hashable, int] | None:
    if time == inputs.keys.time or not _are_years(key_values(frame, time), inputs):
        return None
    for part, months in (("month", 1), ("quarter", 3)):
        for name in (name for name in single_names(frame) if str(name).lower() == part):
            if key_values(frame, name).isin(range(1, 12 // months + 1)).all():
                return name, months
    return None


def _is_renamed_time(frame: pd.DataFrame, name: Hashable, inputs: Inputs) -> bool:
    try:
        times = row_times(key_values(frame, name), name, inputs)
    except InputError:
        return False
    return np.array_equal(np.sort(times), np.sort(inputs.main.known))


def _entity_shown(
    frame: pd.DataFrame, inputs: Inputs, time: Hashable | None
) -> tuple[Hashable, ...]:
    """The entity columns, unless they are absent or recoded. A single one may be renamed."""
    entity, names = inputs.keys.entity, single_names(frame)
    ids, sample = EntityIds(inputs), frame.iloc[:_SAMPLE]
    if entity and set(entity) <= set(names):
        is_own = has_input_keys(frame, inputs, (time, *entity)) if time is not None else False
        return entity if is_own or (ids.codes_in(sample) >= 0).mean() > 0.5 else ()
    for name in names if len(entity) == 1 and len(frame) else ():
        is_label = key_values(frame, name).dtype.kind in "OU" or is_entity_name(str(name))
        keys = [name] if time is None else [time, name]
        if is_label and name != time and _are_ids(sample, name, ids) and _is_unique(sample, keys):
            return (name,)
    return ()


def _are_ids(frame: pd.DataFrame, name: Hashable, ids: EntityIds) -> bool:
    try:
        return bool((ids.codes_in(frame, [name]) >= 0).all())
    except (TypeError, NotImplementedError):  # lists and other nested values
        return False


def _is_unique(frame: pd.DataFrame, names: list[Hashable]) -> bool:
    return bool(pd.Index(hashed(frame, names)).is_unique)


def _other_keys(frame: pd.DataFrame, inputs: Inputs, layout: Layout) -> tuple[Hashable, ...]:
    """What else tells apart an aggregate's rows: its index levels, or labels from the input."""
    shown = [name for name in (layout.time, *layout.entity) if name is not None]
    # Unnamed integers are row numbers, unless nothing else says which row is which.
    is_only_identity = not shown and not has_default_index(frame)
    levels = [
        name
        for name, level in zip(level_names(frame), frame.index.names, strict=True)
        if name not in frame.columns
        if level is not None or key_values(frame, name).dtype.kind != "i" or is_only_identity
    ]
    known = {name for table in inputs.tables.values() for name in key_names(table.frame)}
    is_aggregate = len(frame) != len(inputs.main)
    labels = [
        name
        for name in single_names(frame)
        if name in frame.columns and is_aggregate and not layout.entity
        if name in inputs.keys.entity or (name in known and frame[name].dtype.kind in "OU")
    ]
    others: list[Hashable] = []
    for name in (*levels, *labels):
        if name not in shown and not _is_unique(frame, [*shown, *others]):
            others.append(name)
    return tuple(others)


def _rounds_the_time(frame: pd.DataFrame, inputs: Inputs, layout: Layout, rows: Rows) -> bool:
    """Whether these are the input's rows with their time made coarser, as by `floor`."""
    known = inputs.main.known[rows]
    order = np.argsort(known, kind="stable")
    steps, is_tied = np.diff(layout.times(frame, inputs)[order]), np.diff(known[order]) == 0
    if (steps < 0).any() or steps[is_tied].any() or steps[~is_tied].all():
        return False
    if not layout.entity:
        return True
    return np.array_equal(
        EntityIds(inputs).codes_in(frame, layout.entity), inputs.main.entities[rows]
    )


def _carried_elsewhere(
    frame: pd.DataFrame, inputs: Inputs, rows: Rows | None
) -> tuple[Hashable, ...]:
    """Input columns whose values show that the rows are not the ones that their index suggests."""
    given = inputs.main.frame
    if rows is not None and not has_default_index(frame):
        return ()
    names = set(single_names(frame)).intersection(frame.columns, given.columns)
    shared = [name for name in single_names(given) if name in names]
    shared = [name for name in shared if frame[name].dtype == given[name].dtype]
    shared = [
        name for name in shared if given[name].dtype.kind in "iuf" or name in inputs.keys.entity
    ]
    if rows is not None:
        in_place = [n for n in shared if frame[n].array.equals(given[n].array.take(rows))]
        if len(in_place) == len(shared) or any(
            given[n].iloc[:_SAMPLE].nunique() > 20 for n in in_place
        ):
            return ()
    copied = (name for name in shared if frame[name].isin(given[name]).all())
    carried = tuple(islice(copied, _MOST_CARRIED))
    traced = rows_by_values(frame, inputs, carried) if 0 < len(carried) < frame.shape[1] else None
    if traced is None or len(traced) < 3 or (traced < 0).mean() > 0.1:
        return ()
    # One column that is merely out of step may be a lead under its old name.
    return carried if len(carried) > 1 or np.median(np.abs(np.diff(traced))) > 1 else ()
