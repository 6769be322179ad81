"""The periods that are missing from each entity's history. Nights and holidays are not."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leaklint.panel.clock import Clock
from leaklint.panel.frequency import MONTHS_IN, NANOSECONDS_IN
from leaklint.panel.history import Histories, Integers
from leaklint.panel.stamps import DAY, to_wall

_LONGEST_HOLIDAY = 10 * DAY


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
    if not (steps > 1).any() or NANOSECONDS_IN.get(unit, 7 * DAY) > DAY:
        return clock.ordinals
    wall = to_wall(clock.starts, clock.zone)
    is_hole = steps > 1
    is_routine = _recurs(wall, is_hole, 7 * DAY)
    if unit != "day":
        is_routine |= _recurs(wall, is_hole, DAY)
    if is_routine.any():  # a source with opening hours also has holidays
        is_routine |= is_hole & (np.diff(wall // DAY) > 0) & (np.diff(wall) <= _LONGEST_HOLIDAY)
    return np.r_[0, np.where(is_routine, 1, steps).cumsum()]


def _recurs(wall: Integers, is_hole: NDArray[np.bool_], cycle: int) -> NDArray[np.bool_]:
    """The holes that end at a moment of the day, or week, just before which there is never a row."""
    phases = wall % cycle
    reopenings, counts = np.unique(phases[1:][is_hole], return_counts=True)
    cycles = len(np.unique(wall // cycle)) - 1
    # Summer time moves opening hours in UTC, so each moment need only serve a part of the year.
    usual = reopenings[counts >= max(2, cycles / 4)]
    never_otherwise = ~np.isin(reopenings, phases[1:][~is_hole])
    if cycles == 1 and cycle == DAY:  # two days of data show one night
        usual = reopenings[never_otherwise & (reopenings == phases[0])]
    is_routine = np.isin(reopenings, usual) & (never_otherwise | (counts >= 10))
    return is_hole & np.isin(phases[1:], reopenings[is_routine])
