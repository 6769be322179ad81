"""Turns a label of any kind into two classes, and tells its window from its runs."""

from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd

from leaklint.panel.codes import Flags, Floats
from leaklint.tables.suspicion.sample import Sample
from leaklint.tables.suspicion.scores import FEWEST_UNITS

_MOST_CLASSES = 10
_SMALLEST_CLASS = 0.05


def class_names(sample: Sample, label: Hashable) -> pd.Index | None:
    """The label's values, commonest first; None if they are numbers."""
    if sample.numbers(label) is not None:
        return None
    return _words(sample.frame[label]).value_counts().index


def numbered_as(classes: pd.Index, values: "pd.Series[Any]") -> Floats | None:
    """Each value's place among the classes; None for a column that holds other words."""
    if not _words(values.dropna().iloc[:100]).isin(classes).all():
        return None
    return np.where(values.notna(), classes.get_indexer(pd.Index(_words(values))), np.nan)


def _words(values: "pd.Series[Any]") -> "pd.Series[Any]":
    return values.astype(object).map(str, na_action="ignore")


def rare_class(labels: Floats) -> Flags:
    """The rows of the rarest class that is not a mere remainder, such as "late"."""
    classes, counts = np.unique(labels, return_counts=True)
    by_size = np.argsort(-counts, kind="stable")[:_MOST_CLASSES]
    sizeable = int(np.count_nonzero(counts[by_size] >= _SMALLEST_CLASS * len(labels)))
    return labels == classes[by_size[: max(sizeable, 2)][-1]]


def above_or_below_median(returns: Floats) -> Flags:
    """The smaller of the two halves."""
    median = np.median(returns)
    is_high = returns > median if returns.max() > median else returns == median
    return is_high if is_high.mean() <= 0.5 else ~is_high


def event_horizon(sample: Sample, is_rare: Floats) -> int | None:
    """An event "within h periods" is announced by h rows, so most runs of it are just that long.

    `is_rare` is 1, 0 or NaN. Runs that an edge of the data may have cut are left out.
    """
    assert sample.ordinals is not None
    padded = np.append(is_rare, np.nan)
    before, after = (padded[sample.rows_at(step)] for step in (-1, 1))
    rows = sample.order[is_rare[sample.order] == 1]
    firsts, lasts = rows[before[rows] != 1], rows[after[rows] != 1]
    if len(firsts) != len(lasts):  # repeated keys
        return None
    is_whole = (before[firsts] == 0) & np.isin(sample.ordinals[lasts] + 1, sample.ordinals)
    lengths = (sample.ordinals[lasts] - sample.ordinals[firsts] + 1)[is_whole]
    counts = np.bincount(lengths.clip(0), minlength=2)
    usual = int(counts.argmax())
    is_clear = usual > 1 and counts[usual] >= max(
        FEWEST_UNITS, len(lengths) / 3, 3 * counts[usual - 1]
    )
    return usual if is_clear else None
