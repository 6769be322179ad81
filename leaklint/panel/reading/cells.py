"""Gives columns of text their types: numbers in any spelling, truth values and dates."""

import re
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from leaklint.errors import InputError
from leaklint.names import is_time_name
from leaklint.options.reading import ReadingOptions
from leaklint.panel.stamps import NotTimeError, read_stamps

_MISSING = ["NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "None", "<NA>", "NaT", "#N/A"]
_SPREADSHEET_ERRORS = ["#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"]
_NOT_A_VALUE = [*_MISSING, *_SPREADSHEET_ERRORS, "na", "-", "--", ".", "?"]
_SAMPLE = 200
_DATE_NAME = re.compile("date|period|month|fecha|datum", re.IGNORECASE)
# A year and a month at least: "3-5" and "May" are not dates.
_COULD_BE_A_DATE = re.compile(r".*(\d{4}|\d\W\w+\W\d\d|[A-Za-z]{3}\W\d\d).*")
_YEAR, _MONTH = r"(19|20)\d\d", "(0[1-9]|1[0-2])"
_MONTHS_AS_NUMBERS = {"%m%Y": _MONTH + _YEAR, "%Y.%m": rf"{_YEAR}\.{_MONTH}"}
_SPACES = " '"
_MARKS = {"point": (".", ","), "comma": (",", ".")}  # the decimal mark, the thousands mark


def typed_frame(text: pa.Table, options: ReadingOptions, parse_dates: bool) -> pd.DataFrame:
    values = [_nulled(_normalised(column, "NFKC"), _NOT_A_VALUE) for column in text.columns]
    spellings = [_number_spellings(_sample(column)) for column in values]
    certain = {marks[0] for marks in spellings if len(marks) == 1}
    file_mark = options.decimal or (certain.pop() if len(certain) == 1 else None)
    columns = []
    for name, raw, column, marks in zip(
        text.column_names, text.columns, values, spellings, strict=True
    ):
        if column.null_count == len(column):
            typed = column.cast(pa.float64()).to_pandas()
        elif parse_dates and (spelling := _month_spelling(column, name)):
            typed = _dates(column, name, spelling)
        elif marks:
            typed = _numbers(column, name, file_mark, parse_dates)
        else:
            typed = _truth_values(column)
            if typed is None and parse_dates:
                typed = _dates(column, name, options.date_format)
        columns.append(_words(raw) if typed is None else typed)
    return pd.concat(columns, axis=1, keys=text.column_names)


def _normalised(column: pa.ChunkedArray, form: str) -> pa.ChunkedArray:
    """NFC joins accents to their letters. NFKC also makes wide digits and odd spaces plain."""
    is_ascii = pc.all(pc.string_is_ascii(column)).as_py()
    return column if is_ascii else pc.utf8_normalize(column, form)


def _nulled(column: pa.ChunkedArray, tokens: list[str]) -> pa.ChunkedArray:
    is_token = pc.is_in(column, pa.array(tokens))
    return pc.if_else(is_token, None, column) if pc.any(is_token).as_py() else column


def _sample(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return column.drop_null().slice(0, _SAMPLE)


def _all_match(column: pa.ChunkedArray, pattern: str) -> bool:
    """The first rows mostly settle it, and spare a pass over the rest."""
    return all(
        pc.all(pc.match_substring_regex(rows, f"^(?:{pattern})$")).as_py() is not False
        for rows in (column.slice(0, _SAMPLE), column.slice(_SAMPLE))
    )


def _number_spellings(column: pa.ChunkedArray) -> list[str]:
    """The decimal marks under which every value is a number."""

    def pattern(decimal: str, thousands: str) -> str:
        whole = rf"(\d+|[1-9]\d{{0,2}}([{thousands}{_SPACES}]\d{{3}})+)"
        digits = rf"({whole}([{decimal}]\d*)?|[{decimal}]\d+)([eE][-+]?\d+)?"
        return rf"[-+\x{{2212}}]?[$€£]? ?({digits}|(?i:inf|infinity)) ?[%€]?"

    return [name for name, marks in _MARKS.items() if _all_match(column, pattern(*marks))]


def _month_spelling(column: pa.ChunkedArray, name: str) -> str | None:
    """Months that would lose their order or their spacing as numbers: 062009 and 2009.06."""
    spellings = _MONTHS_AS_NUMBERS.items() if is_time_name(name) else ()
    return next((spelling for spelling, pattern in spellings if _all_match(column, pattern)), None)


def _numbers(
    column: pa.ChunkedArray, name: str, file_mark: str | None, parse_dates: bool
) -> "pd.Series[Any] | None":
    numbers = None if file_mark == "comma" else _plain_numbers(column)
    if numbers is None and (marks := _number_spellings(column)):
        decimal, thousands = _MARKS[_decimal_mark(column, name, marks, file_mark)]
        digits = pc.replace_substring_regex(column, f"[{thousands}{_SPACES}$€£%+]", "")
        digits = pc.replace_substring(pc.replace_substring(digits, decimal, "."), "\u2212", "-")
        numbers = _plain_numbers(digits)
    if numbers is not None and parse_dates and _are_serial_dates(numbers, name):
        return pd.to_datetime(numbers.to_pandas(), unit="D", origin="1899-12-30")
    return None if numbers is None else numbers.to_pandas()


def _are_serial_dates(numbers: pa.ChunkedArray, name: str) -> bool:
    """A spreadsheet's count of days, from 1970 to 2050, under a name that promises dates."""
    if not (pa.types.is_integer(numbers.type) and _DATE_NAME.search(name) and is_time_name(name)):
        return False
    return bool(pc.min(numbers).as_py() >= 25_569 and pc.max(numbers).as_py() < 54_789)


def _plain_numbers(column: pa.ChunkedArray) -> pa.ChunkedArray | None:
    """None for what is not a number, and for ids that a number would round or merge."""
    try:
        numbers = column.cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    if not _all_match(column, r"-?\d+"):
        return numbers
    is_padded = pc.any(pc.match_substring_regex(column, r"^0\d")).as_py()
    if is_padded and pc.count_distinct(numbers) != pc.count_distinct(column):
        return None
    if pc.max(pc.abs(numbers)).as_py() >= (2**53 if column.null_count else 2**63):
        return None
    return column.cast(pa.int64())


def _decimal_mark(
    column: pa.ChunkedArray, name: str, marks: list[str], file_mark: str | None
) -> str:
    if len(marks) == 1 or file_mark:
        return marks[0] if len(marks) == 1 else str(file_mark)
    if pc.any(pc.match_substring(column, ",")).as_py():
        raise InputError(
            f"the commas in '{name}' could mark decimals or thousands. "
            "Say which with `--decimal comma` or `--decimal point`"
        )
    return "point"


def _truth_values(column: pa.ChunkedArray) -> "pd.Series[Any] | None":
    if _all_match(column, "(?i:true|false)"):
        return pc.equal(pc.utf8_lower(column), "true").to_pandas()
    return None


def _dates(column: pa.ChunkedArray, name: str, date_format: str | None) -> "pd.Series[Any] | None":
    """A month or a quarter becomes its first day."""
    first = _sample(column)[0].as_py()
    if len(first) > 40 or not (date_format or _COULD_BE_A_DATE.fullmatch(first)):
        return None
    codes, distinct = pd.factorize(column.to_pandas())
    try:
        stamps = read_stamps(pd.Index(distinct), date_format)
    except NotTimeError as error:
        if "day-first" in str(error) or "time zone" in str(error):
            raise InputError(f"the column '{name}' {error}") from None
        return None
    if stamps.grain in ("step", "Y-DEC"):
        return None
    unit = "ns" if np.any(stamps.starts % 1000) else "us"
    dates = pd.to_datetime(stamps.starts, utc=stamps.zone is not None).as_unit(unit)
    return pd.Series(dates.array.take(codes, allow_fill=True))


def _words(column: pa.ChunkedArray) -> "pd.Series[Any]":
    # Among tickers and country codes, NA is one of them.
    are_codes = _all_match(_sample(column), "[A-Z][A-Z.]{0,4}")
    column = _nulled(column, [token for token in _MISSING if not (are_codes and token == "NA")])
    return _normalised(column, "NFC").to_pandas()
