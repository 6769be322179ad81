"""A time column of any type, as sorted periods that can be compared with those of another."""

import datetime as dt
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leaklint.errors import InputError
from leaklint.panel.codes import factorized, look_up
from leaklint.panel.frequency import (
    MONTHS_IN,
    NANOSECONDS_IN,
    Frequency,
    infer_frequency,
    infer_step,
)
from leaklint.panel.stamps import (
    DAY,
    Instants,
    NotTimeError,
    Stamps,
    from_wall,
    of_periods,
    read_stamps,
    to_wall,
)

MISSING = np.iinfo(np.int64).min


@dataclass(frozen=True, eq=False)
class Clock:
    """`codes` has an entry per row: its place among the distinct periods, or -1 if undated.

    `labels` (the user's own values), `starts` and `ends` have an entry per distinct period, in
    time order. `ends` holds each period's last instant, so "known by t" is `ends <= t`.
    """

    name: str
    codes: NDArray[np.intp]
    labels: pd.Index
    starts: Instants
    ends: Instants
    frequency: Frequency | None
    grain: str
    zone: dt.tzinfo | None = None
    scale: int = 1

    @property
    def is_calendar(self) -> bool:
        """False where time is a plain count, which cannot be compared with dates."""
        return self.grain != "step"

    @property
    def unit(self) -> str:
        """What one period is called in a message."""
        plain = self.frequency and self.frequency.count == 1 and self.is_calendar
        return str(self.frequency) if plain else "period"

    @cached_property
    def ordinals(self) -> Instants:
        """A number per distinct period. A step above 1 is a gap; irregular times have none."""
        if self.frequency is None:
            return np.arange(len(self.ends))
        within_day = NANOSECONDS_IN.get(self.frequency.unit, DAY) < DAY
        return self.frequency.number(self.starts if within_day else to_wall(self.starts, self.zone))

    def per_row(self, by_period: Instants) -> Instants:
        """Spread `starts`, `ends` or `ordinals` over the rows, with MISSING for undated ones."""
        return look_up(by_period, self.codes, MISSING)

    def later(self, periods: float) -> Instants:
        """For each distinct period, the end of the one that many after it (or before)."""
        steps = int(np.ceil(periods))
        if self.frequency and self.frequency.unit != "business day":
            return self.add(self.ends, replace(self.frequency, count=self.frequency.count * steps))
        wanted = np.arange(len(self.ends)) + steps
        nearest = wanted.clip(0, len(self.ends) - 1)
        usual_gap = (self.ends[-1] - self.ends[0]) // max(len(self.ends) - 1, 1) or 1
        return self.ends[nearest] + (wanted - nearest) * usual_gap

    def add(self, instants: Instants, length: Frequency) -> Instants:
        """Move instants on the calendar. The end of a month stays the end of a month."""
        if length.unit == "step":
            return instants + length.count
        if NANOSECONDS_IN.get(length.unit, DAY) < DAY:
            return instants + length.count * NANOSECONDS_IN[length.unit]
        following = pd.DatetimeIndex((to_wall(instants, self.zone) + 1).view("M8[ns]"))
        try:
            if length.unit in MONTHS_IN:
                following += pd.DateOffset(months=MONTHS_IN[length.unit] * length.count)
            elif length.unit == "business day":
                following += pd.offsets.BDay(length.count) if length.count else pd.Timedelta(0)
            else:
                following += pd.Timedelta(NANOSECONDS_IN[length.unit] * length.count)
            return from_wall(following.as_unit("ns").asi8, self.zone) - 1
        except (OverflowError, ValueError):
            raise InputError(f"{length} is too long a time to add to '{self.name}'.") from None

    def parse(self, value: Any, what: str = "cutoff", *, start: bool = False) -> int:
        """The last instant (or the first) of the period that a user's date names."""
        try:
            if not self.is_calendar:
                is_elapsed = isinstance(self.labels[0], dt.timedelta)
                return pd.Timedelta(value).value if is_elapsed else round(float(value) * self.scale)
            named = read_clock(pd.Index([value]), what, like=self, as_instants=True)
            instant = int((named.starts if start else named.ends)[0])
        except (ValueError, TypeError, OverflowError, IndexError):
            example = self.show(self.ends[len(self.ends) // 2]) if len(self.ends) else "2009-06"
            raise InputError(
                f"The {what} '{value}' is not a time like those in '{self.name}'. "
                f"Write it like {example}."
            ) from None
        # A date that is one of the data's own stamps names that stamp's whole period.
        own = np.flatnonzero(self.starts == named.starts[0])
        return max(instant, int(self.ends[own[0]])) if len(own) and not start else instant

    def show(self, instant: int | np.integer[Any]) -> str:
        """An instant as the user would write it, and as `parse` reads it back."""
        if not self.is_calendar:
            if len(self.labels) and isinstance(self.labels[0], dt.timedelta):
                return str(pd.Timedelta(instant))
            return str(int(instant) if self.scale == 1 else int(instant) / self.scale)
        wall = int(to_wall(np.array([instant]), self.zone)[0])
        time = pd.Timestamp(wall)
        if self.grain != "instant" and (wall + 1) % DAY <= 1:
            whole_months = self.grain[0] in "MQY" and (time.is_month_end or wall % DAY == 0)
            whole_years = whole_months and self.grain == "Y-DEC" and time.month in (1, 12)
            return time.strftime("%Y" if whole_years else "%Y-%m" if whole_months else "%Y-%m-%d")
        return (pd.Timestamp(instant, tz=self.zone) if self.zone else time).isoformat()

    def plotted(self, instant: int | np.integer[Any]) -> str | float:
        """An instant as figures hold it."""
        if not self.is_calendar:
            return int(instant) / self.scale
        return pd.Timestamp(to_wall(np.array([instant]), self.zone)[0]).floor("s").isoformat()


def read_clock(
    values: Any,
    name: object,
    *,
    date_format: str | None = None,
    frequency: str | None = None,
    like: Clock | None = None,
    as_instants: bool = False,
) -> Clock:
    """Read a pandas Series or Index, or a numpy array, of times.

    Timestamps that all fall on midnight stand for whole days, and for whole weeks, months,
    quarters or years if they come that often and fall on the first day. `as_instants` turns that
    off, for columns that say when something became known. With `like`, the result can be
    compared with that clock: it takes the same time zone, and must be of the same kind.
    """
    try:
        codes, labels = factorized(values)
        stamps = _comparable(labels, like, date_format)
    except (NotTimeError, TypeError) as error:
        cause = error if isinstance(error, NotTimeError) else "holds values that are not times"
        raise InputError(f"The time column '{name}' {cause}.") from None
    starts, kept, place = np.unique(stamps.starts, return_index=True, return_inverse=True)
    stamps = replace(stamps, starts=starts, ends=stamps.ends[kept])
    every = _frequency(stamps, frequency)
    if stamps.grain == "instant" and not as_instants:
        stamps = _whole_days(stamps)
    if stamps.grain == "D" and every and not as_instants:
        stamps = _whole_periods(stamps, every)
    zone = like.zone if like else stamps.zone
    starts, ends = (_rezoned(side, stamps.zone, zone) for side in (stamps.starts, stamps.ends))
    codes = look_up(place, codes, -1)
    return Clock(
        str(name), codes, labels[kept], starts, ends, every, stamps.grain, zone, stamps.scale
    )


def holds_dates(values: Any) -> bool:
    """Whether a sample of the values reads as calendar dates. Plain years do not count."""
    sample = pd.Series(values[:: max(len(values) // 200, 1)])
    try:
        labels = factorized(sample)[1]
        return len(labels) > 0 and read_stamps(labels).grain not in ("step", "Y-DEC")
    except NotTimeError as error:
        return "day-first" in str(error) or "time zone" in str(error)
    except (TypeError, ValueError):
        return False


def _comparable(labels: pd.Index, like: Clock | None, date_format: str | None) -> Stamps:
    if like and not like.is_calendar and labels.dtype.kind in "iuf":
        counts = labels.to_numpy()
        counts = (
            counts
            if counts.dtype.kind != "f" and like.scale == 1
            else np.ceil(np.round(counts.astype(float) * like.scale, 3))
        )
        counts = counts.astype(np.int64)
        return Stamps(counts, counts, "step", scale=like.scale)
    stamps = read_stamps(labels, date_format)
    if like and len(labels) and like.is_calendar != (stamps.grain != "step"):
        kinds = ("plain numbers", "dates") if like.is_calendar else ("dates", "plain numbers")
        raise NotTimeError(f"holds {kinds[0]}, but '{like.name}' holds {kinds[1]}")
    return stamps


def _frequency(stamps: Stamps, declared: str | None) -> Frequency | None:
    if stamps.grain == "step":
        if declared is None:
            return infer_step(stamps.starts)
        return Frequency("step", (int(declared) if declared.isdigit() else 1) * stamps.scale)
    if declared is not None:
        if not (every := Frequency.parse(declared)).count or every.unit == "step":
            raise InputError(f"'{declared}' is not a frequency of dates, such as M, W or h.")
        return every
    inferred = infer_frequency(to_wall(stamps.starts, stamps.zone), stamps.starts)
    if inferred is None and stamps.grain[0] in "MQYW":
        return Frequency.parse(stamps.grain)
    return inferred


def _whole_days(stamps: Stamps) -> Stamps:
    wall = to_wall(stamps.starts, stamps.zone)
    if (wall % DAY).any():
        return stamps
    return replace(stamps, ends=from_wall(wall + DAY, stamps.zone) - 1, grain="D")


def _whole_periods(stamps: Stamps, every: Frequency) -> Stamps:
    alias = {"week": "W", "month": "M", "quarter": "Q", "year": "Y"}.get(every.unit)
    if alias is None:
        return stamps
    wall = to_wall(stamps.starts, stamps.zone)
    periods = of_periods(pd.DatetimeIndex(wall.view("M8[ns]")).to_period(alias))
    if (periods.starts != wall).any():
        return stamps
    return replace(stamps, ends=from_wall(periods.ends + 1, stamps.zone) - 1, grain=periods.grain)


def _rezoned(instants: Instants, own: dt.tzinfo | None, wanted: dt.tzinfo | None) -> Instants:
    """Where only one of two clocks has a time zone, both are read on the same wall clock."""
    if own is None:
        return from_wall(instants, wanted)
    return to_wall(instants, own) if wanted is None else instants
