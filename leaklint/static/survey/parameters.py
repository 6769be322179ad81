"""What each parameter is for, by its annotation, its default and its name."""

import ast
import re
from typing import Any

from leaklint.names import suggests
from leaklint.outline import Parameter, TableHint

_NAME_SUFFIX = re.compile(r"_(col|column|colname|key)$")
_SCALARS = {"int": 5, "float": 0.5, "bool": False}
_DATE_TYPE = re.compile(r"\b(Timestamp|datetime|date|Period)\b")
_COLLECTION = re.compile(r"(list|tuple|set|sequence|iterable|collection)\b", re.IGNORECASE)


def parameter_of(argument: ast.arg, default: ast.expr | None, *, is_first: bool) -> Parameter:
    name, annotation, required = argument.arg, _annotation(argument), default is None
    may_be_left_out = isinstance(default, ast.Constant) and default.value is None
    if not required and not may_be_left_out:
        return Parameter("path" if suggests("parameters/path", name) else "value", False)
    if re.search(r"(Data|Lazy)Frame", annotation):
        return Parameter("table", required)
    if re.search(r"Series|ndarray|NDArray|ArrayLike", annotation):
        return Parameter("series" if "Series" in annotation else "array", required)
    # An optional `cutoff` may be no more than a filter, but an optional `as_of` is what it says.
    is_as_of = suggests("parameters/as-of", name) and (required or "asof" in name.replace("_", ""))
    if is_as_of and not is_first and annotation not in _SCALARS:
        return Parameter("as-of", required, "2000-01-01" if annotation == "str" else None)
    if _DATE_TYPE.search(annotation) or suggests("parameters/date", name):
        return Parameter("date", required, "2000-01-01" if annotation == "str" else None)
    if "Path" in annotation or suggests("parameters/path", name):
        return Parameter("path", required)
    if suggests("parameters/times", name) and not annotation:
        return Parameter("array", required)
    if suggests("parameters/object", name):
        return Parameter("value", required)
    if (
        (example := _example(name, annotation)) is not None
        or annotation
        or not (required or is_first)
    ):
        return Parameter("value", required, example)
    is_column = suggests("parameters/series", name) and name != "X"
    return Parameter("series" if is_column else "table", required)


def library_hints(argument: ast.arg) -> set[TableHint]:
    annotation = _annotation(argument)
    if "LazyFrame" in annotation and "DataFrame" not in annotation:
        return {"polars", "lazy"}
    if re.match(r"(pl|polars)\.", annotation):
        return {"polars"}
    return {"pandas"} if re.match(r"(pd|pandas)\.", annotation) else set()


def _annotation(argument: ast.arg) -> str:
    text = ast.unparse(argument.annotation).strip("'\"") if argument.annotation else ""
    return "" if text in ("Any", "object") else re.sub(r" \| None|^Optional\[(?=.*\]$)", "", text)


def _example(name: str, annotation: str) -> Any:
    is_collection = bool(_COLLECTION.match(annotation))
    if annotation in _SCALARS:
        return _SCALARS[annotation]
    if suggests("parameters/numbers", name) or (is_collection and "int" in annotation):
        return [2, 5]
    if suggests("parameters/names", name) or is_collection:
        is_key = any(word in name for word in ("group", "key", "id"))
        return ["entity_id"] if is_key else ["value_1", "value_2"]
    if suggests("parameters/name", name) or annotation == "str":
        column = _NAME_SUFFIX.sub("", name)
        return {"col": "value", "column": "value", "group": "group_id"}.get(column, column)
    return 5 if suggests("parameters/number", name) else None
