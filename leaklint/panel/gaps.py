"""The periods that are missing from each entity's history. Nights and holidays are not."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leaklint.panel.clock import Clock
from leaklint.panel.closures import closures
from leaklint.panel.codes import Flags
from leaklint.panel.frequency import MONTHS_IN
from leaklint.panel.history import Histories, Integers


@dataclass(frozen=True, eq=False)
class Gaps:
    """An entry per gap: its entity, the periods on either side, and how many lie between."""

    entity: Integers
    after: Integers
    before: Integers
    missing: Integers
    follows_mark: Flags

    def __len__(self) -> int:
        return len(self.entity)

    def __getitem__(self, chosen: NDArray[Any]) -> "Gaps":
        return Gaps(*(getattr(self, field.name)[chosen] for field in fields(self)))


def find_gaps(histories: Histories, clock: Clock) -> Gaps:
    """Every gap, in order of entity and time. Ask `is_regular` whether they mean anything."""
    ordinals = open_ordinals(clock)
    owners, firsts, lasts = histories.runs()
    between = np.flatnonzero(owners[1:] == owners[:-1])
    # A period that no entity has lies inside runs, since the clock has no code for it.
    holes = np.flatnonzero(np.diff(ordinals) > 1)
    low, high = np.searchsorted(holes, firsts), np.searchsorted(holes, lasts)
    crossing, nth = spread(high - low)
    inside = holes[low[crossing] + nth]
    entity = np.r_[owners[between], owners[crossing]]
    after, before = np.r_[lasts[between], inside], np.r_[firsts[between + 1], inside + 1]
    marks = np.isin(histories.ends[between], histories.marked_ends)
    missing = ordinals[before] - ordinals[after] - 1
    gaps = Gaps(entity, after, before, missing, np.r_[marks, np.zeros(len(inside), bool)])
    gaps = gaps[missing > 0]
    return gaps[np.lexsort((gaps.after, gaps.entity))]


def is_regular(histories: Histories, gaps: Gaps, clock: Clock) -> bool:
    """Whether rows come period after period as a rule, and not as events do."""
    steps = histories.rows - histories.repeated_rows - histories.entities
    if not steps:
        return False
    if clock.frequency is None:
        # Uneven dates are a calendar all the same, if the entities keep to them together.
        return steps >= 2 * len(clock.ends) and len(gaps) <= 0.35 * steps
    # Events are dated by the day or finer, so sparse months are still a calendar.
    most_gaps = 0.75 if clock.frequency.unit in MONTHS_IN else 0.5
    return len(gaps) <= most_gaps * steps


def spread(counts: Integers) -> tuple[Integers, Integers]:
    """Each position as often as its count says, and 0, 1, 2, ... within each."""
    positions = np.repeat(np.arange(len(counts)), counts)
    return positions, np.arange(len(positions)) - (counts.cumsum() - counts)[positions]


def open_ordinals(clock: Clock) -> Integers:
    """The clock's ordinals, not counting the times at which the whole source is closed."""
    steps = np.diff(clock.ordinals)
    if not (steps > 1).any():
        return clock.ordinals
    return np.r_[0, np.where(closures(clock, steps > 1), 1, steps).cumsum()]
