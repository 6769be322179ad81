"""How alike an entity's labels are from one period to the next, and what that implies."""

import math
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.panel.codes import Floats
from leaklint.validation.series import LONGEST_LAG, Series
from leaklint.validation.study import Study

_OVERLAP_SHOWS = 0.2
_FADED = 0.02
_LINE_TOLERANCE = 0.1
_FIRST_LAGS = 12
_FEWEST_RUNS = 10
_MODAL_RUN_SHARE = 0.4


@dataclass(frozen=True)
class LabelMemory:
    """`by_lag` starts at lag 1: agreement for a label of two classes, and otherwise correlation.

    `horizon` is None where the label stays alike in a way that no window explains.
    """

    is_binary: bool
    by_lag: list[float]
    chance: float
    horizon: float | None
    effective_rows: float
    standard_error: float
    naive_standard_error: float


def label_memory(study: Study, series: Series) -> LabelMemory | None:
    """None where the label never varies, or entities have no rows in consecutive periods."""
    values, is_binary = _as_numbers(pd.Series(study.values(study.label)).infer_objects())
    centred = series.without_date_effect(values)
    spread = centred.std()
    if not series.exists or not spread > 1e-9 * np.abs(values).max():
        return None
    correlations = _correlations(series, centred / spread)
    # Splitting a normal variable at its median weakens its correlations in just this way.
    underlying = np.sin(np.pi / 2 * np.array(correlations)) if is_binary else np.array(correlations)
    horizon = _event_horizon(series, values[series.rows]) if is_binary else None
    if horizon is None:
        horizon = 1.0 if correlations[0] <= _OVERLAP_SHOWS else _window_horizon(underlying)
    lasting = list(takewhile(lambda correlation: correlation >= _FADED, correlations))
    effective_rows = len(values) / (1 + 2 * sum(lasting))
    shown = min(len(correlations), max(_FIRST_LAGS // 2, math.ceil(1.5 * (horizon or 24))))
    by_lag, chance, deviation = correlations[:shown], 0.0, 1.0
    if is_binary:
        signs = 2 * values[series.rows] - 1
        by_lag = [(1 + mean) / 2 for mean in series.mean_products(signs, range(1, shown + 1))]
        chance, deviation = (1 + signs.mean() ** 2) / 2, values.std()
    return LabelMemory(
        is_binary=is_binary,
        by_lag=by_lag,
        chance=float(chance),
        horizon=horizon,
        effective_rows=effective_rows,
        standard_error=float(deviation / math.sqrt(effective_rows)),
        naive_standard_error=float(deviation / math.sqrt(len(values))),
    )


def _as_numbers(label: pd.Series) -> tuple[Floats, bool]:
    """Two classes become 0 and 1, the rarer being 1. Of more names, the commonest is one class."""
    if label.dtype.kind in "iuf":
        values = label.to_numpy(float)
        if not ((values == values.min()) | (values == values.max())).all():
            finite = values[np.isfinite(values)]
            return values.clip(finite.min(), finite.max()) / (np.abs(finite).max() or 1), False
        is_other = values != values[0]
    else:
        try:
            codes = pd.factorize(label)[0]
        except (TypeError, NotImplementedError):
            raise InputError(f"The label '{label.name}' must hold one value in each row.") from None
        is_other = codes != np.bincount(codes).argmax()
    return (is_other if is_other.mean() <= 0.5 else ~is_other).astype(float), True


def _correlations(series: Series, standardised: Floats) -> list[float]:
    """Lag by lag, until well after they have faded."""
    found: list[float] = []
    for last in (_FIRST_LAGS, 4 * _FIRST_LAGS, LONGEST_LAG):
        wanted = range(len(found) + 1, last + 1)
        found += series.mean_products(standardised, wanted)
        if len(found) < last or min(found[: last * 2 // 3]) < _FADED:
            break
    return [min(correlation, 1.0) for correlation in found]


def _window_horizon(correlations: Floats) -> float | None:
    """Sums over a window of h periods have a correlation of 1 - lag / h, and then none."""
    strong = np.array(list(takewhile(lambda value: value > _OVERLAP_SHOWS, correlations)))
    lags = np.arange(1, len(strong) + 1)
    slope = lags @ (1 - strong) / (lags @ lags)
    if slope <= 1 / LONGEST_LAG:
        return None
    horizon = 1 / slope
    last = math.ceil(horizon - _LINE_TOLERANCE)
    if last > len(correlations):
        return None
    expected = np.maximum(1 - np.arange(1, last + 1) / horizon, 0)
    fits = np.abs(correlations[:last] - expected).max() < _LINE_TOLERANCE
    return float(horizon) if fits else None


def _event_horizon(series: Series, is_event: Floats) -> float | None:
    """A label for "within h periods" turns on h periods before each event: its usual run is h."""
    stays_on = series.follows & (is_event[:-1] == 1) & (is_event[1:] == 1)
    starts = np.flatnonzero(series.follows & (is_event[:-1] == 0) & (is_event[1:] == 1)) + 1
    ends = np.flatnonzero(np.r_[~stays_on, True])
    lengths = ends[np.searchsorted(ends, starts)] - starts + 1
    counts = np.bincount(lengths, minlength=2)
    usual = int(counts.argmax())
    stands_out = counts[usual] >= max(_FEWEST_RUNS, _MODAL_RUN_SHARE * len(lengths))
    return float(usual) if usual > 1 and stands_out else None
