"""Moves numbers in their last digits. Equal values stay equal, so ties keep their answers."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from leaklint.panel.codes import Flags
from leaklint.runtime.inputs.tables import Inputs, Table


def of_future(table: Table, cutoff: int, random: np.random.Generator) -> Table:
    """Fractions only, and not those that the past also holds."""
    future = table.known > cutoff

    def is_new(values: np.ndarray) -> Flags:
        return future & _are_fractions(values) & ~pd.Series(values).isin(values[~future]).to_numpy()

    return _jittered(table, "f", is_new, random)


def of_far_future(table: Table, cutoff: int, random: np.random.Generator) -> Table:
    """Coarser, for code that works in float32 or on integers. Each entity's next row is spared."""
    future = table.known > cutoff
    rows = np.flatnonzero(future)
    first = pd.Series(table.known[rows]).groupby(table.entities[rows]).transform("min")
    future[rows[table.known[rows] == first.to_numpy()]] = False
    return _jittered(table, "iuf", lambda _: future, random, digits_of=np.float32)


def everywhere(inputs: Inputs, seed: int = 0, *, whole_numbers: bool = False) -> Inputs:
    """The past as well as the future."""
    random, kinds = np.random.default_rng(seed), "iuf" if whole_numbers else "f"

    def is_wanted(values: np.ndarray) -> Flags:
        return whole_numbers | _are_fractions(values)

    tables = {n: _jittered(table, kinds, is_wanted, random) for n, table in inputs.tables.items()}
    return inputs.with_tables(tables)


def _are_fractions(values: np.ndarray) -> Flags:
    return values != np.round(values)


def _jittered(
    table: Table,
    kinds: str,
    where: Callable[[np.ndarray], Flags],
    random: np.random.Generator,
    digits_of: type[np.floating] | None = None,
) -> Table:
    salt = random.integers(2**62, dtype=np.uint64) * np.uint64(2) + np.uint64(1)
    changed, dtypes = {}, table.frame.dtypes
    for column in (column for column in table.free if dtypes.iloc[column].kind in kinds):
        dtype = dtypes.iloc[column]
        precision = np.float32 if dtype.kind == "f" and dtype.itemsize < 8 else np.float64
        values = table.values(column).to_numpy(precision, na_value=np.nan)
        draws = pd.util.hash_array(values) * salt
        steps = 1 + (draws >> np.uint64(62)).astype(precision)
        # A fraction may sit on either side of a threshold. A whole number on one is no rounding.
        goes_down = (draws >> np.uint64(61) & np.uint64(1) == 1) & _are_fractions(values)
        steps[goes_down] *= -1
        moved = values * (1 + steps * np.finfo(digits_of or precision).eps)
        values = np.where(where(values), moved, values)
        changed[column] = pd.Series(values).astype(dtype if dtype.kind == "f" else float).array
    return table.with_columns(changed)
