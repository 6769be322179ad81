"""Works out the strings, numbers and lists from which code builds its column names."""

import ast
import operator
from typing import Any

from leaklint.static.survey.values import UNKNOWN

MAX_ITEMS = 400

_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul}
_TEXT_METHODS = {"lower", "upper", "title", "capitalize", "strip", "split", "replace"}
_PATH_BUILDERS = {"pathlib.Path", "os.path.join"}


def combined(operation: ast.operator, left: Any, right: Any) -> Any:
    if isinstance(operation, ast.Div) and isinstance(right, str):  # a path: its end will do
        return right
    if isinstance(operation, ast.Add) and (isinstance(left, list) or isinstance(right, list)):
        sides = [side if isinstance(side, list) else [UNKNOWN] for side in (left, right)]
        return [*sides[0], *sides[1]][:MAX_ITEMS]
    if isinstance(operation, ast.Add) and isinstance(left, str) and isinstance(right, str):
        return (left + right)[:MAX_ITEMS]
    are_numbers = all(isinstance(side, int | float) and abs(side) < 1e12 for side in (left, right))
    if are_numbers and type(operation) in _ARITHMETIC:
        return _ARITHMETIC[type(operation)](left, right)
    return UNKNOWN


def builtin(name: str, arguments: list[Any]) -> Any:
    first = arguments[0] if arguments else []
    if name == "range" and 0 < len(arguments) < 4 and all(type(a) is int for a in arguments):
        return list(range(*arguments)[:MAX_ITEMS]) if all(arguments[2:]) else UNKNOWN
    if name in ("list", "tuple", "set", "sorted", "reversed") and isinstance(first, list | dict):
        return list(first)
    if name == "enumerate" and isinstance(first, list):
        return [list(pair) for pair in enumerate(first)]
    if name == "zip" and arguments:
        columns = [a if isinstance(a, list) else [UNKNOWN] * MAX_ITEMS for a in arguments]
        is_known = any(isinstance(argument, list) for argument in arguments)
        return [list(row) for row in zip(*columns, strict=False)] if is_known else UNKNOWN
    if name == "str" and isinstance(first, str | int):
        return str(first)
    if name in _PATH_BUILDERS and arguments and isinstance(arguments[-1], str):
        return arguments[-1]
    return UNKNOWN


def method(owner: Any, name: str, arguments: list[Any]) -> Any:
    if isinstance(owner, str) and all(isinstance(argument, str | int) for argument in arguments):
        if name == "format" and owner.count("{}") == owner.count("{") == len(arguments):
            return owner.format(*arguments)[:MAX_ITEMS]
        if name in _TEXT_METHODS:
            try:
                return getattr(owner, name)(*arguments)[:MAX_ITEMS]
            except (TypeError, ValueError):
                return UNKNOWN
    if isinstance(owner, dict):
        views = {"keys": list(owner), "values": list(owner.values())}
        if name == "get" and arguments and isinstance(arguments[0], str | int):
            return owner.get(arguments[0], arguments[1] if len(arguments) > 1 else UNKNOWN)
        return [list(item) for item in owner.items()] if name == "items" else views.get(name, owner)
    if isinstance(owner, list):
        if name in ("append", "extend") and arguments and len(owner) < MAX_ITEMS:
            many = name == "extend" and isinstance(arguments[0], list)
            owner.extend(
                arguments[0] if many else [UNKNOWN if arguments[0] is owner else arguments[0]]
            )
        return list(owner) if name == "copy" else UNKNOWN
    return UNKNOWN


def item(owner: list[Any] | dict[Any, Any], key: Any) -> Any:
    try:
        return owner[key]
    except (LookupError, TypeError, ValueError):
        return UNKNOWN
