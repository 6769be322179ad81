"""Dates the rows of an output, and gives each an id by which to find it in another output.

Rows go by their time, entity and occurrence if the output shows its time; failing that by the
input row that their index names; failing that by position.
"""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leaklint.errors import InputError
from leaklint.names import is_time_name
from leaklint.panel.clock import MISSING, holds_dates, read_clock
from leaklint.panel.keys import Codes, key_names, key_values, level_names, single_names
from leaklint.panel.stamps import Instants
from leaklint.runtime.inputs.entities import EntityIds
from leaklint.runtime.inputs.tables import Inputs, Rows, has_default_index
from leaklint.runtime.outputs.columns import Column, read_column

Ids = NDArray[np.uint64]

_MIXER = np.uint64(0x9E3779B97F4A7C15)
_MOST_CARRIED = 4


class UndatedError(Exception):
    """Nothing tells which input rows, or which times, an output's rows belong to."""


@dataclass(frozen=True, eq=False)
class Output:
    """`times` holds each row's decision time, and `entities` -1 where the entity is not known.

    `keys` are what the output shows of a row's identity. Where rows share them, `ids` adds the
    occurrence; otherwise they are the same array.
    """

    columns: dict[str, Column]
    times: Instants
    entities: Codes
    keys: Ids
    ids: Ids

    def __len__(self) -> int:
        return len(self.times)

    @property
    def has_ties(self) -> bool:
        return self.keys is not self.ids

    @cached_property
    def id_index(self) -> pd.Index:
        return pd.Index(self.ids)


@dataclass(frozen=True, eq=False)
class Layout:
    """How one function's outputs are dated. It is chosen once, so that all are dated alike.

    `time`, `entity` and `others` name the output's keys, and `stamps` maps the values of its time
    to decision times. Without a time, rows are traced to the input: by the input columns that
    were `carried` through, if any are named, and else by index or position.
    """

    time: Hashable | None = None
    entity: tuple[Hashable, ...] = ()
    others: tuple[Hashable, ...] = ()
    stamps: pd.Series | None = None
    carried: tuple[Hashable, ...] = ()
    as_of: int | None = None

    def read(self, frame: pd.DataFrame, inputs: Inputs) -> Output:
        used = {self.time, *self.entity, *self.others} - {None}
        if not used <= set(key_names(frame)):
            raise UndatedError
        if self.time is None and self.as_of is None:
            rows = (
                _by_values(frame, inputs, self.carried)
                if self.carried
                else input_rows(frame, inputs)
            )
            if rows is None:
                raise UndatedError
            times, entities = inputs.main.known[rows], inputs.main.entities[rows]
            keys = inputs.main.origins[rows].astype(np.uint64)
            may_repeat = not (rows[1:] > rows[:-1]).all()
        else:
            times, entities, keys = self._by_keys(frame, inputs)
            may_repeat = True
        columns = {name: read_column(values) for name, values in _named(frame, skip=used)}
        return Output(columns, times, entities, keys, _unique(keys) if may_repeat else keys)

    def _by_keys(self, frame: pd.DataFrame, inputs: Inputs) -> tuple[Instants, Codes, Ids]:
        main = inputs.main
        is_same_rows = self.as_of is None and _shows_input_keys(
            frame, inputs, self.time, self.entity
        )
        times = main.known if is_same_rows else self._times(frame, inputs)
        others = [key_values(frame, name) for name in self.others]
        if is_same_rows:
            entities = main.entities
        elif self.entity:
            entities = EntityIds(inputs).codes_in(frame)
        else:
            entities = np.full(len(frame), -1 if inputs.keys.entity else 0)
        keys = pd.util.hash_array(times)
        if self.entity:
            keys = keys * _MIXER + entities.astype(np.uint64)
            if (entities < 0).any():  # ids that the input lacks still tell rows apart
                strangers = _hashed([key_values(frame, name) for name in self.entity], len(frame))
                keys = np.where(entities < 0, keys + strangers, keys)
        return times, entities, keys * _MIXER + _hashed(others, len(frame)) if others else keys

    def _times(self, frame: pd.DataFrame, inputs: Inputs) -> Instants:
        if self.as_of is not None:
            return np.full(len(frame), self.as_of)
        assert self.stamps is not None
        codes, distinct = pd.factorize(key_values(frame, self.time))
        places = self.stamps.index.get_indexer(pd.Index(distinct))
        times = np.append(self.stamps.to_numpy(), MISSING)[places]
        if (new := places < 0).any():
            times[new] = _decision_times(distinct[new], self.time, inputs, as_instants=True)[1]
        return np.append(times, MISSING)[codes]


def choose_layout(frame: pd.DataFrame, inputs: Inputs, as_of: int | None = None) -> Layout:
    entity = _entity_shown(frame, inputs)
    if as_of is not None:
        return Layout(entity=entity, others=_other_keys(frame, inputs, None, entity), as_of=as_of)
    rows = input_rows(frame, inputs)
    time = _time_shown(
        frame, inputs, is_traceable=rows is not None and len(rows) == len(inputs.main)
    )
    if time is None:
        return Layout(carried=_carried_elsewhere(frame, inputs, rows))
    try:
        labels, decisions = _decision_times(key_values(frame, time), time, inputs)
    except InputError:  # the name now holds something else, such as the month of the year
        return Layout()
    layout = Layout(time, entity, stamps=pd.Series(decisions, labels))
    if rows is not None and _is_rounded(layout._times(frame, inputs), inputs.main.known[rows]):
        if not entity or (EntityIds(inputs).codes_in(frame) == inputs.main.entities[rows]).all():
            return Layout()
    return replace(layout, others=_other_keys(frame, inputs, time, entity))


def input_rows(frame: pd.DataFrame, inputs: Inputs) -> Rows | None:
    """The position in the main table of each output row, going by index or else by position."""
    own, index = inputs.main.frame.index, frame.index
    if len(index) == len(own) and (index.equals(own) or has_default_index(frame)):
        return np.arange(len(own))
    if not own.is_unique or (has_default_index(frame) and not has_default_index(inputs.main.frame)):
        return None
    if index.nlevels > own.nlevels:  # groupby puts its keys in front
        index = index.droplevel(list(range(index.nlevels - own.nlevels)))
    if index.nlevels != own.nlevels or (index.name is not None and index.name != own.name):
        return None
    rows = own.get_indexer(index)
    return rows if (rows >= 0).all() else None


def _named(frame: pd.DataFrame, skip: set[Hashable]) -> list[tuple[str, pd.Series]]:
    """Columns by the names that a report gives them. A repeated name gets a number."""
    seen: dict[str, int] = {}
    named = []
    for label, values in frame.items():
        name = str(label)
        seen[name] = seen.get(name, 0) + 1
        if label not in skip:
            named.append((name if seen[name] == 1 else f"{name}.{seen[name] - 1}", values))
    return named


def _time_shown(frame: pd.DataFrame, inputs: Inputs, *, is_traceable: bool) -> Hashable | None:
    names, own = single_names(frame), inputs.keys.time
    if own in names and not (
        own == "index" and own not in frame.columns and has_default_index(frame)
    ):
        return own
    if is_traceable and not holds_dates(frame.index.get_level_values(-1).array):
        return None
    levels = [name for name in level_names(frame) if name not in frame.columns]
    # Where rows can be traced to the input, a date among the columns is a feature.
    traced = not has_default_index(frame) and input_rows(frame, inputs) is not None
    columns = [] if traced else sorted(names, key=lambda name: not is_time_name(str(name)))
    for name in [*levels, *columns]:
        values = key_values(frame, name)
        may_be_date = values.dtype.kind not in "iuf" or is_time_name(str(name))
        if may_be_date and holds_dates(values.array) and not pd.isna(values).any():
            return name
    return None


def _entity_shown(frame: pd.DataFrame, inputs: Inputs) -> tuple[Hashable, ...]:
    """The entity columns, unless they are absent or the function has recoded them."""
    entity = inputs.keys.entity
    if not entity or not set(entity) <= set(single_names(frame)):
        return ()
    return entity if (EntityIds(inputs).codes_in(frame.iloc[:2000]) >= 0).mean() > 0.5 else ()


def _other_keys(
    frame: pd.DataFrame, inputs: Inputs, time: Hashable | None, entity: tuple[Hashable, ...]
) -> tuple[Hashable, ...]:
    """What else tells apart the rows of an aggregate: its index levels, or the input's labels."""
    if _shows_input_keys(frame, inputs, time, entity):
        return ()
    shown = [name for name in (time, *entity) if name is not None]
    known = {name for table in inputs.tables.values() for name in key_names(table.frame)}
    others = []
    for name in reversed(single_names(frame)):
        values = key_values(frame, name)
        if name in frame.columns:
            is_key = name in known and (values.dtype.kind in "OU" or name in inputs.keys.entity)
            is_key = (
                is_key
                and not entity
                and name not in inputs.keys.entity[: len(frame) == len(inputs.main)]
            )
        else:
            is_key = (
                values.name is not None
                or values.dtype.kind != "i"
                or (time is None and not has_default_index(frame))
            )
        keys = [key_values(frame, key) for key in (*shown, *others)]
        if is_key and name not in shown and pd.Index(_hashed(keys, len(frame))).has_duplicates:
            others.append(name)
    return tuple(others)


def _shows_input_keys(
    frame: pd.DataFrame, inputs: Inputs, time: Hashable | None, entity: tuple[Hashable, ...]
) -> bool:
    """Whether the output has the input's own keys, row for row."""
    given = inputs.main.frame
    if len(frame) != len(given) or time != inputs.keys.time:
        return False
    return all(
        key_values(frame, n).array.equals(key_values(given, n).array) for n in (time, *entity)
    )


def _decision_times(
    values: Any, name: Hashable, inputs: Inputs, *, as_instants: bool = False
) -> tuple[pd.Index, Instants]:
    """For each distinct stamp, the later of its own period's end and that of the input's period."""
    main = inputs.clock
    distinct = pd.Index(pd.factorize(values)[1])
    places = main.labels.get_indexer(distinct) if distinct.dtype == main.labels.dtype else None
    if (
        places is not None
        and (places >= 0).all()
        and (as_instants or 2 * len(places) > len(main.labels))
    ):
        return distinct, inputs.decisions[places]
    own = read_clock(distinct, name, like=main, as_instants=as_instants)
    starts, ends = own.per_row(own.starts), own.per_row(own.ends)
    around = (np.searchsorted(main.starts, starts, side="right") - 1).clip(0)
    is_inside = (main.starts[around] <= starts) & (ends <= main.ends[around])
    return distinct, np.where(
        is_inside, inputs.decisions[around], starts if inputs.decides_at_start else ends
    )


def decision_times_of(values: Any, name: Hashable, inputs: Inputs) -> Instants:
    """An instant per row, for a column of times in any frame."""
    return np.append(_decision_times(values, name, inputs)[1], MISSING)[pd.factorize(values)[0]]


def _is_rounded(shown: Instants, known: Instants) -> bool:
    """Whether the output's times are the input's made coarser, as by `floor` or `to_period`."""
    if np.array_equal(shown, known):
        return False
    order = np.argsort(known, kind="stable")
    steps, own_steps = np.diff(shown[order]), np.diff(known[order])
    return bool(
        (steps >= 0).all() and not steps[own_steps == 0].any() and (steps[own_steps > 0] == 0).any()
    )


def _carried_elsewhere(
    frame: pd.DataFrame, inputs: Inputs, rows: Rows | None
) -> tuple[Hashable, ...]:
    """Input columns whose values show that the rows are not the ones that their index suggests."""
    given = inputs.main.frame
    shared = [name for name in single_names(frame) if name in frame.columns]
    shared = [name for name in shared if name in given.columns and name in single_names(given)]
    shared = [name for name in shared if frame[name].dtype == given[name].dtype]
    shared = [
        name for name in shared if given[name].dtype.kind in "iuf" or name in inputs.keys.entity
    ]
    if rows is not None and any(
        given[name].nunique() > 20 and frame[name].array.equals(given[name].array.take(rows))
        for name in shared[:_MOST_CARRIED]
    ):
        return ()
    carried = tuple(name for name in shared if frame[name].isin(given[name]).all())[:_MOST_CARRIED]
    traced = _by_values(frame, inputs, carried) if carried else None
    if traced is None or (rows is not None and np.array_equal(traced, rows)):
        return ()
    return carried if len(pd.unique(traced)) == len(traced) else ()


def _by_values(frame: pd.DataFrame, inputs: Inputs, names: tuple[Hashable, ...]) -> Rows | None:
    if not set(names) <= set(frame.columns):
        return None
    own, shown = (
        _unique(_hashed([table[name] for name in names], len(table)))
        for table in (inputs.main.frame, frame)
    )
    rows = pd.Index(own).get_indexer(pd.Index(shown))
    return rows if (rows >= 0).all() else None


def _hashed(columns: list[Any], rows: int) -> Ids:
    keys = np.zeros(rows, np.uint64)
    for values in columns:
        keys = keys * _MIXER + pd.util.hash_array(read_column(pd.Series(values.array)).portable())
    return keys


def _unique(keys: Ids) -> Ids:
    if pd.Index(keys).is_unique:
        return keys
    occurrences = pd.Series(keys).groupby(keys, sort=False).cumcount().to_numpy(np.uint64)
    return pd.util.hash_array(keys) + occurrences
