"""What an expression may stand for while code is surveyed. Constants stand for themselves."""

import ast
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from leaklint.outline import INDEX, ColumnHint, ColumnUse, TableUse


class _Unknown:
    """Anything that the survey does not follow."""


UNKNOWN = _Unknown()
COMPUTED = "<computed>"  # stands for a group key that is no column


@dataclass(frozen=True)
class Library:
    """A dotted name from outside the project, such as `pandas.merge_asof`."""

    name: str


@dataclass(frozen=True)
class Deferred:
    """An import, which is followed only if its name is used."""

    load: Callable[[], Any]


@dataclass(eq=False)
class Scope:
    """A module, class, instance or call. Names that it lacks are looked up in `outer`."""

    path: Path
    outer: "Scope | None" = None
    names: dict[str, Any] = field(default_factory=dict)

    def find(self, name: str) -> Any:
        if isinstance(found := self.names.get(name), Deferred):
            self.names[name] = UNKNOWN  # which ends a cycle of imports
            self.names[name] = found.load()
        if name in self.names:
            return self.names[name]
        return self.outer.find(name) if self.outer else UNKNOWN


@dataclass(frozen=True)
class Function:
    node: ast.FunctionDef | ast.Lambda
    scope: Scope
    instance: Scope | None = None


@dataclass(frozen=True)
class Class:
    node: ast.ClassDef
    members: Scope


@dataclass(frozen=True)
class Values:
    """A series, array or polars expression, computed from the input columns in `sources`.

    `column` is the input column whose type it still has. It is `local` while each value depends
    only on its own row, and `ahead` once it has been shifted back from later rows.
    `alias` is the name that polars would give it.
    """

    column: ColumnUse | None = None
    sources: tuple[ColumnUse, ...] = ()
    rows: "Rows | None" = None
    local: bool = True
    ahead: bool = False
    alias: str | None = None

    def hint(self, *hints: ColumnHint) -> None:
        if self.column:
            self.column.hints.update(hints)

    def compared_with(self, literal: Any) -> None:
        items = literal if isinstance(literal, list | dict) else [literal]
        if self.column:
            self.column.literals += [i for i in items if isinstance(i, str | int | float)]

    def derived(self, *others: Any) -> "Values":
        parts = [self, *(other for other in others if isinstance(other, Values))]
        return Values(
            sources=tuple(dict.fromkeys(source for part in parts for source in part.sources)),
            rows=self.rows,
            local=all(part.local for part in parts) and all(map(_is_followed, others)),
            ahead=any(part.ahead for part in parts),
            alias=self.alias,
        )


@dataclass(eq=False)
class Rows:
    """A frame or a groupby, over the columns of `tables` and those `made` since.

    It is `sealed` once its columns are no longer the tables' own, as after a pivot.
    """

    tables: tuple[TableUse, ...] = ()
    made: dict[str, Values] = field(default_factory=dict)
    index: tuple[Values, ...] | None = None
    groups: tuple[str, ...] = ()
    selected: tuple[str, ...] = ()
    sealed: bool = False

    def changed(self, **changes: Any) -> "Rows":
        return replace(self, **{"made": dict(self.made), **changes})

    def read(self, name: str) -> Values:
        if name in self.made:
            return replace(self.made[name], rows=self, alias=name)
        holders = [table for table in self.tables if name in table.columns]
        if not holders and (self.sealed or not self.tables):
            return Values(rows=self, local=False, alias=name)
        column = (holders or self.tables)[0].column(name)
        if len(self.tables) == 1 and isinstance(column, Unplaced):
            column.homes = ()
        elif not holders and len(self.tables) > 1:
            column = self.tables[0].columns[name] = Unplaced(name, homes=self.tables[1:])
        return Values(column, (column,), self, alias=name)

    def read_all(self, names: Any) -> list[Values]:
        """The columns that an argument names, or is."""
        items = [item for item in flattened(names) if isinstance(item, str | Values)]
        return [self.read(item) if isinstance(item, str) else item for item in items]

    def level(self, level: Any = INDEX) -> Values:
        """A level of the index, by name or position; by default, the one that holds the time."""
        if self.index is not None:
            named = [values for values in self.index if values.alias == level]
            place = level if isinstance(level, int) and level < len(self.index) else -1
            return (named or self.index[place:] or [Values(rows=self)])[0]
        if level in self.groups or (level == 0 and self.groups):  # a grouped result's own index
            return self.read(self.groups[0] if level == 0 else level)
        if not self.tables:
            return Values(rows=self)
        name = level if isinstance(level, str) else f"level_{level}"
        if name not in self.tables[0].index and (
            not self.sealed or name not in self.tables[0].columns
        ):
            self.tables[0].index.append(name)
            self.tables[0].column(name)
        return self.read(name)


@dataclass(frozen=True)
class AnyName:
    """The names of a frame's columns, or any one of them."""

    rows: Rows

    def having(self, part: Any, *, at_end: bool = False) -> None:
        """The code picks its columns by a part of their names, so there should be such a one."""
        if isinstance(part, str) and not any(part in name for name in self.rows.made):
            self.rows.read(f"value{part}" if at_end else f"{part}1").hint("number")


@dataclass(eq=False)
class Unplaced(ColumnUse):
    """A column first read after a join, which may have come from any of `homes` instead."""

    homes: tuple[TableUse, ...] = ()


def flattened(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value:
            yield from flattened(item)
    else:
        yield value


def names_of(columns: list[Values]) -> tuple[str, ...]:
    return tuple(values.column.name for values in columns if values.column)


def _is_followed(value: Any) -> bool:
    return not any(
        isinstance(item, _Unknown | Function | Rows | AnyName) for item in flattened(value)
    )
