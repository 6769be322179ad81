"""What calls into pandas, polars and other libraries say about the tables that they are given."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from leaklint.outline import INDEX
from leaklint.static.survey import constants, frames, series
from leaklint.static.survey.notes import Call
from leaklint.static.survey.operations import resolved
from leaklint.static.survey.values import UNKNOWN, AnyName, Library, Rows, Values, flattened

_READER = re.compile(r"(pandas|polars)\.(read|scan)_\w+")
_SELECTED = re.compile(r"\bselect\s+(.+?)\s+from\s", re.IGNORECASE | re.DOTALL)
_DURATIONS = {"Timedelta", "timedelta", "DateOffset", "duration", "relativedelta", "to_timedelta"}
_UNITS = {"minutes": "min", "hours": "h", "days": "D", "weeks": "W", "months": "M", "years": "Y"}
_ELEMENTWISE = {"log", "log1p", "log10", "exp", "sqrt", "abs", "sign", "sin", "cos", "tanh", "clip"}
_ELEMENTWISE |= {"maximum", "minimum", "where", "select", "when", "isnan", "isna", "notna", "cut"}
_ELEMENTWISE |= {"floor", "ceil", "round", "power", "isfinite", "lit", "coalesce"}
_SCALARS = {"float", "int", "len", "bool", "print", "str", "cross_val_score", "cross_validate"}


def method_call(owner: Any, call: Call) -> Any:
    if isinstance(owner, Rows):
        return frames.method(owner, call)
    if isinstance(owner, Values):
        return series.method(owner, call)
    if isinstance(owner, AnyName):
        for part in call.everything if call.name in ("startswith", "endswith", "contains") else ():
            owner.having(part, at_end=call.name == "endswith")
        return owner
    if isinstance(owner, str | list | dict):
        return constants.method(owner, call.name, call.arguments)
    return Library("model") if call.name in ("fit", "score") else _unknown_call(call)


def library_call(dotted: str, call: Call) -> Any:
    call = replace(call, name=dotted.rpartition(".")[2])
    if _READER.fullmatch(dotted):
        return _read(dotted, call)
    if call.name in _HANDLERS:
        return _HANDLERS[call.name](call)
    if call.name in _DURATIONS or ".offsets." in dotted:
        return _duration(call)
    if dotted.startswith("polars.") and call.name != "lit" and call.notes.receiver:
        columns = call.notes.receiver.read_all(call.arguments)
        if call.name == "col" and len(columns) == 1:
            return columns[0]
        call = replace(call, arguments=list(columns))
    if (constant := constants.builtin(dotted, call.arguments)) is not UNKNOWN:
        return constant
    if dotted == "range":
        call.notes.window(call.arguments[-1:])
    return Library("scalar") if call.name in _SCALARS else _unknown_call(call)


def _unknown_call(call: Call) -> Any:
    """It may read any row of what it is given, and gives back something of the same shape."""
    call.notes.window([call.argument(None, "window", "length", "timeperiod", "period") or 0])
    if tables := [item for item in call.everything if isinstance(item, Rows)]:
        if call.name == "train_test_split":
            return [part for item in call.arguments for part in (item, item)]
        return tables[0].changed()
    columns = [item for item in call.everything if isinstance(item, Values)]
    if not columns:
        return UNKNOWN
    if call.name in ("where", "when"):
        columns[0].hint("flag")
    if call.name == "cut":
        columns[0].compared_with(call.argument(1, "bins"))
    result = columns[0].derived(*call.everything)
    return result if call.name in _ELEMENTWISE else series.across_rows(result, call)


def _read(dotted: str, call: Call) -> Rows:
    source = call.argument(0, "filepath_or_buffer", "path", "source", "sql", "io")
    is_query = "sql" in dotted or "database" in dotted
    table = call.notes.file_table(None if is_query else source)
    table.hints.add("polars" if dotted.startswith("polars") else "pandas")
    table.hints.update(["lazy"] if ".scan_" in dotted else [])
    rows = call.notes.receiver = Rows((table,))
    if is_query and isinstance(source, str) and (selected := _SELECTED.search(source)):
        rows.read_all(re.findall(r"(\w+)\s*(?:,|$)", selected[1]))
    rows.read_all([call.argument(None, "names"), call.argument(None, "usecols", "columns")])
    for column in rows.read_all(call.argument(None, "parse_dates")):
        column.hint("dates")
    for level in flattened(call.argument(None, "index_col")):
        if isinstance(level, str) or (level == 0 and level is not False):
            index = rows.level(level or INDEX)
            if call.argument(None, "parse_dates") is True:
                index.hint("dates")
    return rows


def _duration(call: Call) -> Library:
    for unit, count in call.keywords.items():
        if unit in _UNITS and isinstance(count, int):
            call.notes.window(f"{abs(count)}{_UNITS[unit]}")
    call.notes.window([text for text in call.arguments[:1] if isinstance(text, str)])
    call.notes.window(["ME"] if call.name == "MonthEnd" else [])
    return Library("duration")


def _note_frequency(call: Call) -> None:
    if isinstance(frequency := call.argument(None, "freq"), str):
        call.notes.window(frequency)


def _to_datetime(call: Call) -> Any:
    given = call.argument(0, "arg", "data")
    _note_frequency(call)
    if not isinstance(given, Values):
        return given if isinstance(given, str) else UNKNOWN
    given = resolved(given)
    for column in given.sources[:1]:
        column.hints.add("dates")
        spelling = call.argument(None, "format")
        column.date_format = spelling if "%" in str(spelling) else column.date_format
    return given


def _date(call: Call) -> Any:
    parts = call.arguments[:3]
    if len(parts) == 3 and all(isinstance(part, int) for part in parts):
        return "{}-{:02}-{:02}".format(*parts)
    return parts[0] if parts and isinstance(parts[0], str) else UNKNOWN


def _date_range(call: Call) -> Any:
    call.notes.dates(call.everything)
    _note_frequency(call)
    for end in call.everything:
        if isinstance(end, Values):
            resolved(end).hint("period" if call.name == "period_range" else "dates", "clock")
    return UNKNOWN


def _new_frame(call: Call) -> Rows:
    data, index = call.argument(0, "data"), call.argument(None, "index")
    if isinstance(data, Rows):
        return data.changed()
    columns = data if isinstance(data, dict) else {}
    origins = [v.rows for v in [index, *columns.values()] if isinstance(v, Values) and v.rows]
    rows = origins[0].changed(sealed=True, groups=(), selected=()) if origins else Rows()
    for name, values in columns.items():
        call.notes.make(rows, str(name), values)
    return rows


def _concat(call: Call) -> Any:
    parts = call.argument(0, "objs", "items")
    parts = list(flattened(list(parts.values()) if isinstance(parts, dict) else parts))
    tables = [part for part in parts if isinstance(part, Rows)]
    if not tables:
        return _new_frame(replace(call, arguments=[], keywords={"index": next(iter(parts), None)}))
    beside = call.argument(None, "axis") in (1, "columns")
    for other in [t for part in tables[1:] for t in part.tables[:1] if t not in tables[0].tables]:
        other.hints.add("aligned" if beside else "stacked")
    made = {name: values for part in tables for name, values in part.made.items()}
    return next((part for part in tables if not part.sealed), tables[0]).changed(
        made=made, groups=()
    )


def _merge(call: Call) -> Any:
    left = call.argument(0, "left")
    if not isinstance(left, Rows):
        return UNKNOWN
    return frames.method(left, replace(call, arguments=call.arguments[1:]))


def _grouper(call: Call) -> Any:
    _note_frequency(call)
    if not (rows := call.notes.receiver):
        return UNKNOWN
    time = next(iter(rows.read_all(call.argument(0, "key"))), None) or rows.level()
    time.hint("dates", "clock")
    return time.derived()


_HANDLERS: dict[str, Callable[[Call], Any]] = {
    **dict.fromkeys(["to_datetime", "PeriodIndex", "DatetimeIndex"], _to_datetime),
    **dict.fromkeys(["Timestamp", "Period", "datetime", "date", "datetime64"], _date),
    **dict.fromkeys(["date_range", "bdate_range", "period_range"], _date_range),
    **dict.fromkeys(["merge", "merge_asof", "merge_ordered"], _merge),
    "DataFrame": _new_frame,
    "concat": _concat,
    "to_numeric": lambda call: call.argument(0, "arg"),
    "Grouper": _grouper,
}
