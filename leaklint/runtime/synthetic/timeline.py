"""The periods of a made-up table: often enough for the code, and around the dates that matter."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.names import words_of
from leaklint.options.target import AuditOptions
from leaklint.outline import Definition
from leaklint.panel.frequency import Frequency
from leaklint.runtime.synthetic.plan import Plan, Spelling

MAX_PERIODS = 6000


@dataclass(frozen=True)
class _Unit:
    alias: str
    period: str
    days: float
    usual_count: int
    words: tuple[str, ...] = ()


# From the coarsest to the finest, with the words by which a time column names each.
_UNITS = {
    "year": _Unit("YS", "Y", 365.25, 40, ("year", "yr", "season")),
    "quarter": _Unit("QS", "Q", 91.3, 60, ("quarter", "qtr")),
    "month": _Unit("MS", "M", 30.4, 72, ("month", "period", "yyyymm", "ym", "yearmonth", "mes")),
    "week": _Unit("W-MON", "W", 7, 160, ("week", "wk", "semana")),
    "business day": _Unit("B", "D", 1.4, 400),
    "day": _Unit("D", "D", 1, 500),
    "hour": _Unit("h", "h", 1 / 24, 720, ("hour", "ts", "time", "timestamp", "datetime", "at")),
    "minute": _Unit("min", "min", 1 / 1440, 3000, ("minute",)),
}
_USUAL_ANCHOR = pd.Timestamp("2020-06-30")
_FARTHEST_LITERAL = pd.Timedelta(days=25 * 365)


@dataclass(frozen=True)
class Timeline:
    dates: pd.DatetimeIndex
    unit: str

    def spelled(self, places: Any, spelling: Spelling, date_format: str | None = None) -> Any:
        """The periods at these places, as the code wants them."""
        dates = self.dates[np.clip(places, 0, len(self.dates) - 1)]
        if spelling == "count":
            return np.asarray(dates.year if self.unit == "year" else places + 1, np.int64)
        if spelling == "period":
            return dates.to_period(_UNITS[self.unit].period)

        if spelling in ("yyyymm", "yyyymmdd"):
            months = np.asarray(dates.year * 100 + dates.month, np.int64)
            return months if spelling == "yyyymm" else months * 100 + np.asarray(dates.day)
        if spelling == "text":
            usual = "%Y-%m" if self.unit == "month" else "%Y-%m-%d"
            within_day = _UNITS[self.unit].days < 1
            return dates.strftime(date_format or usual + " %H:%M:%S" * within_day)
        return dates.date if spelling == "date" else dates


def timeline(plan: Plan, found: Definition, options: AuditOptions) -> Timeline:
    lengths = _lengths(found.frequencies)
    name = _unit(plan, lengths)
    unit = _UNITS[name]
    spans = [_UNITS[length.unit].days * length.count / unit.days for length in lengths]
    longest = max([found.longest_window, options.horizon or 0, *spans])
    count = min(
        max(unit.usual_count, 3 * longest) * plan.stretch * (4 if plan.events else 1),
        MAX_PERIODS,
        150 * 365 / unit.days,
    )
    required = [
        d for value in (*options.cutoffs, options.fit_end) if (d := _date(value)) is not None
    ]
    literals = sorted(d for text in found.dates if (d := _date(text)) is not None)
    anchor = (required or literals[len(literals) // 2 :] or [_USUAL_ANCHOR])[0]
    wanted = [anchor, *required, *(d for d in literals if abs(d - anchor) < _FARTHEST_LITERAL)]
    margin = max(count * unit.days, (max(wanted) - min(wanted)).days / 2)
    start = (min(wanted) - pd.Timedelta(days=0.6 * margin)).normalize()
    end = max(wanted) + pd.Timedelta(days=0.4 * margin)
    if plan.spelling == "count" and name != "year":
        counted = [int(c) for c in options.cutoffs if str(c).isdigit()]
        periods = min(max([int(count), *(2 * c for c in counted)]), 10 * MAX_PERIODS)
        return Timeline(pd.date_range(start, periods=periods, freq="D"), "day")
    step = int((end - start).days / unit.days // (MAX_PERIODS * 1.5)) + 1
    alias = "ME" if name == "month" and "ME" in found.frequencies else unit.alias
    return Timeline(pd.date_range(start, end, freq=f"{step}{alias}", unit="ns"), name)


def _lengths(texts: list[str]) -> list[Frequency]:
    lengths = []
    for text in texts:
        with suppress(InputError):
            length = Frequency.parse(text)
            lengths.append(Frequency("minute") if length.unit == "second" else length)
    return [length for length in lengths if length.unit in _UNITS]


def _unit(plan: Plan, lengths: list[Frequency]) -> str:
    if plan.frequency:
        declared = Frequency.parse(plan.frequency).unit
        return declared if declared in _UNITS else "day" if declared == "step" else "minute"
    time = plan.main.columns[plan.main.time or ""]
    if plan.spelling == "yyyymm" or time.date_format in ("%Y%m", "%Y-%m", "%b-%Y", "%m/%Y"):
        return "month"
    words = set(words_of(plan.main.time or ""))
    named = next((name for name, unit in _UNITS.items() if words & set(unit.words)), None)
    if named and _UNITS[named].days > 1:
        return named
    is_market = any(column.kind == "price" for column in plan.main.columns.values())
    usual = named or ("business day" if is_market else "day")
    if plan.spelling == "period" and not named:
        usual = "month"
    finer = [length.unit for length in lengths if _UNITS[length.unit].days < _UNITS[usual].days / 2]
    return min([usual, *finer], key=lambda name: _UNITS[name].days)


def _date(value: Any) -> pd.Timestamp | None:
    """The end of the period that a date names. The auditor refuses a cutoff that is no date."""
    text = str(value)
    if text.isdigit() and len(text) not in (4, 6, 8):
        return None
    try:
        text = f"{text[:4]}-{text[4:]}" if text.isdigit() and len(text) == 6 else text
        date = pd.Period(text).end_time.floor("min")
    except (ValueError, OverflowError):
        return None
    return date if 1800 < date.year < 2150 else None
