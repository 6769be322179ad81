"""How the past of one output differs from that of another."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leaklint.panel.clock import MISSING
from leaklint.panel.codes import Flags, Floats
from leaklint.runtime.inputs.tables import Rows
from leaklint.runtime.outputs.columns import Column
from leaklint.runtime.outputs.layout import Output

# A difference of a few last digits is rounding, whatever caused it.
_LAST_DIGITS = 8
# A difference below this share of a column's spread may be rounding: a control must decide.
SMALL = 1e-3


@dataclass(frozen=True, eq=False)
class Move:
    """The past rows of one column that moved: how many, how many by much, and how far the rest.

    It `empties_or_fills` if a value came or went.
    """

    count: int
    large: int
    largest_small: float
    empties_or_fills: bool
    earliest: int
    strongest_row: int
    packed_rows: NDArray[np.uint8]

    @property
    def rows(self) -> Rows:
        """Positions in the reference output."""
        return np.flatnonzero(np.unpackbits(self.packed_rows))

    def repeats(self, other: "Move | None") -> bool:
        if other is None or self.large != other.large:
            return False
        return not self.large or abs(self.count - other.count) <= (self.count - self.large)


@dataclass(frozen=True, eq=False)
class Pairing:
    """Past rows: those that both outputs have, side by side, and those that only one has."""

    ours: Rows
    theirs: Rows
    vanished: Rows
    appeared: Rows
    unpaired: Rows


@dataclass(frozen=True, eq=False)
class Difference:
    """`emptied` columns have lost all their values; `added` ones are not in the reference."""

    compared: int
    moves: dict[str, Move] = field(default_factory=dict)
    emptied: frozenset[str] = frozenset()
    absent: frozenset[str] = frozenset()
    added: frozenset[str] = frozenset()


def pair_rows(reference: Output, other: Output, cutoff: int) -> Pairing:
    ours, theirs = (
        np.flatnonzero((o.times <= cutoff) & (o.times != MISSING)) for o in (reference, other)
    )
    if np.array_equal(reference.ids[ours], other.ids[theirs]):
        return Pairing(ours, theirs, ours[:0], theirs[:0], ours[:0])
    past = ours
    places = pd.Index(other.ids[theirs]).get_indexer(pd.Index(reference.ids[ours]))
    is_matched = np.zeros(len(theirs), bool)
    is_matched[places[places >= 0]] = True
    vanished, appeared = ours[places < 0], theirs[~is_matched]
    ours, theirs = ours[places >= 0], theirs[places[places >= 0]]
    if reference.has_ties or other.has_ties:
        # Once one of several rows with the same keys has gone, the rest cannot be told apart.
        shaken = np.r_[reference.keys[vanished], other.keys[appeared]]
        certain = ~np.isin(reference.keys[ours], shaken)
        ours, theirs = ours[certain], theirs[certain]
    vanished, appeared = _with_values(reference, vanished), _with_values(other, appeared)
    return Pairing(ours, theirs, vanished, appeared, past[~np.isin(past, ours, kind="table")])


def _with_values(output: Output, rows: Rows) -> Rows:
    """A row of missing values says no more than an absent row."""
    has_value = np.zeros(len(rows), bool)
    for column in output.columns.values():
        has_value |= ~np.isnan(column.numbers[rows])
    return rows[has_value] if output.columns else rows


def compare(reference: Output, other: Output, pairing: Pairing) -> Difference:
    ours, theirs = pairing.ours, pairing.theirs
    moves, emptied, absent = {}, set(), set()
    for name, column in reference.columns.items():
        before = column.numbers[ours]
        if name not in other.columns:
            absent |= set() if np.isnan(before).all() else {name}
            continue
        after = other.columns[name].in_terms_of(column)[theirs]
        if move := _move(column, other.columns[name], before, after, ours, reference):
            moves[name] = move
            emptied |= {name} if np.isnan(after).all() else set()
    added = {
        name
        for name, column in other.columns.items()
        if name not in reference.columns and not np.isnan(column.numbers[theirs]).all()
    }
    return Difference(len(ours), moves, frozenset(emptied), frozenset(absent), frozenset(added))


def _unequal(before: Floats, after: Floats) -> Flags:
    return (before != after) & ~(np.isnan(before) & np.isnan(after))


def distances(before: Floats, after: Floats) -> Floats:
    """Infinite where a value comes or goes."""
    with np.errstate(invalid="ignore", over="ignore"):
        sizes = np.nan_to_num(np.abs(after - before), nan=np.inf, posinf=np.inf)
    return np.where(_unequal(before, after), sizes, 0)


def _move(
    column: Column, other: Column, before: Floats, after: Floats, rows: Rows, reference: Output
) -> Move | None:
    if np.array_equal(before.view(np.int64), after.view(np.int64)):
        return None
    places = np.flatnonzero(_unequal(before, after))
    if reference.has_ties and len(places):
        after = _reordered_within_ties(before, after, reference.keys[rows], places)
        places = np.flatnonzero(_unequal(before, after))
    before, after, rows = before[places], after[places], rows[places]
    sizes = distances(before, after)
    epsilon = max(column.epsilon, other.epsilon) if column.labels is None else 0.0
    if epsilon and len(rows):
        scale = np.fmax(np.nan_to_num(np.abs(before), posinf=0), column.magnitude)
        matters = sizes > _LAST_DIGITS * epsilon * scale
        sizes, rows, scale = sizes[matters], rows[matters], scale[matters]
        is_large = sizes > np.fmax(SMALL * column.spread, 1e3 * epsilon * scale)
    else:
        is_large = np.ones(len(rows), bool)
    if not len(rows):
        return None
    moved = np.zeros(len(reference), bool)
    moved[rows] = True
    largest_small = float(sizes[~is_large].max(initial=0))
    earliest = int(reference.times[rows[is_large] if is_large.any() else rows].min())
    strongest = int(rows[len(rows) - 1 - sizes[::-1].argmax()])
    large, empties_or_fills = int(is_large.sum()), bool(np.isinf(sizes).any())
    return Move(
        len(rows), large, largest_small, empties_or_fills, earliest, strongest, np.packbits(moved)
    )


def _reordered_within_ties(before: Floats, after: Floats, keys: np.ndarray, places: Rows) -> Floats:
    """An unstable sort may shuffle rows with the same keys. Match their values by rank."""
    tied = np.flatnonzero(np.isin(keys, keys[places]))
    after = after.copy()
    ranked_before, ranked_after = (
        tied[np.lexsort((side[tied], keys[tied]))] for side in (before, after)
    )
    after[ranked_before] = after[ranked_after]
    return after
