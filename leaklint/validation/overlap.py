"""Measures how each fold's test rows lie among its training rows in time."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from leaklint.validation.splitters import Split
from leaklint.validation.windows import EntityWindows, Footprint, Positions, Windows

_MOST_FOLDS_KEPT = 10
# Dates drawn at random come in runs of 2 or fewer on average, with up to half of them held out.
_RANDOM_RUN_LENGTH = 2.5
_MOST_BLOCKS = 20


@dataclass(frozen=True)
class FoldMeasures:
    """Counts of test rows. `nearest` is the fewest periods between a test and a training row."""

    number: int
    train_rows: int
    test_rows: int
    overlapping: int
    overlapping_own_entity: int
    before_training: int
    also_trained_on: int
    nearest: int
    is_scattered: bool
    is_backward: bool


@dataclass(frozen=True, eq=False)
class KeptFold:
    measures: FoldMeasures
    split: Split
    train: Footprint
    test: Footprint


@dataclass
class Overlap:
    """`kept` is an even sample of the folds, small enough to draw and to fit models on."""

    folds: list[FoldMeasures] = field(default_factory=list)
    kept: list[KeptFold] = field(default_factory=list)
    empty: int = 0

    def total(self, count: str) -> int:
        return sum(getattr(fold, count) for fold in self.folds)

    def share(self, count: str) -> float:
        return self.total(count) / self.total("test_rows")

    @property
    def nearest(self) -> int:
        return min(fold.nearest for fold in self.folds)

    @property
    def is_scattered(self) -> bool:
        scattered_rows = sum(fold.test_rows for fold in self.folds if fold.is_scattered)
        return 2 * scattered_rows > self.total("test_rows")


def measure_overlap(
    folds: Iterable[Split], windows: Windows, by_entity: EntityWindows | None
) -> Overlap:
    """`by_entity` is None for one series."""
    overlap, stride = Overlap(), 1
    for number, (train, test) in enumerate(folds, 1):
        if not len(train) or not len(test):
            overlap.empty += 1
            continue
        fold = _measure(number, train, test, windows, by_entity)
        if len(overlap.folds) % stride == 0:
            overlap.kept.append(fold)
        if len(overlap.kept) > _MOST_FOLDS_KEPT:
            overlap.kept, stride = overlap.kept[::2], stride * 2
        overlap.folds.append(fold.measures)
    return overlap


def _measure(
    number: int,
    train: Positions,
    test: Positions,
    windows: Windows,
    by_entity: EntityWindows | None,
) -> KeptFold:
    test_windows = windows[test]
    in_training, in_test = windows[train].footprint(), test_windows.footprint()
    trained, tested = np.flatnonzero(in_training.dated), np.flatnonzero(in_test.dated)
    rows = np.bincount(test_windows.first)[tested]
    near_test = test[test_windows.touching(in_training.covered)]
    overlapping = own = len(near_test)
    is_trained_on = np.zeros(len(windows.first), bool)
    is_trained_on[train] = True
    if by_entity and overlapping:
        own = by_entity.count_overlapping(near_test, is_trained_on)
    measures = FoldMeasures(
        number=number,
        train_rows=len(train),
        test_rows=len(test),
        overlapping=overlapping,
        overlapping_own_entity=own,
        before_training=int(rows[tested < trained[-1]].sum()),
        also_trained_on=int(is_trained_on[test].sum()),
        nearest=_nearest(windows.ordinals[tested], windows.ordinals[trained]),
        is_scattered=_is_scattered(tested, rows, trained, overlapping > 0),
        is_backward=bool(trained[0] >= tested[-1] and trained[-1] > tested[0]),
    )
    return KeptFold(measures, (train, test), in_training, in_test)


def _nearest(tested: Positions, trained: Positions) -> int:
    following = np.searchsorted(trained, tested)
    neighbours = trained[np.clip([following - 1, following], 0, len(trained) - 1)]
    return int(np.abs(neighbours - tested).min())


def _is_scattered(tested: Positions, rows: Positions, trained: Positions, overlaps: bool) -> bool:
    """Whether test dates are mixed in with training dates, and not held out as a few blocks."""
    if trained[-1] <= tested[0]:
        return False
    if len(tested) > 2 and 2 * rows[np.isin(tested, trained)].sum() > rows.sum():
        return True
    trained_between = np.searchsorted(trained, tested[1:]) > np.searchsorted(
        trained, tested[:-1], "right"
    )
    blocks = 1 + int(trained_between.sum())
    if overlaps and blocks > _MOST_BLOCKS:
        return True
    return blocks > 2 and len(tested) <= _RANDOM_RUN_LENGTH * blocks
