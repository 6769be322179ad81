"""Finds the input row, and the decision time, that an output row stands for."""

from collections.abc import Hashable, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leaklint.panel.clock import MISSING, read_clock
from leaklint.panel.codes import factorized, look_up
from leaklint.panel.keys import key_values
from leaklint.panel.stamps import Instants
from leaklint.runtime.inputs.tables import Inputs, Rows, has_default_index
from leaklint.runtime.outputs.columns import read_column

Ids = NDArray[np.uint64]
# The keys that an output is sorted by. With none, it is in the input's order.
Order = tuple[Literal["entity", "time"], ...]

_MIXER = np.uint64(0x9E3779B97F4A7C15)


def rows_by_index(frame: pd.DataFrame, inputs: Inputs) -> Rows | None:
    """The position in the main table of each output row, going by index or else by position."""
    own, index = inputs.main.frame.index, frame.index
    if len(index) == len(own) and (index.equals(own) or has_default_index(frame)):
        return np.arange(len(own))
    if not own.is_unique or (has_default_index(frame) and not has_default_index(inputs.main.frame)):
        return None
    if index.nlevels > own.nlevels:  # groupby puts its keys in front
        index = index.droplevel(list(range(index.nlevels - own.nlevels)))
    if index.nlevels != own.nlevels or index.name not in (None, own.name):
        return None
    rows = own.get_indexer(index)
    return rows if (rows >= 0).all() else None


def rows_in_order(inputs: Inputs, order: Order) -> Rows:
    """The positions of the main table's rows after a stable sort."""
    main = inputs.main
    ids = [pd.factorize(key_values(main.frame, name), sort=True)[0] for name in inputs.keys.entity]
    ranks = {"entity": ids, "time": [main.known]}
    keys = [rank for key in order for rank in ranks[key]]
    return np.lexsort([np.arange(len(main)), *reversed(keys)])


def rows_by_values(frame: pd.DataFrame, inputs: Inputs, names: Sequence[Hashable]) -> Rows | None:
    """The same, going by input columns that were carried through. -1 where values repeat."""
    own, shown = (pd.Index(hashed(table, names)) for table in (inputs.main.frame, frame))
    if not shown.isin(own).all():
        return None
    single = np.flatnonzero(~own.duplicated(keep=False))
    return look_up(single, own[single].get_indexer(shown), -1)


def has_input_keys(frame: pd.DataFrame, inputs: Inputs, names: Sequence[Hashable]) -> bool:
    """Whether the output has the input's own time and entity, row for row."""
    given, own = inputs.main.frame, (inputs.keys.time, *inputs.keys.entity)
    return len(frame) == len(given) and all(
        key_values(frame, shown).array.equals(key_values(given, name).array)
        for shown, name in zip(names, own, strict=False)
    )


def mixed(keys: Ids, more: Ids) -> Ids:
    return keys * _MIXER + more


def hashed(frame: pd.DataFrame, names: Sequence[Hashable]) -> Ids:
    keys = np.zeros(len(frame), np.uint64)
    for name in names:
        values = pd.Series(key_values(frame, name).array)
        keys = mixed(keys, pd.util.hash_array(read_column(values).portable()))
    return keys


def with_occurrence(keys: Ids) -> Ids:
    """The very same array if no key repeats."""
    if pd.Index(keys).is_unique:
        return keys
    occurrences = pd.Series(keys).groupby(keys, sort=False).cumcount().to_numpy(np.uint64)
    return pd.util.hash_array(keys) + occurrences


def stamp_times(
    distinct: pd.Index, name: Hashable, inputs: Inputs, *, as_instants: bool
) -> Instants:
    """A stamp inside one of the input's periods is decided with it, and a longer one at its end."""
    main = inputs.clock
    if distinct.dtype == main.labels.dtype and (as_instants or 2 * len(distinct) > len(main.ends)):
        places = main.labels.get_indexer(distinct)
        if (places >= 0).all():
            return inputs.decisions[places]
    own = read_clock(distinct, name, like=main, as_instants=as_instants)
    starts, ends = own.per_row(own.starts), own.per_row(own.ends)
    around = (np.searchsorted(main.starts, starts, side="right") - 1).clip(0)
    is_inside = (main.starts[around] <= starts) & (ends <= main.ends[around])
    return np.where(
        is_inside, inputs.decisions[around], starts if inputs.decides_at_start else ends
    )


def row_times(values: Any, name: Hashable, inputs: Inputs) -> Instants:
    codes, distinct = factorized(values)
    return look_up(stamp_times(distinct, name, inputs, as_instants=False), codes, MISSING)
