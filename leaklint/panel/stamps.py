"""What the values of a time column mean: each names a span, from its first to its last instant.

An instant is an int64 of nanoseconds since 1970: in UTC if the values have a time zone, and on
the wall clock if not. Where time is a plain count, such as a step number, it is that count.
"""

import datetime as dt
import re
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.tseries.api import guess_datetime_format

Instants = NDArray[np.int64]

DAY = 86_400 * 10**9
# Nanoseconds span 1677 to 2262. Dates outside, such as 9999-12-31, are held just inside.
EARLIEST, LATEST = np.datetime64("1680-01-01"), np.datetime64("2260-01-01")
FRACTIONS_PER_STEP = 10**6

_SPELLINGS = {
    r"[A-Za-z]{3}([-/ ]?)\d{4}": "%b{}%Y",
    r"[A-Za-z]{4,}([-/ ])\d{4}": "%B{}%Y",
    r"[A-Za-z]{3}([-/ ])\d{2}": "%b{}%y",
    r"\d{4}([-/ ])[A-Za-z]{3}": "%Y{}%b",
    r"\d{4}([-/.Mm])\d{1,2}": "%Y{}%m",
    r"\d{1,2}([-/.])\d{4}": "%m{}%Y",
}
_NO_YEAR_FIRST = re.compile(r"\d{1,2}([-/.])\d{1,2}\1(\d{4}|\d{2})(?!\d)")
_UTC_OFFSET = re.compile(r":\d\d(\.\d+)? ?(Z|UTC|[+-]\d\d(:?\d\d)?)$")


class NotTimeError(ValueError):
    """Completes a sentence that starts with the column's name. It never quotes a value."""


@dataclass(frozen=True)
class Stamps:
    """`grain` is how much time one value names: a pandas period alias, "instant" or "step".

    A count with fractions is multiplied by `scale`, to keep instants whole.
    """

    starts: Instants
    ends: Instants
    grain: str
    zone: dt.tzinfo | None = None
    scale: int = 1


def read_stamps(values: pd.Index, date_format: str | None = None) -> Stamps:
    """Interpret distinct values, none of them missing."""
    if isinstance(values.dtype, pd.CategoricalDtype):
        values = values.astype(values.dtype.categories.dtype)
    if isinstance(values, pd.PeriodIndex):
        return of_periods(values)
    if not len(values):
        return Stamps(np.empty(0, np.int64), np.empty(0, np.int64), "instant")
    first = values[0]
    if isinstance(first, dt.datetime | np.datetime64):
        return _of_datetimes(_as_datetimes(values))
    if isinstance(first, dt.date):
        return of_periods(_as_datetimes(values).to_period("D"))
    if isinstance(first, pd.Period):
        spans = [(period.start_time.value, period.end_time.value) for period in values]
        starts, ends = np.array(spans).T
        return Stamps(starts, ends, first.freqstr)
    if isinstance(first, dt.timedelta):
        elapsed = pd.TimedeltaIndex(values).as_unit("ns").asi8
        return Stamps(elapsed, elapsed, "step")
    if isinstance(first, str):
        return _of_text(values.astype(str).str.strip(), date_format)
    if isinstance(first, bool | np.bool_):
        raise NotTimeError("holds true and false, not times")
    try:
        numbers = pd.to_numeric(values).to_numpy()
    except (TypeError, ValueError):
        raise NotTimeError("holds values that are neither dates nor numbers") from None
    return _of_numbers(numbers, date_format)


def of_periods(periods: pd.PeriodIndex) -> Stamps:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", FutureWarning)  # business-day periods are deprecated
        low, high = (pd.Period(str(day), periods.freq).ordinal for day in (EARLIEST, LATEST))
        periods = pd.PeriodIndex.from_ordinals(periods.asi8.clip(low, high), freq=periods.freq)
        starts = periods.start_time.as_unit("ns").asi8
        # pandas 3 ends a period on its last microsecond, and pandas 2 on its last nanosecond.
        ends = periods.end_time.as_unit("ns").asi8 // 1000 * 1000 + 999
    return Stamps(starts, ends, periods.freqstr)


def to_wall(instants: Instants, zone: dt.tzinfo | None) -> Instants:
    if zone is None:
        return instants
    return pd.to_datetime(instants, utc=True).tz_convert(zone).tz_localize(None).asi8


def from_wall(instants: Instants, zone: dt.tzinfo | None) -> Instants:
    if zone is None:
        return instants
    first_pass = np.ones(len(instants), bool)
    wall = pd.DatetimeIndex(instants.view("M8[ns]"))
    return wall.tz_localize(zone, ambiguous=first_pass, nonexistent="shift_forward").asi8


def _as_datetimes(values: pd.Index) -> pd.DatetimeIndex:
    if values.dtype == object:
        zones = {getattr(value, "tzinfo", None) for value in values}
        if None in zones and len(zones) > 1:
            raise NotTimeError("mixes times that have a time zone with times that have none")
        if len({str(zone) for zone in zones}) > 1:
            return pd.to_datetime(values, utc=True)
        if zones == {None}:
            try:
                return pd.DatetimeIndex(np.array(values, dtype="M8[us]"))
            except (TypeError, ValueError):
                raise NotTimeError("mixes dates with other values") from None
    if isinstance(values.dtype, pd.ArrowDtype):
        return pd.DatetimeIndex(values.array.__arrow_array__().to_pandas(date_as_object=False))
    return pd.DatetimeIndex(values)


def _of_datetimes(times: pd.DatetimeIndex) -> Stamps:
    universal = (times if times.tz is None else times.tz_convert(None)).to_numpy()
    bounds = (day.astype(universal.dtype) for day in (EARLIEST, LATEST))
    instants = universal.clip(*bounds).astype("M8[ns]").view(np.int64)
    return Stamps(instants, instants, "instant", times.tz)


def _of_numbers(numbers: NDArray[Any], date_format: str | None) -> Stamps:
    if not np.isfinite(numbers).all():
        raise NotTimeError("holds infinite values")
    if (numbers % 1).any():
        scale = 1000 if np.abs(numbers).max() > 1e12 else FRACTIONS_PER_STEP
        counts = np.round(numbers * scale).astype(np.int64)
        return Stamps(counts, counts, "step", scale=scale)
    counts = numbers.astype(np.int64)
    low, high = counts.min(), counts.max()
    layouts = [("%Y", 1700, 2200), ("%Y%m", 170001, 220012), ("%Y%m%d", 17000101, 99991231)]
    spellings = [spelling for spelling, least, most in layouts if least <= low and high <= most]
    if date_format and date_format.replace("%", "").isalpha():
        spellings.insert(0, date_format)
    for spelling in spellings:
        width = len(dt.date(2000, 1, 1).strftime(spelling))
        if stamps := _spelled(pd.Index(counts).astype(str).str.zfill(width), spelling):
            return stamps
    return Stamps(counts, counts, "step")


def _of_text(texts: pd.Index, date_format: str | None) -> Stamps:
    if date_format and (stamps := _spelled(texts, date_format)):
        return stamps
    sample = texts[0]
    if re.fullmatch(r"-?\d+(\.0+)?", sample) and texts.str.fullmatch(r"-?\d+(\.0+)?").all():
        return _of_numbers(pd.to_numeric(texts).to_numpy(), date_format)
    if re.fullmatch(r"\d{4}[- ]?[Qq][1-4]|[Qq][1-4][- ]?\d{4}", sample):
        return _of_quarters(texts)
    if re.fullmatch(r"\d{4}-?W\d\d", sample) and (
        mondays := _spelled(texts.str.replace("-", "") + "1", "%GW%V%u")
    ):
        return Stamps(mondays.starts, mondays.starts + 7 * DAY - 1, "W-SUN")
    readings = [stamps for form in _spellings_of(sample) if (stamps := _spelled(texts, form))]
    if not readings:
        raise NotTimeError("holds text that is not all dates of one spelling: give `date-format`")
    if any((other.starts != readings[0].starts).any() for other in readings[1:]):
        raise NotTimeError(
            "has dates that could be day-first or month-first: "
            "give `--date-format %d/%m/%Y` or `--date-format %m/%d/%Y`, with their separator"
        )
    return readings[0]


def _of_quarters(texts: pd.Index) -> Stamps:
    years = texts.str.extract(r"(\d{4})$|^(\d{4})").bfill(axis=1)[0]
    quarters = texts.str.extract(r"[Qq]([1-4])")[0]
    if years.isna().any() or quarters.isna().any():
        raise NotTimeError("mixes quarters with other text")
    ordinals = (years.astype(int) - 1970) * 4 + quarters.astype(int) - 1
    return of_periods(pd.PeriodIndex.from_ordinals(ordinals.to_numpy(), freq="Q"))


def _spellings_of(sample: str) -> list[str]:
    for pattern, spelling in _SPELLINGS.items():
        if match := re.fullmatch(pattern, sample):
            return [spelling.format(match[1])]
    if re.match(r"\d{4}-\d\d-\d\d", sample):
        return ["ISO8601"]
    if match := _NO_YEAR_FIRST.match(sample):
        year = "%Y" if len(match[2]) == 4 else "%y"
        # pandas cannot guess the spelling of 12 AM, so it is shown one o'clock.
        rest = re.sub(r"\d+(?=:\d\d.*[AP]M)", "01", sample[match.end() :], count=1)
        with_time = _guess("2000-01-31" + rest.replace("PM", "AM")) or ""
        time = with_time.removeprefix("%Y-%m-%d")
        return [match[1].join([*order, year]) + time for order in (("%m", "%d"), ("%d", "%m"))]
    if match := re.fullmatch(r"\d{1,2}([- ]?)[A-Za-z]{3}\1\d{2}", sample):
        return [match[1].join(["%d", "%b", "%y"])]
    guessed = _guess(sample)
    if guessed and "%B" in guessed:  # "May" is both a short name and a long one
        return [guessed, guessed.replace("%B", "%b")]
    return [guessed] if guessed and "%Y" in guessed else []


def _guess(sample: str) -> str | None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return guess_datetime_format(sample)


def _spelled(texts: pd.Index, spelling: str) -> Stamps | None:
    """The texts as dates of one spelling, or None if any of them is not."""
    has_offset = bool(_UTC_OFFSET.search(texts[0]))
    if has_offset and not all(map(_UTC_OFFSET.search, texts)):
        raise NotTimeError("mixes times that have a time zone with times that have none")
    try:
        far_off = texts.str.replace(r"^9999|9999$", "2260", regex=True)
        times = pd.to_datetime(far_off, format=spelling, utc=has_offset)
    except (ValueError, re.error):
        return None
    if times.hasnans or not isinstance(times, pd.DatetimeIndex):
        return None
    if re.search("%[HI]", spelling) or (spelling == "ISO8601" and texts.str.len().max() > 10):
        return _of_datetimes(times)
    has_day = re.search("%[dejuw]|ISO", spelling)
    return of_periods(
        times.to_period("D" if has_day else "M" if re.search("%[mbB]", spelling) else "Y")
    )
