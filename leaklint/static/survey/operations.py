"""What operators, subscripts and attributes say about the columns that they are used on."""

import ast
from dataclasses import replace
from typing import Any

from leaklint.names import is_time_name
from leaklint.outline import INDEX
from leaklint.static.survey import constants
from leaklint.static.survey.notes import Notes
from leaklint.static.survey.values import UNKNOWN, AnyName, Library, Rows, Scope, Values, flattened

KNOWN = "<known>"  # the alias of a mask of the values that are not missing
_SAME_ROWS = {"loc", "iloc", "at", "iat", "values", "T"}
_NOT_COLUMNS = {"shape", "empty", "dtypes", "dtype", "size", "ndim", "name", "height", "width"}
_NOT_COLUMNS |= {"schema", "attrs", "ta", "plot", "style", "groups", "indices", "ngroups"}
_PERIOD_PARTS = {"to_timestamp", "start_time", "end_time", "asfreq", "ordinal", "qyear"}
# The coarsest data on which each part of a date varies.
_DATE_PARTS = {
    **dict.fromkeys(["minute", "second"], "min"),
    **dict.fromkeys(["hour", "time", "date", "normalize"], "h"),
    **dict.fromkeys(["day", "dayofweek", "day_of_week", "weekday", "day_name", "dayofyear"], "D"),
    **dict.fromkeys(["is_month_end", "is_month_start", "isocalendar", "ordinal_day"], "D"),
    **dict.fromkeys(["month", "quarter", "year", "to_period", "strftime", "tz_localize"], ""),
}


def attribute(owner: Any, name: str, notes: Notes) -> Any:
    if isinstance(owner, Library):
        is_column = owner.name == "polars.col" and notes.receiver
        return (
            subscript(notes.receiver, name, notes) if is_column else Library(f"{owner.name}.{name}")
        )
    if isinstance(owner, AnyName):
        return owner
    if isinstance(owner, Values):
        return _attribute_of_values(owner, name, notes)
    if not isinstance(owner, Rows) or name in _NOT_COLUMNS:
        return UNKNOWN
    if name == "columns":
        return list(owner.selected) or AnyName(owner)
    if name == "index":
        return Values(rows=owner, alias=INDEX)
    return owner if name in _SAME_ROWS else owner.read(name)


def _attribute_of_values(owner: Values, name: str, notes: Notes) -> Any:
    if name == "index":
        return Values(rows=owner.rows, alias=INDEX)
    if name in _NOT_COLUMNS:
        return UNKNOWN
    if name in ("dt", "str", "cat"):
        owner.hint({"dt": "dates", "str": "text", "cat": "category"}[name])  # type: ignore[arg-type]
        return owner
    return owner if name in _SAME_ROWS else date_part(owner, name, notes) or owner.derived()


def date_part(owner: Values, name: str, notes: Notes) -> Values | None:
    if name not in _DATE_PARTS and name not in _PERIOD_PARTS:
        return None
    owner = resolved(owner)
    owner.hint("period" if name in _PERIOD_PARTS else "dates")
    if _DATE_PARTS.get(name):
        notes.window(_DATE_PARTS[name])
    return owner.derived()


def resolved(values: Values) -> Values:
    """An index becomes an input only once its contents matter: passing it along needs none."""
    is_index = values.alias == INDEX and not values.sources
    return values.rows.level() if is_index and values.rows else values


def subscript(owner: Any, key: Any, notes: Notes) -> Any:
    if isinstance(owner, list | dict):
        return constants.item(owner, key)
    if not isinstance(owner, Rows | Values):
        return UNKNOWN
    rows = owner if isinstance(owner, Rows) else owner.rows
    if isinstance(key, slice):
        if notes.dates([key.start, key.stop]) and rows:
            rows.level().hint("dates", "clock")
    elif isinstance(key, Values):
        key.hint("flag")
        notes.found.drops_unlabelled |= key.ahead and key.alias == KNOWN
    elif isinstance(owner, Rows):
        return _columns(owner, key, notes)
    elif owner.column and any(isinstance(name, str) for name in flattened(key)):
        notes.frames.add(owner.column.name)
    if isinstance(owner, Rows):
        return owner.changed()
    return owner if isinstance(key, Values) else replace(owner, local=False)


def _columns(rows: Rows, key: Any, notes: Notes) -> Any:
    if isinstance(key, str):
        return rows.read(key)
    notes.scalar(key)
    if not isinstance(key, list):
        is_name = key is UNKNOWN or isinstance(key, AnyName)
        return Values(rows=rows, local=False) if is_name else rows.changed()
    rows.read_all(key)
    return rows.changed(selected=tuple(name for name in key if isinstance(name, str)))


def store(owner: Any, key: Any, value: Any, notes: Notes, *, by_label: bool) -> None:
    if isinstance(owner, dict) and isinstance(key, str | int):
        owner[key] = value
    if not isinstance(owner, Rows):
        return
    if by_label and isinstance(key, list) and key:
        key, value = key[-1], Values(local=False)
    for name in flattened(key):
        if isinstance(name, str):
            notes.make(owner, name, value)


def set_attribute(owner: Any, name: str, value: Any) -> None:
    if isinstance(owner, Scope):
        owner.names[name] = value
    elif isinstance(owner, Rows) and name == "index":
        owner.index = (value,) if isinstance(value, Values) else ()
    elif isinstance(owner, Rows) and name == "columns" and isinstance(value, list):
        owner.sealed |= all(isinstance(item, str) for item in value)


def iterated(value: Any) -> list[Any]:
    if isinstance(value, Rows) and value.groups:
        return [[UNKNOWN, value.changed()]]
    if isinstance(value, AnyName):
        return [value]
    return list(value) or [UNKNOWN] if isinstance(value, list | dict) else [UNKNOWN]


def binary(operation: ast.operator, left: Any, right: Any) -> Any:
    pairs = [
        (one, other) for one, other in ((left, right), (right, left)) if isinstance(one, Values)
    ]
    if not pairs:
        frames = [side for side in (left, right) if isinstance(side, Rows)]
        return frames[0].changed() if frames else constants.combined(operation, left, right)
    for values, other in pairs:
        _note_arithmetic(operation, values, other)
    first, other = pairs[0]
    moved_date = isinstance(other, Library)
    return first if moved_date else first.derived(other)


def _note_arithmetic(operation: ast.operator, values: Values, other: Any) -> None:
    is_time = bool(values.column and is_time_name(values.column.name))
    is_sum = isinstance(operation, ast.Add | ast.Sub)
    if isinstance(operation, ast.BitAnd | ast.BitOr):
        values.hint("flag")
    elif isinstance(other, Library) and is_sum and other.name == "duration":
        resolved(values).hint("dates")
    elif isinstance(other, str) and is_sum:
        values.hint("text")
    elif is_time and isinstance(operation, ast.FloorDiv | ast.Mod) and other == 100:
        values.hint("yyyymm")
    elif is_time and is_sum and isinstance(other, int):
        values.hint("period")
    elif not is_sum or isinstance(other, int | float):
        values.hint("number")
        if isinstance(operation, ast.Sub) and abs(other) > 1:  # as in `18 - temperature`
            values.compared_with(other)


def compare(sides: list[Any], notes: Notes) -> Any:
    columns = [side for side in sides if isinstance(side, Values)]
    if not columns:
        frames = [side for side in sides if isinstance(side, Rows)]
        return frames[0].changed() if frames else UNKNOWN
    literals = [side for side in sides if not isinstance(side, Values)]
    for literal in literals:
        if notes.dates(literal):
            resolved(columns[0]).hint("dates")
        elif len(columns) == 1:
            columns[0].compared_with(literal)
            notes.scalar(literal, 1)
    return columns[0].derived(*sides)
