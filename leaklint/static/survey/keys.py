"""Settles which table each column belongs to, and which columns are the time and the entity."""

from collections import Counter

from leaklint.names import is_as_of_name, is_entity_name, is_time_name, suggests
from leaklint.outline import INDEX, ColumnUse, Definition, TableUse
from leaklint.static.survey.values import COMPUTED, Unplaced

_DATED = {"dates", "period", "yyyymm", "clock"}


def settle(found: Definition) -> None:
    found.tables.sort(key=lambda table: bool(table.links))  # the others are joined to the main one
    for table in found.tables:
        _place_columns(table)
    for table in found.tables:
        _name_levels(table)
        table.time = _time(table)
        table.entity = _entity(table)
        for name in _orders(table):
            if name not in table.entity and suggests("columns/serial", name):
                table.columns[name].hints.add("serial")
    for side in found.tables[1:]:
        _link(side, found.tables[0])


def _place_columns(table: TableUse) -> None:
    for name, column in list(table.columns.items()):
        home = table
        if isinstance(column, Unplaced) and column.homes:
            home = _home(column, table)
            column.hints.add("joined")
        if home is not table:
            del table.columns[name]
        home.columns[name] = ColumnUse(name, column.hints, column.literals, column.date_format)


def _home(column: Unplaced, main: TableUse) -> TableUse:
    """Whose a column is that is read after a join. In an undated table, it could hide a leak."""
    name = column.name
    if holders := [side for side in column.homes if name in side.columns]:
        return holders[0]
    sides = sorted(column.homes, key=lambda side: len(side.columns) - len(side.links))
    if is_as_of_name(name):
        return sides[0]
    dated = [side for side in sides if any(map(_may_be_time, side.columns.values()))]
    if suggests("columns/fixed", name):
        return next((side for side in sides if side not in dated), sides[0])
    is_sort_key = any(name in keys for keys in main.sorts)
    if is_sort_key or "across" in column.hints or is_time_name(name):
        return main
    return next((side for side in dated if not suggests("columns/fixed", side.name)), main)


def _name_levels(table: TableUse) -> None:
    """Complete an index that the code knows only in part: by one level, or by position."""
    if any(name.startswith("level_") for name in table.index):
        table.index = ["level_0", "level_1"]
    elif len(table.index) > 1 and INDEX in table.index:
        if any(is_time_name(name) for name in table.index):
            table.index.remove(INDEX)
            del table.columns[INDEX]
    elif table.index and not table.links and not any(map(_may_be_time, table.columns.values())):
        table.index.append(INDEX)
    for name in table.index:
        table.column(name)


def _may_be_time(column: ColumnUse) -> bool:
    name = column.name
    is_measured = {"number", "across"} <= column.hints  # such as `ret_5d` or `wait_time`
    is_named = (is_time_name(name) or is_as_of_name(name)) and not is_measured
    return name == INDEX or is_named or bool(column.hints & _DATED)


def _orders(table: TableUse) -> list[str]:
    """The columns by which rows are put in order within their groups."""
    grouped = {name for keys in table.windows for name in keys}
    last = [keys[-1] for keys in table.sorts if keys and table.windows and keys[-1] not in grouped]
    return [
        name
        for name in last
        if name in table.columns and (grouped - {COMPUTED} or not is_entity_name(name))
    ]


def _time(table: TableUse) -> str | None:
    last_sorted = Counter(keys[-1] for keys in table.sorts if keys)
    candidates = [column for column in table.columns.values() if _may_be_time(column)]
    if not candidates and "level_0" in table.index:
        # The level grouped by is the entity under a window, and otherwise a cross-section's date.
        return max(
            table.index,
            key=lambda name: ((name,) not in table.windows, "key" in table.columns[name].hints),
        )
    if not candidates:
        return next(iter(_orders(table)), None)

    def likelihood(column: ColumnUse) -> tuple[int, ...]:
        is_sorted = any(column.name in keys for keys in table.sorts)
        return (
            is_sorted or "clock" in column.hints,
            not suggests("columns/fixed", column.name) and not is_as_of_name(column.name),
            column.name in table.index,
            bool(column.hints & _DATED),
            last_sorted[column.name],
        )

    return max(candidates, key=likelihood).name


def _entity(table: TableUse) -> tuple[str, ...]:
    def ids(keys: tuple[str, ...]) -> tuple[str, ...]:
        columns = [table.columns[name] for name in keys if name in table.columns]
        return tuple(c.name for c in columns if c.name != table.time and not _may_be_time(c))

    before_time = [ids(keys) for keys in table.sorts if table.time in keys]
    windows = [ids(keys) for keys in table.windows]
    if candidates := [keys for keys in before_time + windows if keys]:
        return max(candidates, key=lambda k: (k in windows, k in before_time, candidates.count(k)))
    named = [name for name in ids(tuple(table.columns)) if is_entity_name(name)]
    keys = [name for name in named if "key" in table.columns[name].hints]
    unused = [
        name
        for name in named
        if not suggests("columns/category", name) and "number" not in table.columns[name].hints
    ]
    return tuple((list(ids(tuple(table.index))) or keys or unused)[:1])


def _link(side: TableUse, main: TableUse) -> None:
    """Columns of the same name are keys too, although the code joins on them unseen."""
    side.links |= {name: name for name in main.entity if name in side.columns}
    if not side.links and not side.time and "aligned" not in side.hints:
        side.links = {name: name for name in main.entity}
    for name in side.links:
        side.column(name)
    timed = [name for name, own in side.links.items() if own == main.time]
    side.time = timed[0] if timed else None if side.time in side.links else side.time
    side.entity = tuple(name for name in side.links if name != side.time)
