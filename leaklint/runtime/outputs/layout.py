"""Dates the rows of an output, and gives each an id by which to find it in another output.

Rows go by their time, entity and occurrence if the output shows its time; failing that by the
input row that their index names; failing that by position.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.panel.clock import MISSING
from leaklint.panel.codes import Codes, factorized, look_up
from leaklint.panel.keys import key_names, key_values
from leaklint.panel.stamps import Instants
from leaklint.runtime.inputs.entities import EntityIds
from leaklint.runtime.inputs.tables import Inputs
from leaklint.runtime.outputs.columns import Column, read_column
from leaklint.runtime.outputs.identity import (
    Ids,
    Order,
    has_input_keys,
    hashed,
    mixed,
    rows_by_index,
    rows_by_values,
    rows_in_order,
    stamp_times,
    with_occurrence,
)


class UndatedError(InputError):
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


@dataclass(frozen=True, eq=False)
class Layout:
    """How one function's outputs are dated. It is chosen once, so that all are dated alike.

    `time`, `entity` and `others` name the output's keys, and `stamps` maps the values of its time
    to decision times. A time that is a year may have a `part_of_year`: a column, and the months
    in each of its steps. Without a time, rows are traced to the input: by the input columns that
    were `carried` through, if any are named, and else by index or position, in the given
    `order`.
    """

    time: Hashable | None = None
    entity: tuple[Hashable, ...] = ()
    part_of_year: tuple[Hashable, int] | None = None
    others: tuple[Hashable, ...] = ()
    stamps: pd.Series | None = None
    carried: tuple[Hashable, ...] = ()
    as_of: int | None = None
    order: Order = ()

    @property
    def goes_by_index(self) -> bool:
        return self.time is None and self.as_of is None and not self.carried

    def read(self, frame: pd.DataFrame, inputs: Inputs) -> Output:
        used = {self.time, *self.entity, *self.others} - {None}
        if not used.union(self.carried) <= set(key_names(frame)):
            raise UndatedError
        by_keys = self.time is not None or self.as_of is not None
        times, entities, keys = (self._by_keys if by_keys else self._by_rows)(frame, inputs)
        ids = keys if (keys[1:] > keys[:-1]).all() else with_occurrence(keys)
        return Output(_columns(frame, skip=used), times, entities, keys, ids)

    def _by_rows(self, frame: pd.DataFrame, inputs: Inputs) -> tuple[Instants, Codes, Ids]:
        if self.carried:
            rows = rows_by_values(frame, inputs, self.carried)
        elif self.order and len(frame) == len(inputs.main):
            rows = rows_in_order(inputs, self.order)
        else:
            rows = rows_by_index(frame, inputs)
        if rows is None:
            raise UndatedError
        main = inputs.main
        times = np.where(rows < 0, MISSING, main.known[rows])
        return (
            times,
            main.entities[rows],
            np.where(rows < 0, -1, main.origins[rows]).astype(np.uint64),
        )

    def _by_keys(self, frame: pd.DataFrame, inputs: Inputs) -> tuple[Instants, Codes, Ids]:
        if self.as_of is None and has_input_keys(frame, inputs, (self.time, *self.entity)):
            times, entities = inputs.main.known, inputs.main.entities
        elif self.entity:
            times, entities = (
                self.times(frame, inputs),
                EntityIds(inputs).codes_in(frame, self.entity),
            )
        else:
            times = self.times(frame, inputs)
            entities = np.full(len(frame), -1 if inputs.keys.entity else 0)
        keys = times.astype(np.uint64)
        if self.entity:
            keys = mixed(pd.util.hash_array(keys), entities.astype(np.uint64))
            if (entities < 0).any():  # ids that the input lacks still tell rows apart
                keys = np.where(entities < 0, keys + hashed(frame, self.entity), keys)
        return times, entities, mixed(keys, hashed(frame, self.others)) if self.others else keys

    def time_values(self, frame: pd.DataFrame) -> Any:
        values = key_values(frame, self.time)
        if self.part_of_year is None:
            return values
        name, months = self.part_of_year
        return values.to_numpy(int) * 100 + key_values(frame, name).to_numpy(int) * months

    def times(self, frame: pd.DataFrame, inputs: Inputs) -> Instants:
        if self.as_of is not None:
            return np.full(len(frame), self.as_of)
        assert self.stamps is not None
        codes, distinct = factorized(self.time_values(frame))
        places = self.stamps.index.get_indexer(distinct)
        times = look_up(self.stamps.to_numpy(), places, MISSING)
        if (new := places < 0).any():
            times[new] = stamp_times(distinct[new], self.time, inputs, as_instants=True)
        return look_up(times, codes, MISSING)


def _columns(frame: pd.DataFrame, skip: set[Hashable]) -> dict[str, Column]:
    """By the names that a report gives them. A repeated name gets a number."""
    seen: Counter[str] = Counter()
    columns = {}
    for label, values in frame.items():
        name = str(label)
        if label not in skip:
            columns[f"{name}.{seen[name]}" if seen[name] else name] = read_column(values)
        seen[name] += 1
    return columns
