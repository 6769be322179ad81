"""Tells rounding from a leak, by measuring how far a change in the last digits alone can carry.

No fixed tolerance works: pandas' rolling kurtosis can move by a thousandth with later rows, and
a real leak can be a ten-millionth.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial

import numpy as np

from leaklint.panel.codes import Floats
from leaklint.runtime.inputs.futures import Kind
from leaklint.runtime.inputs.jitter import everywhere
from leaklint.runtime.inputs.tables import Inputs, Rows
from leaklint.runtime.isolation import Failure
from leaklint.runtime.outputs.comparing import SMALL, Move, distances, pair_rows
from leaklint.runtime.probing.bench import Bench, Record, moves_of
from leaklint.runtime.probing.sampling import is_large
from leaklint.runtime.probing.stage import Stage, run_again

# How far beyond what rounding alone does a small movement must go.
_MARGIN = {"jitter": 100, "coarse jitter": 30}
_ROW_MARGIN = 30
# A replaced future is rougher than the true one, and so rounds worse than any jitter of it.
_FINEST = 1e-13
_MOST_CATEGORIES = 30
# A jitter tips a tie only half the time, so a verdict that rests on a few rows needs more draws.
FEW_ROWS = 4
_DRAWS_FOR_FEW = 8
_THOROUGHNESS = 6


def only_rounding(
    bench: Bench,
    record: Record,
    names: Collection[str],
    wobble: Mapping[str, float],
    thorough: bool,
) -> set[str]:
    """`wobble` is how far each column moves between identical calls.

    It costs many more calls to be `thorough`, which finds ties that a jitter seldom tips.
    """
    columns = record.stage.reference.columns
    # Text may spell out every last digit.
    names = [name for name in names if len(columns[name].labels or ()) <= _MOST_CATEGORIES]
    rounded = _moved_by_future_digits(bench, record, names, wobble) if names else set()
    rest = [name for name in names if name not in rounded]
    return rounded | (_within_own_error(bench, record, rest, thorough) if rest else set())


def rows_only_rounding(bench: Bench, record: Record) -> bool:
    """`dropna` after a 0/0 that rounding decides makes as many rows come and go by themselves."""
    rows, stage = record.outcome.rows.selected + record.outcome.rows.trimmed, record.stage
    if not rows:
        return False
    (control,) = bench.pool.each([partial(run_again, stage, everywhere(stage.inputs))])
    return not isinstance(control, Failure) and 2 * control.rows.at_all >= rows


def _repeats(stage: Stage) -> int:
    return 1 if is_large(stage.inputs) else 3


def _moved_by_future_digits(
    bench: Bench, record: Record, names: list[str], wobble: Mapping[str, float]
) -> set[str]:
    """The columns that move about as much when only the future's last digits change."""
    kinds: list[Kind] = ["jitter"] * _repeats(record.stage)
    if any(not record.moves[name].large for name in names):
        kinds.append("coarse jitter")
    probes = [replace(record.probe, kind=kind, seed=seed) for seed, kind in enumerate(kinds)]
    results = [moves_of(each) for each in bench.alone([(record.stage, p) for p in probes])]

    def is_rounding(name: str, move: Move) -> bool:
        controls = [
            (k, moves[name]) for k, moves in zip(kinds, results, strict=True) if name in moves
        ]
        if move.large:  # rounding can tip a comparison, or turn 0/0 into a number
            tipped = [own for kind, own in controls if kind == "jitter"]
            is_alike = any(own.empties_or_fills for own in tipped) or not move.empties_or_fills
            return is_alike and 2 * sum(own.large for own in tipped) >= move.large
        column = record.stage.reference.columns[name]
        floor = max(max(column.epsilon, _FINEST) * column.magnitude, wobble.get(name, 0))
        limits = [_MARGIN[kind] * own.largest_small for kind, own in controls]
        return move.largest_small <= max([_MARGIN["jitter"] * floor, *limits])

    return {name for name in names if is_rounding(name, record.moves[name])}


def _within_own_error(bench: Bench, record: Record, names: list[str], thorough: bool) -> set[str]:
    """The columns whose moved rows are no more exact than that, whatever the future holds.

    This finds errors that the future's last digits do not stir, such as those from centring on a
    rounded mean.
    """
    stage = record.stage
    rows = {name: record.moves[name].rows for name in names}
    are_few = any(0 < record.moves[name].large <= FEW_ROWS for name in names)
    draws = _DRAWS_FOR_FEW if are_few and not is_large(stage.inputs) else _repeats(stage)
    draws *= _THOROUGHNESS if thorough else 1
    jitters = [(seed, whole) for whole in (False, True) for seed in range(draws)]
    changes: list[Callable[[Inputs], Inputs]] = [record.probe]
    changes += [partial(everywhere, seed=s, whole_numbers=w) for s, w in jitters]
    results = bench.pool.each(
        [partial(_shifts, stage, change, record.probe.cutoff, rows) for change in changes]
    )
    moved, *errors = ({} if isinstance(result, Failure) else result for result in results)
    return {
        name
        for name, sizes in moved.items()
        if _is_explained(
            np.abs(sizes),
            np.array([each.get(name, np.zeros(len(sizes))) for each in errors]),
            SMALL * stage.reference.columns[name].spread,
        )
    }


def _is_explained(sizes: Floats, effects: Floats, small: float) -> bool:
    """`effects` has a row per jitter: first those of fractions, then those of all numbers."""
    fractional, whole = np.split(np.abs(effects), 2)
    signed = effects[len(fractional) :]
    # A broken test for equality has the same effect under any seed, unlike rounding.
    varies = ~np.isclose(signed.max(axis=0), signed.min(axis=0), rtol=0.01)
    errors = np.r_[fractional, np.where((whole <= small) | varies, whole, 0)].max(axis=0)
    # A few draws understate some rows' error, so each may have the 99th percentile's.
    usual = min(np.sort(errors)[int(0.99 * (len(errors) - 1))], small) if len(errors) > 200 else 0
    worst = sizes > small if (sizes > small).any() else sizes >= np.quantile(sizes, 0.9)
    is_within = sizes / _ROW_MARGIN <= np.fmax(errors, usual)
    return bool(sizes.any() and is_within[worst].mean() > 0.5)


def _shifts(
    stage: Stage, change: Callable[[Inputs], Inputs], cutoff: int, rows: dict[str, Rows]
) -> dict[str, Floats]:
    """How far some rows of each column move; down is negative."""
    reference, output = stage.reference, stage.output_on(change(stage.inputs))
    pairing, found = pair_rows(reference, output, cutoff), {}
    for name in rows.keys() & output.columns.keys():
        column, sizes = reference.columns[name], np.zeros(len(reference))
        after = output.columns[name].in_terms_of(column)[pairing.theirs]
        before = column.numbers[pairing.ours]
        sizes[pairing.ours] = distances(before, after) * np.where(after < before, -1, 1)
        found[name] = sizes[rows[name]]
    return found
