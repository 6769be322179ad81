"""Options for reading a table from a file."""

import codecs
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from leaklint.options.declare import Kind, choice, named, number, option, several, text

ANY_FILE = "*"


def _positions(value: Any) -> dict[str, int]:
    """Names in order, a table of positions by name, or repeated NAME=POSITION."""
    if not isinstance(value, Mapping):
        names = several(text("NAME")).parse(value)
        if not any("=" in name for name in names):
            return {name: position for position, name in enumerate(names)}
    return named(number(0)).parse(value)


def _positions_by_file(value: Any) -> dict[str, dict[str, int]]:
    by_file = isinstance(value, Mapping) and all(
        isinstance(item, Mapping | list | tuple) for item in value.values()
    )
    layouts = value if by_file else {ANY_FILE: value}
    return {str(pattern): _positions(layout) for pattern, layout in layouts.items()}


def _encoding(value: Any) -> str:
    try:
        "".encode(str(value))  # refuses codecs that are not for text, too
    except LookupError:
        raise ValueError("the name of a text encoding, such as cp1252") from None
    return codecs.lookup(str(value)).name


@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    date_format: str | None = option(
        text("FORMAT"), "How dates are spelled where that is ambiguous, such as `%d/%m/%Y`."
    )
    decimal: str | None = option(
        choice("point", "comma"), "The decimal mark, where `1,234` is ambiguous."
    )
    encoding: str = option(Kind(_encoding, "NAME"), "The encoding of text files.", "utf-8")
    sheet: str | None = option(text("NAME"), "The sheet to read, where a workbook has several.")
    columns: dict[str, dict[str, int]] = option(
        Kind(_positions_by_file, "NAME=POSITION", repeats=True),
        "Name a column of a file with no header. Positions count from 0.",
        {},
        flag="--column",
    )
