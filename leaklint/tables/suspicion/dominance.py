"""Finds features that predict too well: alone, or divided by another."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping

import numpy as np

from leaklint.findings import Finding
from leaklint.panel.codes import Floats
from leaklint.tables.suspicion.bins import Bins
from leaklint.tables.suspicion.scores import FEWEST_UNITS, Target, auc, joint_auc
from leaklint.tables.suspicion.suspects import suspect

RIVALS = 20
MOST_RATIO_COLUMNS = 300
_LEADING_RIVALS, _HELPERS = 8, 2
_FLOOR = 0.8  # below it, an honest credit score often beats the rest
_TOO_GOOD = 0.9
_ERRORS_AMONG_PAIRS = 5.5  # there are thousands of pairs to be lucky in
_CLEARLY_MORE = 0.05
_SCREENING_PAIRS, _SCREENING_WINS = 200, 0.82
_ROWS_PER_CLASS = 2_000


def dominant_features(
    features: Mapping[Hashable, Bins],
    alone: Mapping[Hashable, float],
    target: Target,
    label: Hashable,
    *,
    has_leaks: bool,
) -> Iterator[Finding]:
    """The most features of which even the weakest beats all those below it together.

    Leaving one out at a time would find nothing, as each leak stands in for the others. A table
    that `has_leaks` is likely to have mild ones too, which must not shelter a clear leader.
    """
    ranked = sorted(features, key=lambda name: -alone[name])
    for top in range(sum(alone[name] >= target.bar(_FLOOR) for name in ranked), 0, -1):
        weakest, rivals = alone[ranked[top - 1]], ranked[top : top + RIVALS]
        rest = joint_auc([features[name] for name in rivals], target)
        others = "the unsuspected features"
        leads = len(rivals) > _LEADING_RIVALS and weakest - alone[rivals[0]] > _CLEARLY_MORE
        if has_leaks and leads and weakest <= rest and weakest < _TOO_GOOD:
            rest = _joint_without_helpers([features[name] for name in rivals], target)
            others += f", less {_HELPERS},"
        if weakest >= _TOO_GOOD or (rivals and weakest > rest):
            for name in ranked[:top]:
                claim = f"alone predicts '{label}' with an AUC of {alone[name]:.2f}"
                claim += f"; {others} together reach {rest:.2f}." if rivals else "."
                yield suspect("dominant-feature", name, claim, auc=alone[name], auc_of_rest=rest)
            return


def _joint_without_helpers(rivals: list[Bins], target: Target) -> float:
    """Leave out, one after the other, the leading rivals that add most to the rest."""
    for _ in range(_HELPERS):
        fewer = [rivals[:at] + rivals[at + 1 :] for at in range(_LEADING_RIVALS)]
        rivals = min(fewer, key=lambda features: joint_auc(features, target))
    return joint_auc(rivals, target)


def rows_for_ratios(target: Target, seed: int) -> np.ndarray:
    """Some rows of the rare class, then some of the other, each in random order."""
    random = np.random.default_rng(seed)
    classes = (np.flatnonzero(target.is_rare == side) for side in (True, False))
    return np.concatenate([random.permutation(rows)[:_ROWS_PER_CLASS] for rows in classes])


def telling_ratios(
    numbers: Mapping[Hashable, Floats],
    alone: Mapping[Hashable, float],
    is_rare: np.ndarray,
    target: Target,
    label: Hashable,
) -> Iterator[Finding]:
    """An amount repaid says little until it is divided by the amount lent."""
    usable = [name for name in numbers if np.isfinite(numbers[name]).mean() >= 0.5]
    pairs = dict(_scored_pairs({n: numbers[n] for n in usable[:MOST_RATIO_COLUMNS]}, is_rare))
    pairs = {
        pair: score
        for pair, score in pairs.items()
        if score >= target.bar(_TOO_GOOD, _ERRORS_AMONG_PAIRS)
    }
    recurrences = Counter(name for pair in pairs for name in pair)
    blamed: set[Hashable] = set()
    for (one, other), score in sorted(pairs.items(), key=lambda item: -item[1]):
        # The leak is the one that says clearly more alone, or else the one in more such pairs.
        lead = alone[one] - alone[other]
        is_one = (
            lead > 0
            if abs(lead) > _CLEARLY_MORE
            else (recurrences[one], lead) > (recurrences[other], 0)
        )
        name, partner = (one, other) if is_one else (other, one)
        halves_the_errors = 1 - score <= (1 - alone[name]) / 2
        if halves_the_errors and blamed.isdisjoint((name, partner)):
            blamed.add(name)
            claim = (
                f"predicts '{label}' with an AUC of {score:.2f} once divided by '{partner}', "
                f"and of {alone[name]:.2f} alone."
            )
            yield suspect("dominant-feature", name, claim, auc=alone[name], auc_of_ratio=score)


def _scored_pairs(
    numbers: Mapping[Hashable, Floats], is_rare: np.ndarray
) -> Iterator[tuple[tuple[Hashable, Hashable], float]]:
    if len(numbers) < 2:
        return
    names, matrix = list(numbers), np.array(list(numbers.values()))
    # The share of random pairs of rows that a ratio puts in order estimates its AUC, unsorted.
    ups, downs = (
        matrix[:, np.resize(np.flatnonzero(is_rare == side), _SCREENING_PAIRS)]
        for side in (True, False)
    )
    with np.errstate(all="ignore"):
        for one in range(len(names) - 1):
            order = np.sign(ups[one] / ups[one + 1 :] - downs[one] / downs[one + 1 :])
            wins = 0.5 + np.abs(np.nansum(order, 1)) / np.isfinite(order).sum(1) / 2
            for other in one + 1 + np.flatnonzero(wins >= _SCREENING_WINS):
                if (score := _ratio_auc(matrix[one] / matrix[other], is_rare)) >= _TOO_GOOD:
                    yield (names[one], names[other]), score


def _ratio_auc(ratios: Floats, is_rare: np.ndarray) -> float:
    known = ~np.isnan(ratios)
    if (
        min(known[is_rare].mean(), known[~is_rare].mean()) < 0.5
        or known[is_rare].sum() < FEWEST_UNITS
    ):
        return 0.5
    score = auc(ratios[known], is_rare[known], ~is_rare[known])
    return max(score, 1 - score)
