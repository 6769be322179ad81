"""A sample of the entities' series, laid end to end so that a lag is a shift."""

from collections.abc import Hashable

import numpy as np

from leaklint.panel.codes import Floats
from leaklint.panel.gaps import open_ordinals
from leaklint.validation.study import Study
from leaklint.validation.windows import Positions

LONGEST_LAG = 400
_MOST_ROWS = 100_000
_MOST_PLACES = 1_500_000
_STRETCHES = 20
_FEWEST_PAIRS = 30
_FEWEST_IN_CROSS_SECTION = 10


class Series:
    """`rows` are the sampled rows, and `places` their spots on one line with a spot per period.

    Entities lie more than the longest lag apart on the line.
    """

    def __init__(self, study: Study) -> None:
        self._table, self._periods = study.table, study.clock.codes
        rows = _sampled(study.order)
        entities, ordinals = study.entities[rows], open_ordinals(study.clock)[self._periods[rows]]
        steps = np.where(np.diff(entities) == 0, np.diff(ordinals), LONGEST_LAG + 1)
        places = np.r_[0, steps.clip(0, LONGEST_LAG + 1).cumsum()]
        self.rows, self.places = rows[places < _MOST_PLACES], places[places < _MOST_PLACES]
        self._table_rows = np.flatnonzero(study.used)[self.rows]
        self.follows = np.diff(self.places) == 1
        # Many rows for one entity and period are a cross-section with no ids, not a series.
        repeats = np.count_nonzero(np.diff(self.places) == 0)
        self.exists = bool(self.follows.sum() >= max(_FEWEST_PAIRS, 4 * repeats))

    def without_date_effect(self, values: Floats) -> Floats:
        """The sampled values, less their date's mean where dates have enough rows for one."""
        counts = np.bincount(self._periods)
        if np.median(counts[counts > 0]) < _FEWEST_IN_CROSS_SECTION:
            return values[self.rows] - values.mean()
        means = np.bincount(self._periods, values) / np.maximum(counts, 1)
        return values[self.rows] - means[self._periods[self.rows]]

    def mean_products(self, sampled: Floats, lags: range) -> list[float]:
        """The mean of a value times the one so many periods on, up to a lag with too few pairs."""
        line, present = np.zeros((2, self.places[-1] + 1), np.float32)
        line[self.places], present[self.places] = sampled, 1
        means = []
        for lag in lags:
            pairs = present[:-lag] @ present[lag:]
            if pairs < _FEWEST_PAIRS:
                break
            means.append(float(line[:-lag] @ line[lag:] / pairs))
        return means

    def persistence(self, feature: Hashable) -> float | None:
        """The correlation of a feature with its value one period before, in the same entity."""
        sampled = self._table[feature].iloc[self._table_rows].to_numpy(float, na_value=np.nan)
        earlier, later = sampled[:-1], sampled[1:]
        paired = self.follows & np.isfinite(earlier) & np.isfinite(later)
        if paired.sum() < _FEWEST_PAIRS:
            return None
        with np.errstate(all="ignore"):
            correlation = np.corrcoef(earlier[paired], later[paired])[0, 1]
        return float(correlation) if np.isfinite(correlation) else None


def _sampled(order: Positions) -> Positions:
    if len(order) <= _MOST_ROWS:
        return order
    stretches = np.array_split(order, _STRETCHES)
    return np.concatenate([stretch[: _MOST_ROWS // _STRETCHES] for stretch in stretches])
