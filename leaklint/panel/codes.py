"""Numbers the distinct values of a column, and finds what each number stands for."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Codes = NDArray[np.intp]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]

_USUAL_DATES = 1024


def factorized(values: Any) -> tuple[Codes, pd.Index]:
    """As `pd.factorize`, which is several times slower on plain dates."""
    dtype = getattr(values, "dtype", None)
    if not (isinstance(dtype, np.dtype) and dtype.kind == "M" and len(values)):
        codes, distinct = pd.factorize(values)
        return codes, pd.Index(distinct, tupleize_cols=False)
    ticks = np.asarray(values).view(np.int64)
    if (ticks[1:] >= ticks[:-1]).all():
        edges = np.flatnonzero(np.r_[True, ticks[1:] != ticks[:-1], True])
        codes, ticks = np.repeat(np.arange(len(edges) - 1), np.diff(edges)), ticks[edges[:-1]]
    else:  # pandas would size its hash table by the rows
        codes, ticks = pd.factorize(ticks, size_hint=_USUAL_DATES)
    dates = pd.Index(ticks.view(dtype))
    return among(codes, dates.array, dates.notna()) if dates.hasnans else (codes, dates)


def among(codes: NDArray[Any], values: Any, is_kept: Flags) -> tuple[Codes, pd.Index]:
    """The same coding with only some of its values. Rows that have another go to -1."""
    if is_kept.all():
        return codes.astype(np.intp), pd.Index(values)
    renumbered = np.where(is_kept, is_kept.cumsum() - 1, -1)
    return look_up(renumbered, codes, -1), pd.Index(values[is_kept])


def look_up(values: Any, codes: NDArray[Any], missing: Any) -> NDArray[Any]:
    """The value for each code, and `missing` for a code of -1."""
    return np.append(values, missing).take(codes)
