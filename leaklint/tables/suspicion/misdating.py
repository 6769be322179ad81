"""Finds a feature that knows the next period's return better than any honest signal does.

IC(k) is the mean, over dates, of the rank correlation across entities between a feature and the
label k periods later. The two labels of IC(0) and IC(1) share all of their windows but the first
period, so the difference, times the root of the horizon, is the IC with that period alone.
"""

import math
from collections.abc import Hashable

import numpy as np
import pandas as pd

from leaklint.findings import Finding
from leaklint.panel.codes import Floats, look_up
from leaklint.tables.suspicion.sample import Sample
from leaklint.tables.suspicion.suspects import suspect

_FEWEST_ENTITIES = 5
_FEWEST_DATES = 20
_KEPT_BY_MEDIAN_SPLIT = 0.8  # the share of a correlation that survives
_STANDARD_ERRORS = 3
_SMOOTH = 0.5


class Returns:
    """A panel's return label, ranked within each date."""

    def __init__(self, sample: Sample, label: Floats, horizon: float | None) -> None:
        assert sample.ordinals is not None
        self._dates = np.unique(sample.ordinals, return_inverse=True)[1]
        self._previous = sample.rows_at(-1)
        ranks = self._ranked(label)
        is_binary = len(pd.unique(label[~np.isnan(label)])) == 2
        self.horizon = horizon or _implied_horizon(self._autocorrelation(ranks), is_binary)
        scale = math.sqrt(self.horizon) / (_KEPT_BY_MEDIAN_SPLIT if is_binary else 1)
        self._first_period = scale * (ranks - look_up(ranks, sample.rows_at(1), np.nan))
        if self.horizon <= 1:
            self._first_period = scale * ranks

    @property
    def can_be_tested(self) -> bool:
        return len(self._by_date(self._first_period)) >= _FEWEST_DATES

    def foreseen_by(self, name: Hashable, values: Floats, ceiling: float) -> Finding | None:
        ranks = self._ranked(values)
        signals = [ranks]
        # Smoothing hides a leak among old values, so test what is new in each one too.
        if (persistence := self._autocorrelation(ranks)) > _SMOOTH:
            signals.append(self._standardised(ranks - persistence * self._lagged(ranks)))
        for signal in signals:
            by_date = self._by_date(signal * self._first_period)
            if len(by_date) < _FEWEST_DATES:
                continue
            ic, error = by_date.mean(), _newey_west(by_date, lags=math.ceil(2 * self.horizon) + 1)
            if abs(ic) - _STANDARD_ERRORS * error > ceiling:
                claim = (
                    f"has a rank correlation of {ic:.2f} with the return of the very next period. "
                    f"Honest signals stay under {ceiling:g}, so it may be dated too early."
                )
                return suspect("misdated-feature", name, claim, ic=ic, standard_error=error)
        return None

    def _ranked(self, values: Floats) -> Floats:
        return self._standardised(pd.Series(values).groupby(self._dates).rank().to_numpy())

    def _standardised(self, values: Floats) -> Floats:
        with np.errstate(all="ignore"):
            centred = values - self._means(values)[self._dates]
            return centred / np.sqrt(self._means(centred**2))[self._dates]

    def _means(self, values: Floats) -> Floats:
        """By date, and NaN for a date with too few entities."""
        is_known = np.isfinite(values)
        rows = np.bincount(self._dates, is_known)
        sums = np.bincount(self._dates, np.where(is_known, values, 0))
        return np.where(rows >= _FEWEST_ENTITIES, sums / np.maximum(rows, 1), np.nan)

    def _by_date(self, values: Floats) -> Floats:
        means = self._means(values)
        return means[~np.isnan(means)]

    def _lagged(self, values: Floats) -> Floats:
        return look_up(values, self._previous, np.nan)

    def _autocorrelation(self, ranks: Floats) -> float:
        by_date = self._by_date(ranks * self._lagged(ranks))
        return float(by_date.mean()) if len(by_date) else 0.0


def _implied_horizon(autocorrelation: float, is_binary: bool) -> float:
    """Consecutive windows of h periods have all but one in common."""
    shared = math.sin(math.pi / 2 * autocorrelation) if is_binary else autocorrelation
    return 1 / (1 - min(shared, 0.99)) if autocorrelation > 0.2 else 1.0


def _newey_west(series: Floats, lags: int) -> float:
    """The standard error of the mean of a series whose neighbours are alike."""
    centred = series - series.mean()
    variance = centred @ centred
    for lag in range(1, min(lags, len(series) - 1) + 1):
        variance += 2 * (1 - lag / (lags + 1)) * (centred[lag:] @ centred[:-lag])
    return math.sqrt(max(variance, 0)) / len(series)
