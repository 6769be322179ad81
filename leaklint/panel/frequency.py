"""How often a table is observed, and the number of each of its periods."""

import re
from dataclasses import dataclass

import numpy as np

from leaklint.errors import InputError
from leaklint.panel.stamps import DAY, Instants

MONTHS_IN = {"year": 12, "quarter": 3, "month": 1}
NANOSECONDS_IN = {
    "week": 7 * DAY,
    "day": DAY,
    "hour": 3_600 * 10**9,
    "minute": 60 * 10**9,
    "second": 10**9,
    "millisecond": 10**6,
}
_ALIASES = {
    "year": "y a ye ys as yearly annual",
    "quarter": "q qe qs quarterly",
    "month": "m me ms bme bms bm mo monthly",
    "week": "w weekly",
    "business day": "b bd session",
    "day": "d daily",
    "hour": "h hourly",
    "minute": "t min",
    "second": "s sec",
    "step": "period",
}
# Longer than any weekend with its holidays: a hole of this many weekdays is counted in full.
_LONGEST_CLOSURE = 7


@dataclass(frozen=True)
class Frequency:
    """`count` of a `unit`: a key of MONTHS_IN or NANOSECONDS_IN, "business day" or "step"."""

    unit: str
    count: int = 1

    def __str__(self) -> str:
        return self.unit if self.count == 1 else f"{self.count} {self.unit}s"

    @classmethod
    def parse(cls, text: str) -> "Frequency":
        """Read a pandas alias (`M`, `W-FRI`, `15min`) or words (`3 months`)."""
        if match := re.fullmatch(r"(\d{0,9}) ?([a-z ]+?)(-[a-z]{3})?", text.strip().lower()):
            for unit, aliases in _ALIASES.items():
                if match[2] in (unit, f"{unit}s", *aliases.split()):
                    return cls(unit, int(match[1] or 1))
        raise InputError(f"'{text}' is not a length of time. Write it like M, W, B, 45D or 15min.")

    def number(self, instants: Instants) -> Instants:
        """Ordinals for sorted instants, which differ by 1 from one period to the next.

        Business days count the days observed, so that holidays are not periods.
        """
        if not len(instants):
            return instants
        if self.unit in MONTHS_IN:
            months = _months(instants)
            return months // (MONTHS_IN[self.unit] * self.count)
        if self.unit == "business day":
            days = (instants // DAY).astype("M8[D]")
            apart = np.busday_count(days[:-1], days[1:])
            steps = np.where(apart > _LONGEST_CLOSURE, apart, days[1:] > days[:-1])
            return np.r_[0, steps.cumsum()] // self.count
        length = NANOSECONDS_IN.get(self.unit, 1) * self.count
        if self.unit == "week":  # a holiday moves a weekly date by a day or two
            return (instants - instants[0] + length // 2) // length
        return instants // length


def infer_frequency(wall: Instants, universal: Instants) -> Frequency | None:
    """The frequency of sorted, distinct times, or None if they are irregular events."""
    if len(wall) < 2:
        return None
    days = np.diff(wall // DAY)
    if days.min() <= 0:
        return _within_days(np.diff(universal))
    months = np.diff(_months(wall))
    if months.min() > 0 and days.min() >= 24 and (step := _usual_step(months)):
        if step % 12 == 0:
            return Frequency("year", step // 12)
        return Frequency("quarter") if step == 3 else Frequency("month", step)
    if np.median(days) >= 7 and np.mean(days % 7 == 0) >= 0.8:
        step = _usual_step(np.maximum((days + 3) // 7, 1))
        return Frequency("week", step) if step else None
    if np.is_busday((wall // DAY).astype("M8[D]")).all() and np.median(days) == 1 < days.max():
        return Frequency("business day")
    step = _usual_step(days)
    return Frequency("day", step) if step else None


def infer_step(counts: Instants) -> Frequency | None:
    step = _usual_step(np.diff(counts)) if len(counts) > 1 else None
    return Frequency("step", step) if step else None


def _within_days(gaps: Instants) -> Frequency | None:
    step = _usual_step(gaps)
    for unit, length in NANOSECONDS_IN.items():
        if step and step % length == 0:
            return Frequency(unit, step // length)
    return None


def _usual_step(gaps: Instants) -> int | None:
    """The smallest gap, if at least half of all gaps are that one and the rest are multiples."""
    step = int(gaps.min())
    if step > 0 and np.mean(gaps == step) >= 0.5 and np.mean(gaps % step == 0) >= 0.8:
        return step
    return None


def _months(instants: Instants) -> Instants:
    return instants.view("M8[ns]").astype("M8[M]").view(np.int64)
