"""The periods that are missing from each entity's history. Nights and holidays are not."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leaklint.panel.clock import Clock
from leaklint.panel.frequency import MONTHS_IN, NANOSECONDS_IN
from leaklint.panel.history import Histories, Integers
from leaklint.panel.stamps import DAY, to_wall

_WEEK = 7 * DAY
_NIGHT = DAY // 4
_A_SATURDAY_NOON = 2 * DAY + DAY // 2
_LONGEST_HOLIDAY = 10 * DAY
_HABIT = 4  # how often a short closure must recur


@dataclass(frozen=True, eq=False)
class Gaps:
    """An entry per gap: its entity, the periods on either side, and how many lie between."""

    entity: Integers
    after: Integers
    before: Integers
    missing: Integers
    follows_mark: NDArray[np.bool_]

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
    if clock.frequency is None or not steps:
        return False
    # Events are dated by the day or finer, so sparse months are still a calendar.
    most_gaps = 0.75 if clock.frequency.unit in MONTHS_IN else 0.5
    return len(gaps) <= most_gaps * steps


def spread(counts: Integers) -> tuple[Integers, Integers]:
    """Each position as often as its count says, and 0, 1, 2, ... within each."""
    positions = np.repeat(np.arange(len(counts)), counts)
    return positions, np.arange(len(positions)) - (counts.cumsum() - counts)[positions]


def open_ordinals(clock: Clock) -> Integers:
    """The clock's ordinals, not counting the times at which the whole source is closed."""
    unit = clock.frequency.unit if clock.frequency else ""
    steps = np.diff(clock.ordinals)
    is_hole = steps > 1
    if not is_hole.any() or NANOSECONDS_IN.get(unit, _WEEK) > DAY:
        return clock.ordinals
    wall = to_wall(clock.starts, clock.zone)
    lengths = np.diff(wall)
    if unit == "day":
        # Mondays to Fridays alone are business days, unless the user has asked for every day.
        is_routine = is_hole & _is_never_open(wall, _WEEK) & (_recurrences(wall, _WEEK) >= _HABIT)
        is_routine &= not np.is_busday((wall // DAY).astype("M8[D]")).all()
    else:
        daily = _recurrences(wall, DAY)
        is_routine = _is_never_open(wall, DAY) & ((lengths >= _NIGHT) | (daily >= _HABIT))
        is_routine |= _is_never_open(wall, _WEEK) & (lengths > DAY) & _covers_a_saturday(wall)
        # Summer time moves opening hours in UTC, so those of one season overlap the other's.
        is_routine |= daily >= max(2 * _HABIT, is_hole.sum() / 10)
        is_routine &= is_hole
    if (lengths[is_routine] >= _NIGHT).any():  # a source with opening hours also has holidays
        is_routine |= is_hole & (lengths >= _NIGHT) & (lengths <= _LONGEST_HOLIDAY)
    return np.r_[0, np.where(is_routine, 1, steps).cumsum()]


def _is_never_open(wall: Integers, cycle: int) -> NDArray[np.bool_]:
    """For each step, whether no row of any day (or week) falls in the part that it skips."""
    phases, ranks = np.unique(wall % cycle, return_inverse=True)
    return ((ranks[:-1] + 1) % len(phases) == ranks[1:]) & (np.diff(wall) < cycle)


def _recurrences(wall: Integers, cycle: int) -> Integers:
    """For each step, how many start at the same time of day (or week) and are as long."""
    steps = pd.DataFrame({"start": wall[:-1] % cycle, "length": np.diff(wall)})
    return steps.groupby(["start", "length"])["start"].transform("size").to_numpy()


def _covers_a_saturday(wall: Integers) -> NDArray[np.bool_]:
    return np.diff((wall - _A_SATURDAY_NOON) // _WEEK) > 0
