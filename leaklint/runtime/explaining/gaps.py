"""Finds the columns that count rows where they mean periods, which calendar gaps make wrong.

Two rows that only repeat their neighbours are taken out of each history. A column counts rows if
that changes it for a while, and if it makes no difference whether the hole is then closed up.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from leaklint.panel.codes import Flags, Floats
from leaklint.panel.frequency import NANOSECONDS_IN
from leaklint.panel.gaps import find_gaps, is_regular
from leaklint.panel.history import Histories
from leaklint.panel.stamps import DAY
from leaklint.runtime.inputs.futures import with_cells
from leaklint.runtime.inputs.tables import Inputs, Rows, Table
from leaklint.runtime.isolation import Failure
from leaklint.runtime.probing.bench import Bench
from leaklint.runtime.probing.stage import Stage

_WIDESPREAD = 0.05
_SHORTEST_HISTORY = 8


@dataclass(frozen=True)
class RowGaps:
    columns: list[str]
    gaps: int
    share: float
    is_widespread: bool


def find_row_gaps(
    bench: Bench, whole: Inputs, stage: Stage, *, is_declared: bool
) -> RowGaps | None:
    histories = Histories.of(whole.main.entities, whole.periods)
    gaps = find_gaps(histories, whole.clock)
    if not len(gaps) or histories.repeated_rows or whole.clock.frequency is None:
        return None
    if not is_declared and not is_regular(histories, gaps, whole.clock):
        return None
    share = len(gaps) / (histories.rows - histories.entities)
    # Bars within a day are often missing only because nothing was traded.
    is_coarse = NANOSECONDS_IN.get(whole.clock.frequency.unit, DAY) >= DAY
    is_widespread = share >= _WIDESPREAD and is_coarse
    return RowGaps(_counting_rows(bench, stage), len(gaps), share, is_widespread)


def _counting_rows(bench: Bench, stage: Stage) -> list[str]:
    main = stage.inputs.main
    order = np.lexsort((main.known, main.entities))
    histories = pd.Series(order).groupby(main.entities[order])
    age, length = histories.cumcount().to_numpy(), histories.transform("size").to_numpy()
    is_long = length >= _SHORTEST_HISTORY
    hole = np.flatnonzero(is_long & (age == length // 3))
    padded = _with_values(main, order[np.r_[hole, hole + 1]], order[np.r_[hole - 1, hole + 2]])
    survives, is_early = np.ones(len(main), bool), ~is_long | (age < length - 2)
    survives[np.r_[hole, hole + 1]] = False
    closed = _with_values(padded, order[is_early], order[survives])
    variants = padded, padded.take(np.sort(order[survives])), closed.take(np.sort(order[is_early]))
    results = bench.pool.each([partial(_values, stage, table) for table in variants])
    full, holed, compact = ({} if isinstance(result, Failure) else result for result in results)
    entities, is_last = main.entities[order][survives], (age == length - 1)[survives]
    counting = []
    for name in (name for name in full if name in holed and name in compact):
        changed = _unequal(full[name][survives], holed[name])
        reacting = len(pd.unique(entities[changed]))
        is_bounded = reacting and (changed & is_last).sum() <= 0.8 * reacting
        if is_bounded and not _unequal(holed[name], compact[name]).any():
            counting.append(name)
    return counting


def _with_values(table: Table, rows: Rows, donors: Rows) -> Table:
    return with_cells(table, table.free, rows, table, donors)


def _values(stage: Stage, main: Table) -> dict[str, Floats]:
    """Each column by entity and time, if there is an output row for each input row."""
    output = stage.output_on(stage.inputs.with_main(main))
    if len(output) != len(main) or (output.entities < 0).any():
        return {}
    order = np.lexsort((output.times, output.entities))
    return {name: column.portable()[order] for name, column in output.columns.items()}


def _unequal(ours: Floats, theirs: Floats) -> Flags:
    scale = np.nanmax(np.abs(ours[np.isfinite(ours)]), initial=0)
    return ~np.isclose(ours, theirs, rtol=1e-6, atol=1e-7 * scale, equal_nan=True)
