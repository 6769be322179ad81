"""Whether the future decides which past rows come out.

The end of the data always has some effect: a month's last row so far, a filled gap, an unfinished
bar. Only changes that the end of the data does not explain are counted.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from leaklint.panel.clock import MISSING
from leaklint.panel.stamps import Instants
from leaklint.runtime.inputs.tables import Inputs, Rows
from leaklint.runtime.outputs.comparing import Pairing
from leaklint.runtime.outputs.layout import Output


@dataclass(frozen=True)
class RowChange:
    """`selected` rows came or went far from the cutoff, as under a survivor filter.

    `trimmed` rows went from the end of their entity's history, as when a label is missing.
    """

    selected: int = 0
    trimmed: int = 0
    at_all: int = 0


def row_change(
    reference: Output, other: Output, pairing: Pairing, given: Inputs, cutoff: int, *, was_cut: bool
) -> RowChange:
    at_all = len(pairing.vanished) + len(pairing.appeared)
    settled = _labels_settled_before(given, cutoff)
    if not at_all or not was_cut:
        times = np.r_[reference.times[pairing.vanished], other.times[pairing.appeared]]
        return RowChange(trimmed=int((times < settled).sum()), at_all=at_all)
    main = given.main
    past = np.flatnonzero(main.known <= cutoff)
    latest = _latest(main.entities[past], main.known[past])

    def data_ends(output: Output, rows: Rows) -> Instants:
        ends = latest.reindex(output.entities[rows], fill_value=MISSING).to_numpy()
        return np.where(output.entities[rows] < 0, main.known[past].max(initial=MISSING), ends)

    appeared = other.times[pairing.appeared] < np.minimum(
        data_ends(other, pairing.appeared), settled
    )
    vanished = pairing.vanished[reference.times[pairing.vanished] < settled]
    vanished = vanished[reference.times[vanished] <= data_ends(reference, vanished)]
    selected, trimmed = _losses(reference, pairing.ours, vanished)
    return RowChange(int(appeared.sum()) + selected, trimmed, at_all)


def _labels_settled_before(given: Inputs, cutoff: int) -> int:
    """Later rows have a stored label that the probe changed, and may rightly be filtered by it."""
    main = given.main
    labels = [late for late in main.late if main.frame.columns[late.columns[0]] in given.labels]
    return min(
        [cutoff + 1, *(main.known[late.known > cutoff].min(initial=cutoff + 1) for late in labels)]
    )


def _latest(entities: np.ndarray, times: Instants) -> pd.Series:
    return pd.Series(times).groupby(entities).max()


def _losses(reference: Output, kept: Rows, vanished: Rows) -> tuple[int, int]:
    times, entities = reference.times, reference.entities
    if not len(vanished) or times[vanished].min() > times[kept].max(initial=MISSING):
        return 0, 0
    last_kept = _latest(entities[kept], times[kept])
    last_kept = last_kept.reindex(entities[vanished], fill_value=MISSING).to_numpy()
    is_tail = times[vanished] > last_kept
    lost = pd.Series(entities[vanished]).groupby(entities[vanished]).transform("size").to_numpy()
    is_whole = last_kept == MISSING
    # An entity that is lost whole was trimmed only if others lost as many rows from their ends.
    is_trimmed = is_tail & (~is_whole | (lost <= lost[is_tail & ~is_whole].max(initial=0)))
    return int((~is_trimmed).sum()), int(is_trimmed.sum())
