"""The holes in a clock that are not time lost: nights, weekends, holidays and the like."""

import numpy as np
import pandas as pd

from leaklint.panel.clock import Clock
from leaklint.panel.codes import Flags
from leaklint.panel.frequency import MONTHS_IN
from leaklint.panel.stamps import DAY, Instants, to_wall

_HOUR = DAY // 24
_WEEK = 7 * DAY
_NIGHT = DAY // 4
_A_SATURDAY_NOON = 2 * DAY + DAY // 2
_LONGEST_HOLIDAY = 10 * DAY
_HABIT = 4  # how often a short closure must recur
_LONGEST_WEEKEND = 5


def closures(clock: Clock, is_hole: Flags) -> Flags:
    """For each step of a regular clock, whether it is a hole in which nothing was open."""
    assert clock.frequency is not None
    unit, count = clock.frequency.unit, clock.frequency.count
    if unit == "step":
        return is_hole & (_carries(clock.starts) | _counted_weekends(clock.ordinals))
    wall = to_wall(clock.starts, clock.zone)
    if unit == "week":  # every fifth session drifts through the week, a day per holiday
        return is_hole & (np.diff(wall) < (count + 0.5) * _WEEK)
    if unit in (*MONTHS_IN, "business day"):
        return np.zeros_like(is_hole)
    is_routine = is_hole & (_closed_days(wall) if unit == "day" else _closed_hours(wall, is_hole))
    is_routine |= is_hole & _holidays(wall, is_routine)
    if clock.zone is None:
        is_routine |= is_hole & _starts_summer_time(wall, np.diff(wall).min())
    return is_routine


def _closed_days(wall: Instants) -> Flags:
    # Mondays to Fridays alone are business days, unless the user has asked for every day.
    are_weekdays = np.is_busday((wall // DAY).astype("M8[D]")).all()
    return _is_never_open(wall, _WEEK) & (_recurrences(wall, _WEEK) >= _HABIT) & ~are_weekdays


def _closed_hours(wall: Instants, is_hole: Flags) -> Flags:
    lengths, daily = np.diff(wall), _recurrences(wall, DAY)
    is_break = _is_never_open(wall, DAY) & ((lengths >= _NIGHT) | (daily >= _HABIT))
    is_weekend = _is_never_open(wall, _WEEK) & (lengths > DAY) & _covers_a_saturday(wall)
    # Summer time moves opening hours in UTC, so those of one season overlap the other's.
    is_seasonal = daily >= max(2 * _HABIT, is_hole.sum() / 10)
    return is_break | is_weekend | is_seasonal


def _holidays(wall: Instants, is_routine: Flags) -> Flags:
    """A source with opening hours also has holidays, which start or end as its nights do."""
    lengths, hours = np.diff(wall), wall % DAY
    nights = is_routine & (lengths >= _NIGHT)
    is_like_a_night = np.isin(hours[:-1], hours[:-1][nights]) | np.isin(
        hours[1:], hours[1:][nights]
    )
    # A market that trades around the clock has only weekends to compare with.
    if nights.any() and (lengths[nights] > DAY).all():
        is_like_a_night = np.ones_like(nights)
    return is_like_a_night & (lengths >= _NIGHT) & (lengths <= _LONGEST_HOLIDAY)


def _starts_summer_time(wall: Instants, period: int) -> Flags:
    """Local clocks skip one small hour of a Sunday in spring, in either hemisphere."""
    skipped = pd.DatetimeIndex((wall[:-1] + period).view("M8[ns]"))
    is_the_night = (skipped.day_of_week == 6) & skipped.month.isin([3, 4, 9, 10])
    is_the_hour = skipped.hour.isin([1, 2, 3]) & (skipped.minute == 0)
    return is_the_night & is_the_hour & (np.diff(wall) == period + _HOUR)


def _carries(counts: Instants) -> Flags:
    """A year and its quarter, week or day in one number jumps at each new year: 20094, 20101."""
    for base in (10, 100, 1000):
        years, parts = np.divmod(counts, base)
        if years[0] >= 1900 and years[-1] <= 2200:
            is_last = parts >= parts.max() - (parts.max() in (53, 366))
            return (np.diff(years) == 1) & is_last[:-1] & (parts[1:] <= 1)
    return np.zeros(len(counts) - 1, bool)


def _counted_weekends(ordinals: Instants) -> Flags:
    """Days as plain numbers, such as seconds since 1970, still skip the same days of each week."""
    has_weekends = len(ordinals) >= 7 * _HABIT and len(np.unique(ordinals % 7)) in (5, 6)
    return has_weekends & (np.diff(ordinals) <= _LONGEST_WEEKEND)


def _is_never_open(wall: Instants, cycle: int) -> Flags:
    """For each step, whether no row of any day (or week) falls in the part that it skips."""
    phases, ranks = np.unique(wall % cycle, return_inverse=True)
    return ((ranks[:-1] + 1) % len(phases) == ranks[1:]) & (np.diff(wall) < cycle)


def _recurrences(wall: Instants, cycle: int) -> Instants:
    """For each step, how many start at the same time of day (or week) and are as long."""
    steps = pd.DataFrame({"start": wall[:-1] % cycle, "length": np.diff(wall)})
    return steps.groupby(["start", "length"])["start"].transform("size").to_numpy()


def _covers_a_saturday(wall: Instants) -> Flags:
    return np.diff((wall - _A_SATURDAY_NOON) // _WEEK) > 0
