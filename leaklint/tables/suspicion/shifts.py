"""Finds what shifting leaves: nulls at the end of each series, and copies of the label."""

import math
from collections.abc import Hashable

import numpy as np
import pandas as pd

from leaklint.figures import counted
from leaklint.findings import Finding
from leaklint.panel.codes import Floats, look_up
from leaklint.tables.suspicion.sample import Sample
from leaklint.tables.suspicion.suspects import suspect

_SHORTEST_SERIES = 4
_ALMOST_ALL = 0.99
_MOST_CHANCE = 1e-4
_LONGEST_LAG = 36
_ROWS_TO_COMPARE = 4_000
_FEWEST_MATCHES = 20
_NEAR_COPY = 0.98


class LastRows:
    """The last row of each entity that has a few."""

    def __init__(self, sample: Sample) -> None:
        owners = sample.entities[sample.order]
        is_last = np.append(owners[1:] != owners[:-1], True)
        self._rows = sample.order[is_last & (np.bincount(owners)[owners] >= _SHORTEST_SERIES)]
        self._frame = sample.frame

    def null_in(self, name: Hashable) -> Finding | None:
        is_null = self._frame[name].isna().to_numpy()
        overall, entities = is_null.mean(), len(self._rows)
        if overall >= 0.5 or overall**entities > _MOST_CHANCE or entities < 2:
            return None
        if (at_end := is_null[self._rows].mean()) < _ALMOST_ALL:
            return None
        claim = (
            f"is null on the last row of {at_end:.0%} of {entities:,} entities, and on "
            f"{overall:.1%} of all rows, as a column made from later rows is."
        )
        return suspect("future-shift", name, claim, null_at_end=at_end, null_overall=overall)


class LabelCopies:
    """Compares columns with the label at each lag, on rows where it is not its usual value."""

    def __init__(self, sample: Sample, label: Floats, horizon: float | None) -> None:
        known = label[~np.isnan(label)]
        usual = np.median(known)
        longest = (
            min(_LONGEST_LAG, math.ceil(horizon or 1) + 1) if sample.ordinals is not None else 0
        )
        sides = [np.flatnonzero(side) for side in (label == usual, np.abs(label - usual) > 0)]
        sides = [rows[:: len(rows) // _ROWS_TO_COMPARE + 1] for rows in sides]
        rows = np.concatenate(sides)
        self._labels, self._is_unusual = label[rows], label[rows] != usual
        self._later = [rows, *(sample.rows_at(lag)[rows] for lag in range(1, longest + 1))]

    def lag_of(self, values: Floats) -> int | None:
        """The number of periods by which the values repeat the label, if they do."""
        matches = {}
        for lag, rows in enumerate(self._later):
            later = np.where(rows >= 0, values[rows], np.nan)
            compared = ~np.isnan(later)
            is_equal = np.isclose(later, self._labels, rtol=1e-6, atol=0)
            if (compared & self._is_unusual).sum() >= _FEWEST_MATCHES:
                matches[lag] = min(
                    is_equal[compared].mean(), is_equal[compared & self._is_unusual].mean()
                )
        best = max(matches, key=matches.__getitem__, default=None)
        return best if best is not None and matches[best] >= _ALMOST_ALL else None


def copied_label(
    name: Hashable, label: Hashable, lag: int, horizon: float | None, unit: str
) -> Finding:
    claim = f"is a copy of the label '{label}'."
    if lag and horizon:
        claim = (
            f"is '{label}' from {counted(lag, unit)} earlier, so it holds "
            f"{counted(math.ceil(horizon - lag), unit)} of the future."
        )
    return suspect("lagged-label", name, claim, lag=lag)


class Amounts:
    """For a label such as sales, which honest features follow closely because it changes slowly."""

    def __init__(self, sample: Sample, name: Hashable, label: Floats) -> None:
        known = np.flatnonzero(~np.isnan(label))
        self._name, self._rows = name, known[:: len(known) // (5 * _ROWS_TO_COMPARE) + 1]
        self._label = label[self._rows]
        self._persistence = 0.0
        if sample.ordinals is not None:
            self._persistence = self._correlation(look_up(label, sample.rows_at(-1), np.nan))

    def mirrored_by(self, name: Hashable, values: Floats) -> Finding | None:
        correlation = self._correlation(values)
        if correlation < _NEAR_COPY or 1 - correlation >= (1 - self._persistence) / 10:
            return None
        claim = f"has a rank correlation of {correlation:.3f} with '{self._name}'"
        if self._persistence:
            claim += f", whose own last value reaches {self._persistence:.3f}"
        return suspect("dominant-feature", name, f"{claim}.", rank_correlation=correlation)

    def _correlation(self, values: Floats) -> float:
        pairs = pd.DataFrame({"feature": values[self._rows], "label": self._label}).dropna()
        correlation = pairs.corr("spearman", min_periods=2 * _FEWEST_MATCHES).iloc[0, 1]
        return float(np.abs(np.nan_to_num(correlation)))
