"""Works out, from the keys and the options, when each row and cell of the inputs became known."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.findings import Report
from leaklint.names import is_as_of_name, is_time_name, words_of
from leaklint.options.audit import ProbeOptions
from leaklint.panel.clock import MISSING, Clock, holds_dates, read_clock
from leaklint.panel.codes import Codes
from leaklint.panel.frequency import Frequency
from leaklint.panel.keys import (
    Keys,
    entity_codes,
    find_name,
    key_names,
    key_values,
    resolve_keys,
    single_names,
)
from leaklint.panel.stamps import Instants
from leaklint.panel.windows import (
    decision_times,
    describes_days,
    known_times,
    may_come_later_that_day,
    window_ends,
)
from leaklint.runtime.inputs.containers import unpack
from leaklint.runtime.inputs.entities import EntityIds
from leaklint.runtime.inputs.structure import free_columns
from leaklint.runtime.inputs.tables import Inputs, LateCells, Table
from leaklint.runtime.subject import Subject

# When something takes effect is often known long before, so these words prove nothing.
_SCHEDULED = {"effective", "valid"}


def date_inputs(
    subject: Subject, options: ProbeOptions, report: Report, all_times: Any = None
) -> Inputs:
    """Adds what it inferred, and what it could not date, to the report.

    A shard keeps the calendar of its whole table, which has `all_times`.
    """
    as_of = {find_name(name, subject.inputs, "table"): col for name, col in options.as_of.items()}
    inputs = _main_table(subject, options, report, all_times)
    ids = EntityIds(inputs)
    for name, given in subject.inputs.items():
        if name != subject.data_name:
            side = _side_table(name, given, as_of.get(name), inputs, ids, options, report)
            inputs = inputs.with_tables({name: side})
    inputs = inputs.with_tables({name: _with_free_columns(name, inputs) for name in inputs.tables})
    main = _with_late_columns(inputs, as_of.get(subject.data_name), options, report)
    inputs = inputs.with_main(main)
    for name, lag in options.lags.items():
        inputs = _lagged(inputs, name, lag, options)
        report.checked.append(f"'{name}' counts as published late, by {lag}.")
    for name, table in inputs.tables.items():
        if table.dated_by is None:
            report.unchecked.append(_undated(name, table.frame))
    return inputs


def _main_table(subject: Subject, options: ProbeOptions, report: Report, all_times: Any) -> Inputs:
    frame, container = unpack(subject.inputs[subject.data_name], subject.data_name)
    if not len(frame):
        raise InputError(f"The table '{subject.data_name}' has no rows.")
    keys = resolve_keys(frame, options.time, options.entity, exclude=options.label)
    times = key_values(frame, keys.time)
    if all_times is not None:
        times = pd.concat([pd.Series(times), all_times], ignore_index=True)
    clock = read_clock(
        times, keys.time, date_format=options.date_format, frequency=options.frequency
    )
    clock = replace(clock, codes=clock.codes[: len(frame)])
    if not len(clock.ends):
        raise InputError(f"The time column '{keys.time}' is empty in every row.")
    report.checked.append(keys.sentence)
    if undated := int((clock.codes < 0).sum()):
        report.unchecked.append(f"{undated:,} rows have no '{keys.time}', so were never compared.")
    decisions = decision_times(clock, options.decision_time)
    entities, rows = entity_codes(frame, keys.entity), np.arange(len(frame))
    main = Table(frame, container, clock.per_row(decisions), entities, rows, keys.time)
    return Inputs(
        {subject.data_name: main},
        subject.data_name,
        keys,
        replace(clock, codes=clock.codes[:0]),
        decisions,
        decides_at_start=options.decision_time == "start",
        labels=frozenset(options.label),
    )


def _side_table(
    name: str,
    given: Any,
    declared: str | None,
    inputs: Inputs,
    ids: EntityIds,
    options: ProbeOptions,
    report: Report,
) -> Table:
    frame, container = unpack(given, name)
    has_entity = inputs.keys.entity and set(inputs.keys.entity) <= set(key_names(frame))
    entities: Codes = ids.codes_in(frame) if has_entity else np.full(len(frame), -1)
    table = Table(frame, container, np.full(len(frame), MISSING), entities, np.arange(len(frame)))
    column: Hashable | None
    if declared is not None:
        column = find_name(declared, key_names(frame), f"column in '{name}' named")
    elif (column := _as_of_column(frame, inputs.clock)) is None and name in options.lags:
        column = next(iter(_date_columns(frame)), None)
    if column is None:
        return table
    how = "" if declared else " (inferred)"
    report.checked.append(f"The rows of '{name}' are dated by '{column}'{how}.")
    known = _known(name, frame, column, inputs.clock, options)
    if undated := int((known == MISSING).sum()):
        report.unchecked.append(
            f"{undated:,} rows of '{name}' have no '{column}', so count as known."
        )
    is_vague = may_come_later_that_day(known, inputs.clock, options.decision_time)
    if is_vague and name not in options.lags:
        report.unchecked.append(
            f"'{column}' has no time of day, so a row of '{name}' counts as known as its day "
            f"starts. If it comes later, give `--lag {name}=1D`."
        )
    return replace(table, known=known, dated_by=column)


def _known(
    table: str, frame: pd.DataFrame, column: Hashable, clock: Clock, options: ProbeOptions
) -> Instants:
    values, spelling = key_values(frame, column), options.date_format
    names = {table, *map(str, frame.columns), *(f"{table}.{own}" for own in frame.columns)}
    is_lagged = not names.isdisjoint(options.lags)
    at_day_end = describes_days(values, column, clock, spelling, is_lagged=is_lagged)
    return known_times(values, column, clock, spelling, at_day_end=at_day_end)


def _date_columns(frame: pd.DataFrame) -> list[Hashable]:
    return [
        name
        for name in single_names(frame)
        if (is_time_name(str(name)) or is_as_of_name(str(name)) or name not in frame.columns)
        and holds_dates(key_values(frame, name).array)
    ]


def _as_of_column(frame: pd.DataFrame, clock: Clock) -> Hashable | None:
    counts = [name for name, dtype in frame.dtypes.items() if dtype.kind in "iu"]
    times = _date_columns(frame) if clock.is_calendar else counts
    named = [name for name in times if is_as_of_name(str(name))]
    return next((name for name in named if _SCHEDULED.isdisjoint(words_of(str(name)))), None)


def _undated(name: str, frame: pd.DataFrame) -> str:
    column = next(iter(_date_columns(frame)), "COL")
    return (
        f"'{name}' has no as-of column, so all of it counts as known from the start. "
        f"If it is not, give `--as-of {name}={column}`."
    )


def _with_free_columns(name: str, inputs: Inputs) -> Table:
    table = inputs.tables[name]
    if table.dated_by is None:
        return table
    keys: Keys = inputs.keys
    free = free_columns(table, inputs.clock, {keys.time, *keys.entity, table.dated_by})
    if name != inputs.main_name:  # a column that two tables share is likely what joins them
        shared, dtypes = set(key_names(inputs.main.frame)), table.frame.dtypes
        free = tuple(n for n in free if dtypes.index[n] not in shared or dtypes.iloc[n].kind == "f")
    return replace(table, free=free)


def _with_late_columns(
    inputs: Inputs, as_of: str | None, options: ProbeOptions, report: Report
) -> Table:
    main, clock = inputs.main, inputs.clock
    if inputs.decides_at_start:
        report.checked.append("A row is decided as its period starts, before its values are known.")
        main = _delayed(main, main.free, _by_row(inputs, np.maximum(clock.ends, clock.starts + 1)))
    if as_of is not None:
        column = find_name(as_of, key_names(main.frame), "as-of column")
        main = _delayed(
            main, main.free, _known(inputs.main_name, main.frame, column, clock, options)
        )
    elif (column := _as_of_column(main.frame, clock)) not in (None, inputs.keys.time):
        report.unchecked.append(
            f"'{column}' may date values that were joined before the function was called. "
            "`leaklint data` checks it."
        )
    if labels := tuple(n for n, name in enumerate(main.frame.columns) if name in inputs.labels):
        main = _delayed(main, labels, _label_ends(inputs, options, report))
    return main


def _label_ends(inputs: Inputs, options: ProbeOptions, report: Report) -> Instants:
    frame = inputs.main.frame
    if options.label_end:
        column = find_name(options.label_end, key_names(frame), "label-end column")
        ends = known_times(key_values(frame, column), column, inputs.clock, options.date_format)
        return np.where(ends == MISSING, inputs.clock.later(1)[-1], ends)
    if options.horizon is None:
        report.unchecked.append(
            "With no `--horizon`, a stored label counts as known one period after its row."
        )
    horizon = 1 if options.horizon is None else options.horizon
    return _by_row(inputs, window_ends(inputs.clock, horizon, options.decision_time))


def _by_row(inputs: Inputs, by_period: Instants) -> Instants:
    known = inputs.main.known
    return np.where(known == MISSING, MISSING, by_period[inputs.period_of(known)])


def _delayed(table: Table, columns: tuple[int, ...], known: Instants) -> Table:
    if not columns:
        return table
    free = tuple(sorted({*table.free, *columns}))
    return replace(table, free=free, late=(*table.late, LateCells(columns, known)))


def _lagged(inputs: Inputs, name: str, lag: Any, options: ProbeOptions) -> Inputs:
    """`name` is a table, a column of any table, or TABLE.COLUMN."""
    cells = {
        spelling: (owner, position)
        for owner, table in reversed(inputs.tables.items())
        for position, column in enumerate(table.frame.columns)
        for spelling in (str(column), f"{owner}.{column}")
    }
    name = str(find_name(name, [*inputs.tables, *cells], "table or column to lag named"))
    owner, position = (name, None) if name in inputs.tables else cells[name]
    table = inputs.tables[owner]
    if table.dated_by is None:
        raise InputError(f"'{owner}' has no dates to lag. Give `--as-of {owner}=COL`.")
    is_main = owner == inputs.main_name
    known = _by_row(inputs, inputs.clock.ends) if is_main else table.known
    distinct, places = np.unique(known, return_inverse=True)
    dated = distinct != MISSING
    distinct[dated] = _after_lag(distinct[dated], lag, inputs.clock)
    if position is None and not is_main:
        return inputs.with_tables({owner: replace(table, known=distinct[places])})
    columns = table.free if position is None else (position,)
    return inputs.with_tables({owner: _delayed(table, columns, distinct[places])})


def _after_lag(instants: Instants, lag: Any, clock: Clock) -> Instants:
    """A bare number counts periods of the data."""
    text = str(lag).strip()
    try:
        periods = float(text)
    except ValueError:
        if hasattr(lag, "total_seconds"):
            text = f"{math.ceil(lag.total_seconds())}s"
        return clock.add(instants, Frequency.parse(text))
    if not 0 <= periods < 10**6:
        raise InputError(f"A lag is a number of periods or a time such as 45D, not '{lag}'.")
    if clock.frequency is None:
        raise InputError(f"'{clock.name}' is irregular, so give the lag a unit, as in {lag}D.")
    if clock.frequency.unit == "business day":
        return clock.later(periods)[
            np.searchsorted(clock.ends, instants).clip(max=len(clock.ends) - 1)
        ]
    count = clock.frequency.count * math.ceil(periods)
    return clock.add(instants, replace(clock.frequency, count=count))
