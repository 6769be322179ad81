"""Adding, choosing and renaming columns."""

import re

from leaklint.static.flow import builtins, calls
from leaklint.static.flow.columns import (
    choose_columns,
    drop_columns,
    matching,
    mention,
    read_column,
    store_column,
)
from leaklint.static.flow.cutting import cut_rows
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.facts import Column, Hop
from leaklint.static.flow.naming import name_column
from leaklint.static.flow.reading import as_data, items_of, literal, name_of
from leaklint.static.flow.values import NONE, Const, Data, Expr, Mapping, Seq, Value, unknown


def assign(call: Call) -> Data:
    """pandas' `assign` and polars' `with_columns`."""
    frame = call.data.on(call.data.rows)
    for value in items_of(Seq(call.rest)):
        for name, part in _named_parts(value):
            store_column(call.run, frame, name, part, call.site)
    for name, value in call.named.items():
        computed = calls.applied_to(call.run, value, frame, call.site)
        store_column(call.run, frame, "{}" if name == "**" else name, computed, call.site)
    return frame


def _named_parts(value: Value) -> list[tuple[str, Data]]:
    if not isinstance(value, Data):
        return []
    return [(name or "{}", Data(value.rows, column, series=True)) for name, column in value.parts()]


def select(call: Call) -> Data:
    """polars' `select`, and any call that reads columns by name."""
    data, given = call.data, list(items_of(Seq(call.rest)))
    if call.has("own_name"):
        return read_column(call.run, data, call.api.name, call.site)
    if call.has("one") and data.rows.summary and data.series:  # a lookup
        return data
    if call.has("one") and given:
        return read_column(call.run, data, name_of(given[0]), call.site)
    computed = [v for v in given if isinstance(v, Data) and (v.series or v.columns or v.own.taints)]
    frame = choose_columns(call.run, data, Seq([v for v in given if v not in computed]), call.site)
    results = [*computed, *call.named.values()]
    if not frame.columns and results and all(as_data(each).rows.summary for each in results):
        frame.rows = as_data(results[0]).rows
    call.data, call.rest = frame, [*computed]
    return assign(call)


def column(call: Call) -> Value:
    """`pl.col(...)`; with the trait `all`, every column but those named."""
    wanted = list(items_of(Seq([*call.named.values(), *call.rest])))
    if call.has("all"):
        return Expr(lambda frame: drop_columns(call.run, frame, Seq(wanted), call.site))
    if call.has("shorthand"):  # `pl.mean("x")` is `pl.col("x").mean()`
        read = Expr(lambda frame: choose_columns(call.run, frame, Seq(wanted), call.site))
        if len(wanted) <= 1:
            read = _one_column(call, name_of(wanted[0]) if wanted else call.api.name)
        return calls.call_method(call.run, read, call.api.name, [], {}, call.site)
    if call.has("literal"):
        return Expr(lambda frame: as_data(Seq(wanted)))
    if len(wanted) == 1 and not name_of(wanted[0]).startswith("^"):
        return _one_column(call, name_of(wanted[0]))
    return Expr(lambda frame: choose_columns(call.run, frame, Seq(wanted), call.site))


def _one_column(call: Call, name: str) -> Expr:
    return Expr(lambda frame: _inside(read_column(call.run, frame, name, call.site)))


def _inside(found: Data) -> Data:
    """An expression in `group_by(...).agg` runs on one group's rows."""
    if found.grouped and not found.grouped.resampled:
        found.grouped = None
    return found


def drop(call: Call) -> Data:
    data, labels = call.data, call.arg("labels")
    if call.arg("columns"):
        return drop_columns(call.run, data, call.arg("columns"), call.site)
    is_rows = isinstance(labels, Data) and labels.series and not call.across_columns
    if is_rows or labels is None or literal(call.arg("axis")) in (0, "index"):
        kept = cut_rows(call.run, data, call.site, by_value=True)
        makes_holes = isinstance(labels, Data) and labels.rows.holes not in (None, data.rows.holes)
        return kept.but(holes=call.site) if makes_holes else kept
    return drop_columns(call.run, data, Seq([labels, *call.rest]), call.site)


def pop(call: Call) -> Data:
    name = next(iter(call.names("item")), "{}")
    found = read_column(call.run, call.data, name, call.site)
    call.data.columns.pop(name, None)
    found.held_by = None
    return found


def insert(call: Call) -> Value:
    for name in call.names("column"):
        store_column(call.run, call.data, name, call.arg("value") or NONE, call.site)
    return NONE


def rename(call: Call) -> Data:
    data, names = call.data, call.arg("columns") or call.arg("mapper")
    if isinstance(names, Const) and data.series:
        return _named(call, name_of(names))
    result = data.on(data.rows)
    if not isinstance(names, Mapping):
        return result
    new_names = {str(old): name_of(new) for old, new in names.items.items()}
    result.columns = {name: c for name, c in data.columns.items() if name not in new_names}
    for old, new in new_names.items():
        mention(call.run, data.rows.table, new)
        if old in data.columns or data.own.taints:
            known = data.columns.get(old, data.own)
            result.columns[new] = name_column(call.run, known, data.rows, new, call.site)
    return result


def name_as(call: Call) -> Data:
    """`alias` and `to_frame`. The trait `affix` adds to each name."""
    data, name = call.data, next(iter(call.names("name")), call.data.name)
    if call.has("affix") and not data.series:
        result = data.on(data.rows)
        result.columns = {f"{old}{name}": known for old, known in data.columns.items()}
        return result
    if not call.has("frame"):
        return _named(call, data.name + name if call.has("affix") else name)
    frame = Data(data.rows, closed=True)
    store_column(call.run, frame, name or "{}", data, call.site)
    return frame


def _named(call: Call, name: str) -> Data:
    return Data(call.data.rows, call.data.flat(), name=name, series=True)


def some_columns(call: Call) -> Data:
    """Columns chosen by type or by pattern."""
    data, like, pattern = call.data, literal(call.arg("like")), literal(call.arg("regex"))
    if call.arg("items"):
        return choose_columns(call.run, data, call.named["items"], call.site)
    if call.has("by_type") and "object" not in call.names("include"):
        return data.on(data.rows)
    if not isinstance(like or pattern, str):
        return data.mapped(Column.doubted)
    result = data.mapped(lambda known: known.hop(Hop("chosen", call.site)))
    kept = matching(data, re.escape(str(like)) if like else str(pattern))
    result.columns = {name: result.columns[name] for name in kept}
    return result


def items(call: Call) -> Value:
    """Pairs to loop over: with the trait `rows`, a position and its row."""
    if not call.has("rows"):
        return Seq([Seq([unknown(), call.data.on(call.data.rows)])], open=True)
    row = call.data.but(local=True)
    return Seq([row if call.has("bare") else Seq([builtins.cursor(), row])], open=True)
