"""Label windows as ranges of periods, and which of them overlap.

A window runs from its row's decision to the moment when its label is known. Two that only touch
do not overlap: a label that is settled by a row's decision time may be used to predict that row.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leaklint.errors import InputError
from leaklint.panel.clock import MISSING, Clock
from leaklint.panel.codes import Flags
from leaklint.panel.gaps import open_ordinals
from leaklint.panel.stamps import DAY, Instants
from leaklint.panel.windows import are_bare_dates, decision_times, known_times

Positions = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Windows:
    """Each row's window covers the places `first` to `stop - 1` on an axis.

    `ordinals` gives each place's period, and skips the periods that the table lacks.
    """

    first: Positions
    stop: Positions
    ordinals: Positions

    @property
    def size(self) -> int:
        return len(self.ordinals)

    @property
    def longest(self) -> int:
        """How many periods apart two rows must be for their windows never to overlap."""
        return int((self.ordinals[self.stop - 1] - self.ordinals[self.first]).max()) + 1

    def extended(self, periods: int) -> "Windows":
        return replace(self, stop=_periods_later(self.ordinals, periods + 1)[self.stop - 1])

    def __getitem__(self, rows: NDArray[Any]) -> "Windows":
        return Windows(self.first[rows], self.stop[rows], self.ordinals)

    def footprint(self) -> "Footprint":
        reach = np.zeros(self.size, np.intp)
        np.maximum.at(reach, self.first, self.stop)
        return Footprint(reach > 0, np.maximum.accumulate(reach) > np.arange(self.size))

    def touching(self, places: Flags) -> Flags:
        """Which windows take in any of these places."""
        places_before = np.r_[0, places.cumsum()]
        return places_before[self.stop] > places_before[self.first]


@dataclass(frozen=True, eq=False)
class Footprint:
    """The places at which some rows are `dated`, and those `covered` by their windows."""

    dated: Flags
    covered: Flags


@dataclass(frozen=True, eq=False)
class EntityWindows:
    """Compares windows within each entity. `order` sorts the rows by entity and time."""

    windows: Windows
    entities: Positions
    order: Positions

    @cached_property
    def _lined_up(self) -> tuple[Positions, Positions, Positions]:
        """Each row's rank, and by rank the windows' ends on an axis with a stretch per entity."""
        ranks = np.empty_like(self.order)
        ranks[self.order] = np.arange(len(ranks))
        stretches, ranked = self.entities[self.order] * self.windows.size, self.windows[self.order]
        return ranks, stretches + ranked.first, stretches + ranked.stop

    def count_overlapping(self, rows: Positions, is_other: Flags) -> int:
        """How many of the rows meet the window of one of the others, in their own entity."""
        ranks, first, stop = self._lined_up
        own, others = np.sort(ranks[rows]), np.flatnonzero(is_other[self.order])
        following = np.searchsorted(others, own)
        reach_before = np.maximum.accumulate(np.r_[0, stop[others]])[following]
        next_first = np.r_[first[others], np.iinfo(np.intp).max][following]
        return int(np.count_nonzero((reach_before > first[own]) | (next_first < stop[own])))


def label_windows(
    clock: Clock,
    *,
    horizon: float | None,
    label_end: Any = None,
    date_format: str | None = None,
    decision_time: str = "end",
) -> Windows:
    """Windows over the clock's periods, for rows that all have a time.

    A row whose `label_end` is missing takes the horizon or, without one, the longest window.
    """
    ordinals = open_ordinals(clock)
    if label_end is None:
        return Windows(clock.codes, _periods_later(ordinals, horizon or 1)[clock.codes], ordinals)
    ends = _label_ends(label_end, clock, date_format)
    stops = np.searchsorted(decision_times(clock, decision_time), ends)
    windows = Windows(clock.codes, np.maximum(stops, clock.codes + 1), ordinals)
    if (is_open := ends == MISSING).any():
        usual_stops = _periods_later(ordinals, horizon or windows.longest)
        windows.stop[is_open] = usual_stops[clock.codes[is_open]]
    return windows


def _label_ends(values: Any, clock: Clock, date_format: str | None) -> Instants:
    name = getattr(values, "name", None) or "label_end"
    ends = known_times(values, name, clock, date_format)
    known = ends != MISSING
    if not known.any():
        raise InputError(f"'{name}' is empty, so it cannot date the label windows.")
    if clock.grain == "instant" and are_bare_dates(ends, clock):
        ends[known] += DAY - 1  # beside times of day, a bare date means all of that day
    if early := np.count_nonzero(known & (ends < clock.starts[clock.codes])):
        raise InputError(f"'{name}' is before '{clock.name}' in {early:,} of the rows.")
    return ends


def _periods_later(ordinals: Positions, periods: float) -> Positions:
    """For each period, the first that is at least so many after it on the calendar."""
    return np.searchsorted(ordinals, ordinals + math.ceil(periods))
