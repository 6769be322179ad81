"""What one walk through the code has learned so far."""

import ast
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

from leaklint.outline import Definition, TableUse
from leaklint.static.survey.values import Rows, Values, flattened

_DATE = re.compile(r"(19|20)\d\d([-/]\d\d?([-/]\d\d?)?|Q[1-4])([ T][\d:]+)?")
_LONGEST_WINDOW = 5000


@dataclass
class Notes:
    """`invoke` follows a call of the user's own code. `receiver` is the last frame called on."""

    invoke: Callable[[Any, list[Any], dict[str, Any]], Any]
    found: Definition = field(default_factory=lambda: Definition(""))
    called: set[ast.AST] = field(default_factory=set)
    scalars: dict[str, Any] = field(default_factory=dict)
    frames: set[str] = field(default_factory=set)  # supposed series that are used as tables
    receiver: Rows | None = None
    inputs: list[Rows] = field(default_factory=list)
    saved: list[Rows] = field(default_factory=list)

    steps: int = 0

    def make(self, rows: Rows, name: str, value: Any) -> None:
        is_constant = isinstance(value, str | int | float)
        values = value if isinstance(value, Values) else Values(local=is_constant)
        if values.local and (name in self.found.row_local or name not in self.found.made):
            self.found.row_local.add(name)
        else:
            self.found.row_local.discard(name)
        self.found.made.add(name)
        rows.made[name] = values

    def file_table(self, path: Any) -> TableUse:
        self.found.reads_files = True
        known = path if isinstance(path, str) else None
        name = PurePath(known or "").name.partition(".")[0]
        if not name.isidentifier():
            name = f"table_{len(self.found.tables) + 1}"
        if not (table := self.found.table(name)):
            self.found.tables.append(table := TableUse(name, known))
        return table

    def window(self, length: Any) -> None:
        """Note a number of rows, or a length of time such as `7D`."""
        for item in flattened(length):
            if isinstance(item, str):
                self.found.frequencies.append(item)
            elif isinstance(item, int | float) and abs(item) <= _LONGEST_WINDOW:
                self.found.longest_window = max(self.found.longest_window, int(abs(item)))
            else:
                self.scalar(item, 5)

    def dates(self, literals: Any) -> bool:
        """Note the dates among some literals, and say whether there were any."""
        dates = [d for d in flattened(literals) if isinstance(d, str) and _DATE.fullmatch(d)]
        self.found.dates += dates
        return bool(dates)

    def scalar(self, value: Any, example: Any = None) -> None:
        """A parameter taken for a table is used as a number or, with no example, a column name."""
        if value in self.inputs[1:] and not value.tables[0].columns:
            name = value.tables[0].name
            self.scalars.setdefault(name, name if example is None else example)


@dataclass(frozen=True)
class Call:
    name: str
    arguments: list[Any]
    keywords: dict[str, Any]
    notes: Notes

    def argument(self, place: int | None, *names: str) -> Any:
        """The argument given under any of these names, or else at this place; or None."""
        named = [self.keywords[name] for name in names if name in self.keywords]
        placed = [] if place is None else self.arguments[place : place + 1]
        return next(iter(named + placed), None)

    @property
    def everything(self) -> list[Any]:
        return list(flattened([*self.arguments, *self.keywords.values()]))
