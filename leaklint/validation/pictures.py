"""The folds as a table and as a timeline."""

import numpy as np

from leaklint.figures import Fold, FoldTimeline, Table, Time, percent
from leaklint.panel.clock import Clock
from leaklint.panel.codes import Flags
from leaklint.validation.overlap import Overlap

_MOST_SLOTS = 1000


def fold_table(overlap: Overlap, clock: Clock) -> Table:
    rows = []
    for kept in overlap.kept:
        fold, periods = kept.measures, np.flatnonzero(kept.test.dated)
        first, last = (clock.show(clock.ends[period]) for period in (periods.min(), periods.max()))
        rows.append(
            [
                str(fold.number),
                f"{first} to {last}",
                f"{fold.train_rows:,}",
                f"{fold.test_rows:,}",
                str(fold.nearest - 1) if fold.nearest else "none",
                percent(fold.overlapping / fold.test_rows),
            ]
        )
    shown, count = len(rows), len(overlap.folds)
    note = f"The gap is in {clock.unit}s. Overlap is a share of the test rows."
    note += f" {shown} of the {count:,} folds are shown." if shown < count else ""
    return Table("Folds", ["fold", "test dates", "train", "test", "gap", "overlap"], rows, note)


def fold_timeline(overlap: Overlap, clock: Clock) -> FoldTimeline:
    folds = [
        Fold(
            number=fold.measures.number,
            train=_spans(fold.train.dated, clock),
            test=_spans(fold.test.dated, clock),
            label_windows=_spans(fold.train.covered | fold.test.covered, clock),
            overlap=_spans(fold.train.covered & fold.test.covered, clock),
            overlap_share=fold.measures.overlapping / fold.measures.test_rows,
        )
        for fold in overlap.kept
    ]
    return FoldTimeline(folds)


def _spans(is_in: Flags, clock: Clock) -> list[tuple[Time, Time]]:
    """Runs of periods, widened to whole slots where there are more periods than can be drawn."""
    slots = np.arange(0, len(is_in), -(-len(is_in) // _MOST_SLOTS))
    changes = np.diff(np.r_[False, np.logical_or.reduceat(is_in, slots), False])
    edges = np.r_[clock.starts[slots], clock.ends[-1]][changes]
    return [(clock.plotted(start), clock.plotted(end)) for start, end in edges.reshape(-1, 2)]
