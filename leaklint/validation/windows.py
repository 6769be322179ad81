"""Label windows as ranges of periods, and which of them overlap.

A window runs from its row's decision to the moment when its label is known. Two that only touch
do not overlap: a label that is settled by a row's decision time may be used to predict that row.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leaklint.errors import InputError
from leaklint.panel.clock import MISSING, Clock, read_clock

Positions = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Windows:
    """Each row's window covers the places `first` to `stop - 1` on an axis of `size` places."""

    first: Positions
    stop: Positions
    size: int

    def covered(self, rows: Positions) -> NDArray[np.bool_]:
        """Which places lie in the window of any of these rows."""
        opened = np.bincount(self.first[rows], minlength=self.size + 1)
        closed = np.bincount(self.stop[rows], minlength=self.size + 1)
        return (opened - closed).cumsum()[:-1] > 0

    def overlapping(self, rows: Positions, covered: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Which of these rows have a window that takes in a covered place."""
        covered_before = np.r_[0, covered.cumsum()]
        return covered_before[self.stop[rows]] > covered_before[self.first[rows]]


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
    if label_end is None:
        return Windows(
            clock.codes, _periods_later(clock, horizon or 1)[clock.codes], len(clock.ends)
        )
    name = getattr(label_end, "name", None) or "label_end"
    # Beside times of day a bare date means its whole day. Beside dates it must not mean a month.
    settled = read_clock(
        label_end, name, date_format=date_format, like=clock, as_instants=clock.grain != "instant"
    )
    ends = settled.per_row(settled.ends)
    known = ends != MISSING
    if not known.any():
        raise InputError(f"'{name}' is empty, so it cannot date the label windows.")
    if early := np.count_nonzero(known & (ends < clock.starts[clock.codes])):
        raise InputError(f"'{name}' is before '{clock.name}' in {early:,} of the rows.")
    decisions = clock.ends if decision_time == "end" else clock.starts
    stops = np.append(np.searchsorted(decisions, settled.ends), 0)[settled.codes]
    windows = Windows(clock.codes, np.maximum(stops, clock.codes + 1), len(clock.ends))
    if not known.all():
        length = horizon or longest(windows, clock)
        windows.stop[~known] = _periods_later(clock, length)[clock.codes[~known]]
    return windows


def longest(windows: Windows, clock: Clock) -> int:
    """How many periods apart two rows must be for their windows never to overlap."""
    return int((clock.ordinals[windows.stop - 1] - clock.ordinals[windows.first]).max()) + 1


def extended(windows: Windows, clock: Clock, periods: int) -> Windows:
    return replace(windows, stop=_periods_later(clock, periods + 1)[windows.stop - 1])


def within_entities(windows: Windows, entities: Positions, order: Positions) -> Windows:
    """The same windows on an axis that gives each entity a stretch. `order` sorts by both."""
    keys = (entities * windows.size + windows.first)[order]
    first, stop = np.empty_like(order), np.empty_like(order)
    first[order] = np.searchsorted(keys, keys)
    stop[order] = np.searchsorted(keys, keys + (windows.stop - windows.first)[order])
    return Windows(first, stop, len(keys))


def _periods_later(clock: Clock, periods: float) -> Positions:
    """For each period, the first that is at least so many after it on the calendar."""
    return np.searchsorted(clock.ordinals, clock.ordinals + math.ceil(periods))
