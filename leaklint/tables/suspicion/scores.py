"""Out-of-fold AUC of one binned feature alone, and of several together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leaklint.panel.codes import Flags, Floats
from leaklint.panel.history import Integers
from leaklint.tables.suspicion.bins import Bins

FEWEST_UNITS = 20
_FOLDS = 5
_PRIOR_ROWS = 10
_RIDGE = 10
_NEWTON_STEPS = 8
_ROWS_FOR_JOINT = 30_000
# In a small table a score depends on the draw of the folds, so several draws are averaged.
_DRAWS, _ROWS_FOR_ONE_DRAW = 5, 20_000


@dataclass(frozen=True, eq=False)
class Target:
    """Whether each row is of the rarer class. Rows of one `unit` are not independent.

    `cells` has an array per draw of the folds: twice each row's fold, plus its class. `noise` is
    the standard error of the AUC of a useless feature.
    """

    is_rare: Flags
    units: Integers
    cells: list[Integers]
    noise: float

    @classmethod
    def of(cls, is_rare: Flags, units: Integers, seed: int) -> "Target | None":
        """None where either class has too few units for a score to mean anything."""
        sizes = [len(pd.unique(units[is_rare == side])) for side in (True, False)]
        if min(sizes) < FEWEST_UNITS:
            return None
        random = np.random.default_rng(seed)
        has_rare = np.bincount(units, is_rare) > 0
        cells = []
        for _ in range(_DRAWS if len(units) < _ROWS_FOR_ONE_DRAW else 1):
            folds = np.argsort(np.argsort(has_rare + random.random(len(has_rare)))) % _FOLDS
            cells.append(2 * folds[units] + is_rare)
        return cls(is_rare, units, cells, ((1 / sizes[0] + 1 / sizes[1]) / 12) ** 0.5)

    def bar(self, auc: float, standard_errors: float = 4) -> float:
        """A threshold, raised where there are so few units that chance could reach it."""
        return max(auc, 0.5 + standard_errors * self.noise)


def solo_auc(bins: Bins, target: Target) -> float:
    scores = []
    for cells in target.cells:
        counts = _counts(bins, cells)
        for held_out, odds in zip(counts, _log_odds(counts.sum(0) - counts), strict=True):
            scores.append(auc(odds, held_out[1], held_out[0]))
    return _mean(scores)


def joint_auc(features: Sequence[Bins], target: Target) -> float:
    """A ridge logistic model on the features' log-odds, which are nested in the same folds."""
    if not features:
        return 0.5
    cells = target.cells[0]
    counts = [_counts(bins, cells) for bins in features]
    rows = slice(None, None, len(cells) // _ROWS_FOR_JOINT + 1)
    folds, is_rare = cells[rows] // 2, target.is_rare[rows]
    codes = [bins.pooled[bins.codes[rows]] for bins in features]
    scores = []
    for fold in range(_FOLDS):
        inputs = [np.ones(len(folds))]
        for own, own_codes in zip(counts, codes, strict=True):
            # No row is encoded with its own fold's labels, nor with the held-out fold's.
            learned = own.sum(0) - own[fold] - own
            learned[fold] += own[fold]
            inputs.append(_log_odds(learned)[folds, own_codes])
        matrix, is_held_out = np.column_stack(inputs), folds == fold
        weights = _fit(matrix[~is_held_out], is_rare[~is_held_out])
        scores.append(
            auc(matrix[is_held_out] @ weights, is_rare[is_held_out], ~is_rare[is_held_out])
        )
    return _mean(scores)


def auc(scores: Floats, rare: NDArray[np.generic], common: NDArray[np.generic]) -> float:
    """From how many rows of each class have each score. NaN if a class has none."""
    ranks = np.unique(scores, return_inverse=True)[1]
    ups, downs = np.bincount(ranks, rare), np.bincount(ranks, common)
    pairs = ups.sum() * downs.sum()
    return float(ups @ (downs.cumsum() - downs / 2) / pairs) if pairs else np.nan


def _mean(scores: list[float]) -> float:
    known = [score for score in scores if not np.isnan(score)]
    return float(np.mean(known)) if known else 0.5


def _counts(bins: Bins, cells: Integers) -> Floats:
    """Rows by fold, class and pooled bin."""
    fine = np.bincount(cells * len(bins) + bins.codes, minlength=2 * _FOLDS * len(bins))
    return fine.reshape(_FOLDS, 2, len(bins)) @ np.eye(bins.pooled.max() + 1)[bins.pooled]


def _log_odds(counts: Floats) -> Floats:
    """By fold and bin, smoothed towards the base rate and measured from it."""
    common, rare = counts[:, 0], counts[:, 1]
    base = ((rare.sum(1) + 0.5) / (counts.sum((1, 2)) + 1))[:, None]
    odds = (rare + _PRIOR_ROWS * base) / (common + _PRIOR_ROWS * (1 - base))
    return np.log(odds * (1 - base) / base)


def _fit(inputs: Floats, is_rare: Flags) -> Floats:
    weights = np.zeros(inputs.shape[1])
    penalty = np.diag(np.r_[1e-6, np.full(len(weights) - 1, _RIDGE)])
    for _ in range(_NEWTON_STEPS):
        chance = 1 / (1 + np.exp(-(inputs @ weights).clip(-30, 30)))
        slope = inputs.T @ (is_rare - chance) - penalty @ weights
        weights += np.linalg.solve((inputs.T * (chance * (1 - chance))) @ inputs + penalty, slope)
    return weights
