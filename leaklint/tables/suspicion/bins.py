"""Cuts a column into bins once. Every score is then a matter of counting."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leaklint.panel.codes import Floats

_QUANTILE_BINS = 16
_ROWS_PER_BIN = 30
_ROWS_PER_LEVEL = 20
_MOST_LEVELS = 250
_ROWS_TO_CUT_FROM = 20_000
_TAILS = np.array([0.005, 0.01, 0.02, 0.05, 0.1])

NULL = 0


@dataclass(frozen=True, eq=False)
class Bins:
    """`codes` has a bin per row, NULL among them; `pooled` maps each bin to a larger one.

    The bins are fine enough to single out a tail or a value. The pooled ones are for scoring.
    """

    codes: NDArray[np.uint8]
    pooled: NDArray[np.intp]
    is_ordered: bool

    def __len__(self) -> int:
        return len(self.pooled)


def bin_numbers(values: Floats) -> Bins:
    is_null = np.isnan(values)
    known = values[~is_null]
    some = np.sort(known[:: len(known) // _ROWS_TO_CUT_FROM + 1])
    if not len(some):
        return Bins(np.zeros(len(values), np.uint8), np.zeros(1, np.intp), is_ordered=True)
    distinct, counts = np.unique(some, return_counts=True)
    mode = distinct[counts.argmax()]
    around_mode = [np.nextafter(mode, -np.inf), mode]
    if len(distinct) <= _QUANTILE_BINS:
        coarse = fine = np.unique([*distinct, *around_mode])
    else:
        bins = int(np.clip(len(known) // _ROWS_PER_BIN, 1, _QUANTILE_BINS))
        is_heavy = counts.max() >= len(some) / _QUANTILE_BINS
        quantiles = _quantiles(some, np.arange(1, bins) / bins)
        coarse = np.unique([*quantiles, *(around_mode if is_heavy else [])])
        fine = np.unique([*coarse, *around_mode, *_quantiles(some, np.r_[_TAILS, 1 - _TAILS])])
    codes = np.ones(len(values), np.uint8)
    for cut in fine:  # with so few cuts, this is quicker than a binary search
        codes += values > cut
    codes[is_null] = NULL
    pooled = np.r_[NULL, np.searchsorted(coarse, fine) + 1, len(coarse) + 1]
    return Bins(codes, pooled, is_ordered=True)


def bin_levels(values: "pd.Series[Any]") -> Bins:
    """A bin for each common level, and the last for all the others."""
    try:
        levels = pd.factorize(values)[0]
    except (TypeError, NotImplementedError):  # of lists, only their presence can be scored
        levels = np.where(values.notna(), 0, -1)
    counts = np.bincount(levels[levels >= 0])
    common = np.argsort(-counts, kind="stable")[:_MOST_LEVELS]
    common = common[counts[common] >= _ROWS_PER_LEVEL]
    bin_of = np.full(len(counts) + 1, len(common) + 1, np.uint8)
    bin_of[common], bin_of[-1] = np.arange(1, len(common) + 1), NULL
    return Bins(bin_of[levels], np.arange(len(common) + 2), is_ordered=False)


def _quantiles(ordered: Floats, shares: Floats) -> Floats:
    return ordered[(shares * len(ordered)).astype(int)]
