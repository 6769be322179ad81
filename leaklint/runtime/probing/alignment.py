"""Checks the guess that an output with no keys and a fresh index is in the input's order.

If the function sorted its rows, deleting the future puts other rows in their places, and that
looks like movement. Nothing here runs until something has moved.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from leaklint.panel.codes import Floats
from leaklint.runtime.inputs.futures import Probe
from leaklint.runtime.isolation import Failure
from leaklint.runtime.outputs.columns import Column
from leaklint.runtime.outputs.comparing import compare, pair_rows
from leaklint.runtime.outputs.identity import Order
from leaklint.runtime.probing.bench import Bench, Record, by_record, moves_of
from leaklint.runtime.probing.stage import Stage, keeps_index, run_again

# None descends: read backwards, a leaking count of the rows to come is an honest count.
_USUAL_ORDERS: tuple[Order, ...] = (
    (),
    ("entity", "time"),
    ("time", "entity"),
    ("time",),
    ("entity",),
)
_CLEARLY_FEWER = 0.9
# Values that change this often from row to row do not stay in place by chance.
_FEWEST_CHANGES = 6


def better_order(bench: Bench, records: list[Record]) -> Order:
    """The usual sort under which clearly fewer cells move than in the input's order, if any."""
    moved = [record for record in records if record.stage.layout.goes_by_index and record.moves]
    if not moved:
        return ()
    record = max(moved, key=lambda r: (r.probe.kind == "cut", _large_moves(r)))
    if not _large_moves(record) or _is_indexed(bench, record.stage):
        return ()
    (cells,) = bench.pool.each([partial(_cells_moved, record.stage, record.probe)])
    if isinstance(cells, Failure):
        return ()
    best = min(_USUAL_ORDERS, key=lambda order: cells[order])
    return best if cells[best] < _CLEARLY_FEWER * cells[()] else ()


def maybe_reordered(bench: Bench, leaks: Mapping[str, Record], records: list[Record]) -> set[str]:
    """The columns whose movement may be no more than rows in an order that we do not know."""
    doubtful = _unexplained(bench, leaks)
    # An early cutoff may have had too few rows to show that the others stay in place.
    widest = {
        name: record
        for record in sorted(records, key=lambda record: record.outcome.difference.compared)
        for name in doubtful.intersection(record.moves)
        if record.moves[name].large
    }
    return _unexplained(bench, widest)


def _unexplained(bench: Bench, leaks: Mapping[str, Record]) -> set[str]:
    doubtful: set[str] = set()
    for record, names in by_record(leaks).items():
        stage, large = record.stage, {name for name in names if record.moves[name].large}
        if not large or not stage.layout.goes_by_index or _is_indexed(bench, stage):
            continue
        for probe in dict.fromkeys([replace(record.probe, kind="cut"), record.probe]):
            (changed,) = bench.pool.each([partial(_truly_changed, stage, probe)])
            if not isinstance(changed, Failure):
                large -= changed
                break
        doubtful |= large and large - _following_the_input(bench, stage)
    return doubtful


def _large_moves(record: Record) -> int:
    return sum(move.large for move in record.moves.values())


def _is_indexed(bench: Bench, stage: Stage) -> bool:
    return bench.pool.each([partial(keeps_index, stage.caller, stage.inputs)]) == [True]


def _cells_moved(stage: Stage, probe: Probe) -> dict[Order, int]:
    changed = probe(stage.inputs)
    after, before = stage.caller(changed), stage.caller(stage.inputs)
    cells = {}
    for order in _USUAL_ORDERS:
        layout = replace(stage.layout, order=order)
        reference, output = layout.read(before, stage.inputs), layout.read(after, changed)
        moves = compare(reference, output, pair_rows(reference, output, probe.cutoff)).moves
        cells[order] = sum(move.large for move in moves.values())
    return cells


def _following_the_input(bench: Bench, stage: Stage) -> set[str]:
    """The columns whose values go along with their rows when the input is shuffled."""
    if stage.layout.order:
        return set()
    main = stage.inputs.main
    shuffled = main.take(np.random.default_rng(bench.seed).permutation(len(main)))
    (outcome,) = bench.pool.each([partial(run_again, stage, stage.inputs.with_main(shuffled))])
    if isinstance(outcome, Failure):
        return set()
    return set(stage.reference.columns) - {n for n, move in moves_of(outcome).items() if move.large}


def _truly_changed(stage: Stage, probe: Probe) -> set[str]:
    """The columns that move in a way that no sort accounts for."""
    reference, output = stage.reference, stage.output_on(probe(stage.inputs))
    pairing = pair_rows(reference, output, probe.cutoff)
    moves, changed = compare(reference, output, pairing).moves, set()
    for name in reference.columns.keys() & output.columns.keys():
        column = reference.columns[name]
        before = column.numbers[pairing.ours]
        if name not in moves:
            if len(np.unique(before)) > max(len(before) / 2, _FEWEST_CHANGES):
                return set(moves)  # a sort would have moved this column too
            continue
        after = output.columns[name].in_terms_of(column)[pairing.theirs]
        has_moved = np.isin(pairing.ours, moves[name].rows)
        is_anchored = _changes(before[~has_moved]) >= _FEWEST_CHANGES
        if probe.kind == "cut":
            # A lead leaves one filler where its future was; a sort leaves other rows' values.
            is_filled = is_anchored and len(np.unique(after[has_moved])) == 1
            is_changed = is_filled or _has_new_values(column, after)
        else:  # a replaced future brings new values of its own
            is_changed = is_anchored and has_moved.mean() < 0.5
        changed |= {name} if is_changed else set()
    return changed


def _changes(values: Floats) -> int:
    return int(np.count_nonzero(np.diff(values[np.isfinite(values)])))


def _has_new_values(column: Column, values: Floats) -> bool:
    """Whether some value is more common than in the whole column, even allowing for rounding."""
    if np.isnan(values).sum() > np.isnan(column.numbers).sum():
        return True
    known = np.sort(column.numbers)
    distinct, counts = np.unique(values[np.isfinite(values)], return_counts=True)
    slack = np.sqrt(column.epsilon) * np.fmax(np.abs(distinct), column.magnitude)
    first = np.searchsorted(known, distinct - slack)
    return bool((counts > np.searchsorted(known, distinct + slack, side="right") - first).any())
