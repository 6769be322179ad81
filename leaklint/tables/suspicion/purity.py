"""Finds a value, a tail or a missing value that occurs with one outcome only."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from leaklint.panel.codes import Flags
from leaklint.tables.suspicion.bins import NULL, Bins
from leaklint.tables.suspicion.scores import FEWEST_UNITS, Target

_PURE = 0.99
_MOST_CHANCE = 1e-7


@dataclass(frozen=True)
class PureSet:
    """`where` completes "Where it ...", without quoting a value."""

    where: str
    rows: int
    share: float


def purest_set(bins: Bins, target: Target) -> PureSet | None:
    """The largest set of rows that is all but wholly of the rare class, if any is large enough."""
    counts = np.bincount(2 * bins.codes.astype(np.intp) + target.is_rare, minlength=2 * len(bins))
    rare, rows = counts[1::2], counts[::2] + counts[1::2]
    pure = [
        (PureSet(where, int(rows @ members), float(rare @ members / (rows @ members))), members)
        for where, members in _candidates(
            bins, mode=int(rows[1:].argmax()) + 1 if len(bins) > 1 else NULL
        )
        if int(rare @ members) >= max(FEWEST_UNITS, _PURE * int(rows @ members))
    ]
    for found, members in sorted(pure, key=lambda pair: -pair[0].rows):
        units = len(pd.unique(target.units[members[bins.codes]]))
        # Where the classes are balanced, twenty alike among many sets can be chance.
        if units >= FEWEST_UNITS and (rare.sum() / rows.sum()) ** units < _MOST_CHANCE:
            return found
    return None


def _candidates(bins: Bins, mode: int) -> Iterator[tuple[str, Flags]]:
    each = np.arange(len(bins))
    is_filled = each != NULL
    yield "is missing", ~is_filled
    yield "is filled in", is_filled
    yield "differs from its usual value", is_filled & (each != mode)
    for edge in each[1:]:
        if bins.is_ordered:
            yield "is high", each >= edge
            yield "is low", is_filled & (each <= edge)
        yield "has one particular value", each == edge
