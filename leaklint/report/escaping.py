"""Keeps the user's names, paths and source from being read as anything but text."""

import math
import re
from collections.abc import Mapping
from typing import Any

# GitHub, Azure and TeamCity obey these anywhere in a line of a log.
_RUNNER_MARK = re.compile(r"##(?=\w*\[)")
# GitHub also obeys `::name` at the start of a line.
_LEADING_COLONS = re.compile(r"^([^\S\n]*)::", re.MULTILINE)


def printable(text: str) -> str:
    """One line, in which control characters and the like are spelled out as Python does."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def printable_lines(text: str) -> list[str]:
    return [printable(line.removesuffix("\r").expandtabs(4)) for line in text.split("\n")]


def without_runner_commands(log: str) -> str:
    """Break up whatever a CI runner would take for an instruction to itself."""
    if "::" in log:
        log = _LEADING_COLONS.sub(r"\1\\::", log)
    return _RUNNER_MARK.sub(r"##\\", log)


def jsonable(value: Any) -> Any:
    """The same in JSON's own types. NaN and infinity, which JSON lacks, become null."""
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, Mapping):
        return {str(key): jsonable(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if isinstance(value, list | tuple):
        return [jsonable(item) for item in value]
    if getattr(value, "ndim", 0):
        return [jsonable(item) for item in value]
    number_type = {"b": bool, "i": int, "u": int, "f": float}.get(_numpy_kind(value))
    return jsonable(number_type(value)) if number_type else str(value)


def _numpy_kind(value: Any) -> str:
    return getattr(getattr(value, "dtype", None), "kind", "")
