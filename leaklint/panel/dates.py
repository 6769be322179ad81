"""Reads dates from text, in any one spelling, and never guesses between day and month."""

import re
from typing import Any

import pandas as pd

from leaklint.errors import InputError

_ISO = re.compile(r"[12]\d{3}([-/]\d\d?|[-/.]\d\d?[-/.]\d\d?([T ]\d\d?(:\d\d.*)?)?)")
_QUARTER = re.compile(r"[12]\d{3}-?Q[1-4]")
_OFFSET = r":\d\d(?:\.\d+)? ?(Z|UTC|[-+]\d\d(?::?\d\d)?)$"
_COULD_BE_A_DATE = re.compile(r"(\d{1,2}|[A-Za-z]{3,9})[-/. ]+(\d{1,4}|[A-Za-z]{3,9})\b.{0,30}")
_TIMES_OF_DAY = ("", " %H:%M", " %H:%M:%S", " %H:%M:%S.%f", " %I:%M %p", " %I:%M:%S %p")
_SPELLINGS = [
    *(f"%d{mark}%m{mark}{year}" for mark in "/-." for year in ("%Y", "%y")),
    *(f"%m{mark}%d{mark}{year}" for mark in "/-" for year in ("%Y", "%y")),
    *(f"%d{mark}%b{mark}{year}" for mark in "-/ " for year in ("%Y", "%y")),
    *("%b %d %Y", "%b %d, %Y", "%B %d %Y", "%B %d, %Y", "%d %B %Y"),
    *("%b-%Y", "%b %Y", "%B %Y", "%B-%Y", "%b-%y", "%m/%Y", "%m-%Y"),
]


def parse_dates(text: "pd.Series[Any]", date_format: str | None = None) -> "pd.Series[Any] | None":
    """Text as datetimes, or None unless every value is a date. A month becomes its first day."""
    first = text.iloc[int(text.notna().argmax())] if len(text) else None
    if not isinstance(first, str):
        return None
    shapes = (_ISO, _QUARTER, _COULD_BE_A_DATE)
    if not date_format and not any(shape.fullmatch(first.strip()) for shape in shapes):
        return None
    codes, distinct = pd.factorize(text)
    dates = _parse_distinct(pd.Index(distinct).astype(str).str.strip(), text.name, date_format)
    if dates is None:
        return None
    return pd.Series(dates.array.take(codes, allow_fill=True), index=text.index, name=text.name)


def _parse_distinct(text: Any, name: object, date_format: str | None) -> pd.DatetimeIndex | None:
    if date_format and (dates := _parsed_as(text, date_format)) is not None:
        return dates
    if _ISO.fullmatch(text[0]):
        return _iso_dates(text, name)
    if all(map(_QUARTER.fullmatch, text)):
        return pd.PeriodIndex(text, freq="Q").to_timestamp()
    endings = _TIMES_OF_DAY[1:] if ":" in text[0] else _TIMES_OF_DAY[:1]
    formats = [spelling + ending for spelling in _SPELLINGS for ending in endings]
    readings = {f: dates for f in formats if (dates := _parsed_as(text, f)) is not None}
    if not readings:
        return None
    (format, dates), *others = readings.items()
    for other_format, other_dates in others:
        if not dates.equals(other_dates):
            raise InputError(
                f"The dates in '{name}' could be day-first or month-first. Say which with "
                f"`--date-format '{format}'` or `--date-format '{other_format}'`."
            )
    return dates


def _iso_dates(text: Any, name: object) -> pd.DatetimeIndex | None:
    offsets = text.str.extract(_OFFSET, expand=False).unique() if ":" in text[0] + text[-1] else []
    if len(offsets) > 1 and pd.isna(offsets).any():
        raise InputError(f"Some times in '{name}' have a time zone and others have none.")
    return _parsed_as(text, "ISO8601", utc=len(offsets) > 1)


def _parsed_as(text: Any, format: str, utc: bool = False) -> pd.DatetimeIndex | None:
    try:
        return pd.DatetimeIndex(pd.to_datetime(text, format=format, utc=utc or "%z" in format))
    except (ValueError, OverflowError, re.error):
        return None
