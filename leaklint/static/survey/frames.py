"""What a method called on a frame or a groupby says about its tables."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from leaklint.names import is_entity_name, suggests
from leaklint.static.survey.notes import Call
from leaklint.static.survey.series import ORDERED, across_rows, grouping, note_order
from leaklint.static.survey.values import (
    COMPUTED,
    UNKNOWN,
    AnyName,
    Function,
    Rows,
    Values,
    flattened,
    names_of,
)

_POLARS = {"with_columns", "group_by", "join_asof", "group_by_dynamic", "sort", "drop_nulls"}
_POLARS |= {"lazy", "collect", "select"}
_STATISTICS = {"mean", "std", "median", "min", "max", "sum", "rank", "quantile", "transform"}
_NAME_COLUMNS = {"drop", "dropna", "drop_nulls", "drop_duplicates", "duplicated", "unique"}
_MADE_LAZY = "<made lazy>"  # a mark among the columns, as it has to follow the frame
_WRITERS = ("to_csv", "to_parquet", "to_feather", "to_pickle", "write_", "sink_")


def method(rows: Rows, call: Call) -> Any:
    if call.name in _POLARS and rows.tables:
        rows.tables[0].hints.add("polars")
        is_lazy = call.name == "collect" and _MADE_LAZY not in rows.made
        rows.tables[0].hints.update(["lazy"] if is_lazy else [])
    if call.name.startswith(_WRITERS):
        call.notes.saved.append(rows)
        call.notes.found.saves_table |= bool(rows.made)
    result = _HANDLERS.get(call.name, _any_other)(rows, call)
    if call.keywords.get("inplace") is True and isinstance(result, Rows):
        rows.made, rows.index = result.made, result.index
    return result


def _any_other(rows: Rows, call: Call) -> Any:
    note_order(rows, call)
    if call.name == "select_dtypes" and rows.tables:
        rows.tables[0].hints.add("every-column")
    if call.name in ORDERED | _STATISTICS:
        for column in rows.read_all(list(rows.selected)):
            across_rows(column, call)
    if call.name in ("dropna", "drop_nulls") and any(v.ahead for v in rows.made.values()):
        call.notes.found.drops_unlabelled = True
    if call.name in _NAME_COLUMNS:
        named = call.argument(0, "columns", "subset", "labels")
        if call.keywords.get("errors") != "ignore":
            rows.read_all(named)
    if call.name in ("drop_duplicates", "unique", "last", "tail", "first") and rows.tables:
        rows.tables[0].hints.add("history")
        if call.argument(None, "keep") == "last":
            rows.tables[0].hints.add("reduced")
    if call.name in ("between_time", "at_time", "tz_convert", "tz_localize", "to_period"):
        rows.level().hint("dates", "clock")
        call.notes.window(["h"] if call.name.endswith("time") else [])
    for function in [item for item in call.everything if isinstance(item, Function)][:1]:
        result = call.notes.invoke(function, [rows.changed(), *call.arguments[1:]], call.keywords)
        if isinstance(result, Rows | Values):
            return result
    return rows.changed()


def _group(rows: Rows, call: Call) -> Rows:
    if call.name == "group_by_dynamic":
        for time in rows.read_all(call.argument(0, "index_column")):
            time.hint("dates", "clock")
        call.notes.window(call.argument(None, "every"))
        call = replace(call, arguments=[call.argument(None, "group_by")])
    keys = grouping(rows, call)
    for table in rows.tables[:1]:
        table.hints.add("history")
        if len(keys) == 1 and is_entity_name(keys[0]) and not suggests("columns/category", keys[0]):
            table.hints.add("reduced")
    return rows.changed(groups=keys)


def _sort(rows: Rows, call: Call) -> Rows:
    keys = call.arguments if call.name == "sort" and call.arguments else [call.argument(0, "by")]
    for key in flattened(keys):
        call.notes.scalar(key)
    for table in rows.tables[:1]:
        table.sorts.append(names_of(rows.read_all(keys)))
    return rows.changed()


def _set_index(rows: Rows, call: Call) -> Rows:
    index = rows.read_all(call.argument(0, "keys"))
    for table in rows.tables[:1]:
        table.sorts.append(names_of(index))
    return rows.changed(index=tuple(index))


def _assign(rows: Rows, call: Call) -> Rows:
    result = rows.changed(groups=())
    for values in rows.read_all(call.arguments):
        if values.alias and not (values.column and values.column.name == values.alias):
            call.notes.make(result, values.alias, values)
    for name, value in call.keywords.items():
        if isinstance(value, Function):
            value = call.notes.invoke(value, [result], {})
        call.notes.make(result, name, value)
    return result


def _aggregate(rows: Rows, call: Call) -> Rows:
    first = call.argument(0)
    inputs = (
        list(first)
        if isinstance(first, dict)
        else [value for value in flattened(call.arguments) if isinstance(value, Values)]
    )
    inputs += [value[0] for value in call.keywords.values() if isinstance(value, list) and value]
    for column in rows.read_all(inputs):
        across_rows(column, call)
    keys = tuple(rows.read(name) for name in rows.groups if name != COMPUTED)
    result = rows.changed(sealed=True, groups=(), index=keys)
    result.made |= dict.fromkeys(call.keywords, Values(local=False))
    result.made |= {v.alias: v for v in inputs if isinstance(v, Values) and v.alias}
    return result


def _rename(rows: Rows, call: Call) -> Rows:
    result = rows.changed()
    if isinstance(names := call.argument(0, "columns", "mapping"), dict):
        pairs = [(old, new) for old, new in names.items() if isinstance(old, str)]
        result.made |= {new: rows.read(old) for old, new in pairs if isinstance(new, str)}
    return result


def _pivot(rows: Rows, call: Call) -> Rows:
    index = rows.read_all(call.argument(None, "index"))
    entity = rows.read_all(call.argument(None, "columns", "on"))
    rows.read_all(call.argument(None, "values"))
    for column in entity:
        column.hint("key")
    for table in rows.tables[:1]:
        table.sorts.append(names_of([*entity, *index]))
    return rows.changed(sealed=True, index=tuple(index), made={})


def _by_level(rows: Rows, call: Call) -> Rows:
    level = call.argument(0 if call.name == "unstack" else None, "level")
    if not rows.groups:
        key = rows.level(level if isinstance(level, str | int) and level != -1 else 1)
        key.hint("key")
        key.compared_with(call.argument(0, "key") if call.name == "xs" else None)
    return rows.changed(sealed=call.name == "unstack")


def _join(rows: Rows, call: Call) -> Rows:
    other = call.argument(0, "right", "other")
    if isinstance(other, Values):
        made = {other.alias: other} if other.alias else {}
        other = (other.rows or Rows()).changed(made=made, sealed=True)
    if not isinstance(other, Rows):
        rows.read_all([call.argument(None, "on", "left_on"), call.argument(None, "by")])
        return rows.changed(sealed=True)
    sides = tuple(table for table in other.tables if table not in rows.tables)
    is_asof = "asof" in call.name
    links = _keys(rows, other, call, "by") | (on := _keys(rows, other, call, "on"))
    for side in sides[:1]:
        side.links |= links
        side.hints.update(
            ["history"] if is_asof else [] if links else ["aligned"] * _by_index(call)
        )
    if is_asof:
        for name, own in on.items():
            other.read(name).hint("clock")
            rows.read(own).hint("clock")
    known = other.selected or other.sealed
    made = {name: other.read(name) for name in other.selected if name not in links}
    made = other.made | made | rows.made
    tables = rows.tables if known and not other.sealed else (*rows.tables, *sides)
    return rows.changed(tables=tables, made=made, selected=(), sealed=rows.sealed and not sides)


def _by_index(call: Call) -> bool:
    return call.name == "join" or call.argument(None, "left_index") is True


def _keys(left: Rows, right: Rows, call: Call, word: str) -> dict[str, str]:
    """The right side's join keys, each with the left side's."""
    place = 1 if word == "on" and call.name == "join" else None
    own = left.read_all(call.argument(place, f"left_{word}", f"{word}_left", word))
    is_pandas_join = call.name == "join" and not any("polars" in t.hints for t in left.tables)
    if word == "on" and (is_pandas_join or call.argument(None, "right_index") is True):
        if right.groups:
            theirs = right.read_all([name for name in right.groups if name != COMPUTED])
        else:
            theirs = list(right.index or [right.level(name) for name in names_of(own)])
    else:
        theirs = right.read_all(call.argument(place, f"right_{word}", f"{word}_right", word))
    for column in [*own, *theirs]:
        column.hint("key")
    pairs = zip(theirs, own, strict=False)
    return {
        b.column.name: a.column.name if a.column else str(a.alias) for b, a in pairs if b.column
    }


def _each_row(rows: Rows, call: Call) -> list[Any]:
    row = rows.changed()
    return [[UNKNOWN, row] if call.name == "iterrows" else row]


def _get(rows: Rows, call: Call) -> Any:
    return next(iter(rows.read_all(call.argument(0))), UNKNOWN)


def _filter(rows: Rows, call: Call) -> Rows:
    AnyName(rows).having(call.argument(None, "like"))
    for mask in call.arguments:
        if isinstance(mask, Values):
            mask.hint("flag")
    return rows.changed()


def _lazy(rows: Rows, call: Call) -> Rows:
    """After `.lazy()`, a `.collect()` no longer says that the table arrived lazy."""
    return rows.changed(made={**rows.made, _MADE_LAZY: Values()})


_HANDLERS: dict[str, Callable[[Rows, Call], Any]] = {
    **dict.fromkeys(["groupby", "group_by", "group_by_dynamic", "partition_by"], _group),
    **dict.fromkeys(["sort_values", "sort"], _sort),
    **dict.fromkeys(["assign", "with_columns", "select"], _assign),
    **dict.fromkeys(["agg", "aggregate"], _aggregate),
    **dict.fromkeys(["pivot", "pivot_table"], _pivot),
    **dict.fromkeys(["unstack", "xs"], _by_level),
    **dict.fromkeys(["merge", "join", "merge_asof", "join_asof", "merge_ordered"], _join),
    **dict.fromkeys(["iterrows", "itertuples", "iter_rows"], _each_row),
    **dict.fromkeys(["get", "get_column", "pop"], _get),
    **dict.fromkeys(["stack", "melt", "unpivot"], lambda rows, _: rows.changed(sealed=True)),
    "set_index": _set_index,
    "rename": _rename,
    "filter": _filter,
    "lazy": _lazy,
}
