"""The description of the tables to make up, first guessed from how the code uses them."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from leaklint.names import (
    is_as_of_name,
    is_entity_name,
    is_label_name,
    is_time_name,
    suggests,
    words_of,
)
from leaklint.options.target import AuditOptions
from leaklint.outline import INDEX, ColumnUse, TableUse

Kind = Literal[
    "number", "count", "signed", "price", "flag", "binary", "text", "date", "part", "serial"
]
Spelling = Literal["datetime", "period", "text", "date", "yyyymm", "yyyymmdd", "count"]
Layout = Literal[
    "panel",  # a row per entity and period
    "history",  # a row per key at some of the periods
    "fixed",  # a row per key
    "aligned",  # the main table's rows
    "stacked",  # the later part of the main table
]

CALENDAR_PARTS = {"year", "quarter", "month", "week", "day", "hour", "minute", "weekday"}
CALENDAR_PARTS |= {"dayofweek", "day_of_week"}
_USUAL_MISSING = 0.03


@dataclass(frozen=True)
class ColumnPlan:
    """It takes its `values` among others or, if `listed`, only those. `fixed` is per entity."""

    kind: Kind
    values: tuple[Any, ...] = ()
    listed: bool = False
    fixed: bool = False
    missing: float = 0
    distinct: int = 4
    dtype: str | None = None
    date_format: str | None = None


@dataclass(frozen=True)
class TablePlan:
    """`links` maps a side table's keys to the main table's columns."""

    columns: dict[str, ColumnPlan]
    layout: Layout = "panel"
    time: str | None = None
    entity: tuple[str, ...] = ()
    links: dict[str, str] = field(default_factory=dict)
    index: tuple[str, ...] = ()

    def with_column(self, name: str, column: ColumnPlan) -> "TablePlan":
        return replace(self, columns={**self.columns, name: column})


@dataclass(frozen=True)
class Plan:
    """`tables` starts with the main one.

    A `regular` plan has no missing cells or late entries. With `events`, each period has one row,
    of any entity.
    """

    tables: dict[str, TablePlan]
    spelling: Spelling = "datetime"
    frequency: str | None = None
    time_major: bool = False
    regular: bool = False
    events: bool = False
    stretch: int = 1

    @property
    def main_name(self) -> str:
        return next(iter(self.tables))

    @property
    def main(self) -> TablePlan:
        return self.tables[self.main_name]

    def with_table(self, name: str, table: TablePlan) -> "Plan":
        return replace(self, tables={**self.tables, name: table})


def guessed_plan(uses: dict[str, TableUse], options: AuditOptions) -> Plan:
    (main_name, use), *sides = uses.items()
    main = _main_plan(use, options)
    tables = {main_name: main}
    tables |= {name: _side_plan(side, main, options.as_of.get(name)) for name, side in sides}
    if stacked := [side for _, side in sides if "stacked" in side.hints]:
        tables[main_name] = replace(main, columns=_columns(stacked[0]) | main.columns)
    # Code that goes through the rows across entities needs them in one order, with no ties.
    crosses = any(keys and not set(main.entity) <= set(keys) for keys in use.windows)
    crosses |= bool(main.entity) and not use.windows and use.sorts == [(main.time,)]
    time = use.columns.get(main.time or "", ColumnUse(""))
    return Plan(
        tables,
        _spelling(time, use, options),
        options.frequency,
        time_major=crosses,
        events=crosses and not _is_periodic(time),
    )


def _is_periodic(time: ColumnUse) -> bool:
    """Whether its name or its use says that all entities report together."""
    periods = {"period", "month", "quarter", "year", "week"}
    return "key" in time.hints or not periods.isdisjoint(words_of(time.name))


def column_plan(column: ColumnUse) -> ColumnPlan:
    name, hints, kind = column.name, column.hints, _kind(column)
    is_named_fixed = suggests("columns/fixed", name)
    is_fixed = is_named_fixed or (kind == "text" and "key" in hints)
    may_lack = "missing" in hints or (kind in ("number", "signed") and not is_fixed)
    return ColumnPlan(
        kind,
        tuple(dict.fromkeys(v for v in column.literals if isinstance(v, str) == (kind == "text"))),
        listed="listed" in hints,
        fixed=is_named_fixed or (is_fixed and not is_entity_name(name)),
        missing=_USUAL_MISSING * (3 if "missing" in hints else 1) if may_lack else 0,
        dtype="category" if "category" in hints else None,
        date_format=column.date_format,
    )


def _kind(column: ColumnUse) -> Kind:
    name, hints, literals = column.name, column.hints, column.literals
    is_dated = bool(hints & {"dates", "period", "yyyymm", "clock"})
    is_number = "number" in hints or any(not isinstance(value, str) for value in literals)
    by_use: list[tuple[bool, Kind]] = [
        (is_dated or name == INDEX, "date"),
        (name.lower() in CALENDAR_PARTS, "part"),
        ("serial" in hints, "serial"),
        ("text" in hints or any(isinstance(value, str) for value in literals), "text"),
        ("flag" in hints or any(isinstance(value, bool) for value in literals), "flag"),
        (suggests("columns/flag", name), "binary"),
        ((is_time_name(name) or is_as_of_name(name)) and not is_number, "date"),
        (suggests("columns/price", name), "price"),
        (suggests("columns/signed", name), "signed"),
        (is_label_name(name) and "across" not in hints, "binary"),
        (suggests("columns/count", name) or "listed" in hints, "count"),
        (bool(hints & {"key", "category"}) and not is_number, "text"),
        ((is_entity_name(name) or suggests("columns/category", name)) and not is_number, "text"),
        (bool(literals) and all(isinstance(v, int) and 0 <= v < 13 for v in literals), "count"),
    ]
    return next((kind for holds, kind in by_use if holds), "number")


def _columns(use: TableUse) -> dict[str, ColumnPlan]:
    return {name: column_plan(column) for name, column in use.columns.items()}


def _with_values(table: TablePlan, use: TableUse) -> TablePlan:
    """Code that names no column of a table still needs some to work on."""
    keys = {table.time, *table.entity, *table.links}
    named = [
        name for name, plan in table.columns.items() if name not in keys and plan.kind != "date"
    ]
    if named and "every-column" not in use.hints:
        return table
    spare = {
        f"{use.name}_{number}": ColumnPlan("number", missing=_USUAL_MISSING) for number in (1, 2)
    }
    return replace(table, columns=table.columns | spare)


def _main_plan(use: TableUse, options: AuditOptions) -> TablePlan:
    columns = _columns(use)
    entity = use.entity if options.entity is None else options.entity
    is_indexed = not use.time and not entity and not columns and "polars" not in use.hints
    is_monthly = entity and not any(column.kind == "price" for column in columns.values())
    time = options.time or use.time or (INDEX if is_indexed else "period" if is_monthly else "date")
    index = tuple(time if name == INDEX and use.time == INDEX else name for name in use.index)
    if use.time == INDEX:
        columns.pop(INDEX, None)
    ids = {name: columns.get(name, ColumnPlan("text")) for name in entity}
    # What rows are sorted by ahead of their time, such as an account's owner, never changes.
    owners = {name for keys in use.sorts if time in keys for name in keys[: keys.index(time)]}
    for name in owners & columns.keys() - {*entity} if entity else ():
        if columns[name].kind not in ("date", "part"):
            columns[name] = replace(columns[name], fixed=True, missing=0)
    keys = ids | {time: replace(columns.get(time, ColumnPlan("date")), kind="date")}
    labels = {name: ColumnPlan("binary") for name in options.label if name in columns}
    table = TablePlan(keys | columns | labels | keys, "panel", time, entity)  # keys lead and win
    return _with_values(replace(table, index=index or ((time,) if is_indexed else ())), use)


def _side_plan(use: TableUse, main: TablePlan, as_of: str | None) -> TablePlan:
    columns, time = _columns(use), as_of or use.time
    links = {name: own for name, own in use.links.items() if own in main.columns}
    unlinked_times = [
        n for n in use.links if n not in links and columns[n].kind in ("date", "part")
    ]

    layout: Layout = "fixed"
    if "stacked" in use.hints:
        return replace(main, layout="stacked")
    if "aligned" in use.hints and not links:
        layout = "aligned"
    elif unlinked_times or main.time in links.values():
        time = time or unlinked_times[0]
        is_sparse = "clock" in use.columns.get(time, ColumnUse("")).hints
        layout = "history" if is_sparse else "panel"
    elif time and (not links or "history" in use.hints):
        layout = "history" if links or is_as_of_name(time) else "panel"
    elif time and not is_as_of_name(time) and not as_of:
        time = None  # a date that describes the entity, such as its opening
    if time:
        columns[time] = replace(columns.get(time, ColumnPlan("date")), kind="date")
    links = {name: own for name, own in links.items() if name != time}
    table = TablePlan(columns, layout, time, tuple(links), links, tuple(use.index))
    return _with_values(table, use)


def _spelling(time: ColumnUse, use: TableUse, options: AuditOptions) -> Spelling:
    numbers = [value for value in time.literals if isinstance(value, int)]
    marks = [str(mark) for mark in options.cutoffs or numbers]
    is_counted = any(m.isdigit() and len(m) < 4 for m in marks) if marks else "number" in time.hints
    by_use: list[tuple[bool, Spelling]] = [
        ("yyyymm" in time.hints or any(len(str(n)) == 6 for n in numbers), "yyyymm"),
        (any(len(str(n)) == 8 for n in numbers), "yyyymmdd"),
        ("text" in time.hints, "text"),
        (is_counted or (time.name.lower() == "year" and "dates" not in time.hints), "count"),
        ("period" in time.hints and "polars" not in use.hints, "period"),
        (time.date_format is not None, "text"),
    ]
    return next((spelling for holds, spelling in by_use if holds), "datetime")
