"""Grouping rows, and running a function or an expression on each group."""

from dataclasses import replace

from leaklint.names import is_entity_name, suggests, words_of
from leaklint.static.flow import calls
from leaklint.static.flow.columns import is_entity, is_time, mention
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.effects.summaries import (
    back_on_rows,
    grouped_by,
    is_one_period,
    rows_per_group,
)
from leaklint.static.flow.facts import CLEAN, Order, Timing
from leaklint.static.flow.naming import without_alignment
from leaklint.static.flow.operators import resolved
from leaklint.static.flow.reading import as_data, items_of, literal, name_of
from leaklint.static.flow.spreading import combine, spread_over
from leaklint.static.flow.values import (
    Const,
    Data,
    Expr,
    Function,
    Grouping,
    Partial,
    Ref,
    Seq,
    Tool,
    Value,
)

# pandas labels these periods by their end, and all others by their start.
_LABELLED_BY_END = ("M", "ME", "BM", "BME", "Q", "QE", "BQ", "BQE", "Y", "YE", "A", "BA", "W")
_DAYS = ("d", "day", "date", "datetime", "timestamp")
_LONGER_THAN_A_DAY = ("week", "month", "quarter", "year")


def group(call: Call) -> Data:
    given = [*items_of(call.arg("by")), *items_of(Seq(call.rest))]
    index = call.data.rows.index_keys
    for level in items_of(call.arg("level")):
        at = literal(level)
        is_known = (
            isinstance(at, int) and -len(index) <= at < len(index) and not index[at].isdigit()
        )
        given.append(Const(index[at]) if is_known and isinstance(at, int) else level)
    keys = _keys(call, call.data, given)
    return grouped_by(call.data, keys, order=_order_of_groups(call, keys), site=call.site)


def _order_of_groups(call: Call, keys: tuple[str, ...]) -> Order:
    if call.has("unordered"):
        return Order.SORTED if call.flag("maintain_order") else Order.SHUFFLED
    is_text = any("text" in call.data.columns.get(key.lstrip("~"), CLEAN).traits for key in keys)
    return Order.AS_TEXT if is_text and literal(call.arg("sort")) is not False else Order.SORTED


def _keys(call: Call, data: Data, given: list[Value]) -> tuple[str, ...]:
    """Names of the keys: `~` marks a period coarser than the rows', `~~` a recurring one."""
    keys = [_key(call, data, value) for value in given]
    table = data.rows.table
    if "~~year" in map(str.lower, keys) and len(keys) > 1:  # a year and a month name a period
        keys = [key.replace("~~", "~") for key in keys]
    spans_entities = all(is_time(call.run, key) or not is_entity_name(key) for key in keys)
    if not spans_entities and not table.time and (table.first_time_name or "").lower() in _DAYS:
        keys = [f"~{key}" if key.lower() in _LONGER_THAN_A_DAY else key for key in keys]
    if spans_entities and (table.entity or any(map(is_entity_name, table.mentioned))):
        return tuple(key if key.startswith("~~") else key.lstrip("~") for key in keys)
    return tuple(keys) or ("{}",)


def _key(call: Call, data: Data, value: Value) -> str:
    if isinstance(value, Tool):  # pd.Grouper
        return "~period" if "freq" in value.arguments else name_of(value.arguments.get("key"))
    name = name_of(value) or "{}"
    if isinstance(literal(value), int):  # an unnamed level, which may well be the date
        return "{date}"
    table = data.rows.table
    column = value.own if isinstance(value, Data) else data.columns.get(name)
    traits = column.traits if column else frozenset()
    mention(call.run, table, name)
    is_coarsened = isinstance(value, Data) and not value.held_by and "period" in traits
    if name in (table.time, call.run.options.time) and not is_coarsened:
        return name
    if "period" in traits or ("calendar" in traits and name.lower() == "date"):
        return f"~{name}"
    if "calendar" in traits:
        return f"~~{name}"
    if table.time and is_time(call.run, name) and "date" not in words_of(table.time + name)[-1:]:
        return f"~~{name}" if suggests("calendar", name) and name.lower() != "day" else f"~{name}"
    return name


def resample(call: Call) -> Data:
    call.data.rows.table.note_timing(Timing.SERIES)
    rule = str(literal(call.arg("rule"))).lstrip("0123456789").partition("-")[0]
    label = literal(call.arg("label"))
    by_start = label == "left" or (label is None and rule.upper() not in _LABELLED_BY_END)
    keys = (*call.names("group_by"), "~period")
    return grouped_by(call.data, keys, resampled=True, labelled_by_start=by_start)


def one_group(call: Call) -> Data:
    """`get_group`, `xs` and the like: the rows of a single key."""
    data = call.data
    level = call.names("level") or data.rows.index_keys[:1] or ["{}"]
    return data.on(data.rows) if data.grouped else data.but(within=(*data.rows.within, *level))


def over(call: Call) -> Value:
    """polars' `.over()`: the whole expression before it runs within each group."""
    inner = call.receiver
    if not isinstance(inner, Expr):
        return call.data

    def compute(frame: Data) -> Value:
        given = [*items_of(call.arg("by")), *items_of(Seq(call.rest))]
        keys = _keys(call, frame, [resolved(value, frame) for value in given])
        inside = frame.but(within=(*frame.rows.within, *keys))
        if call.arg("order_by"):
            order = Order.DESCENDING if call.flag("descending") else Order.SORTED
            inside.rows = inside.rows._replace(order=order, ordered_at=call.site)
        result = as_data(inner.on(inside))
        steps = (t.cause.has("temporal") or t.cause.has("counts_rows") for t in result.own.taints)
        if not frame.rows.table.entity and any(steps):
            frame.rows.table.entity = tuple(key for key in keys if is_entity(frame, key))
        return back_on_rows(result, frame.rows, call)

    return Expr(compute)


def apply(call: Call) -> Value:
    """`apply`, `transform` and `map`: of a function, of a statistic's name, or of a lookup."""
    data, function = call.data, call.arg("func")
    name = function.dotted.rpartition(".")[2] if isinstance(function, Ref) else literal(function)
    named = {k: v for k, v in call.named.items() if k not in ("func", "axis", "raw", "args")}
    args = [*items_of(call.arg("args"), 1), *call.rest]
    is_by_value = data.series and not call.has("keeps_rows")  # `transform` takes a whole series
    is_rowwise = not data.grouped and (is_by_value or call.across_columns or call.has("rowwise"))
    if data.grouped and data.grouped.resampled and call.has("keeps_rows"):
        data = _grouped_from_start(data, data.grouped)
    if isinstance(name, str) and not is_rowwise and name in call.run.apis.methods:
        result = calls.call_method(call.run, data, name, args, named, call.site)
    elif isinstance(function, Function | Partial | Ref):
        piece = data.but(local=True) if is_rowwise else data.on(data.rows)
        result = calls.call(call.run, function, [piece, *args], named, call.site)
        if is_rowwise:
            whole = combine([data, result], call.site) if data.series else as_data(result)
            return whole.mapped(lambda c: spread_over(c, data.rows, call.site), data.rows)
    else:
        looked_up = [as_data(value).mapped(without_alignment) for value in call.values]
        return combine([data, *looked_up], call.site)
    return _regrouped(call, as_data(result))


def _grouped_from_start(data: Data, grouping: Grouping) -> Data:
    """A period's statistic that is given to all its rows is there from the period's start."""
    return replace(data, grouped=replace(grouping, labelled_by_start=True))


def _regrouped(call: Call, result: Data) -> Data:
    grouping = call.data.grouped
    if not grouping:
        return result
    table = grouping.outside.table
    is_along_rows = call.has("keeps_rows") or not result.rows.summary
    if (
        is_along_rows
        and not table.entity
        and any(t.cause.has("temporal") for t in result.flat().taints)
    ):
        table.entity = tuple(
            key for key in grouping.keys if is_entity(call.data.held_by or call.data, key)
        )
    if call.has("keeps_rows"):
        if is_one_period(call.run, call.data.rows) and not table.entity:  # many rows share a date
            table.entity = tuple(key for key in grouping.keys if _may_be_entity(call, key))
        return back_on_rows(result, grouping.outside, call)
    if result.rows.summary:
        return result.on(rows_per_group(call.run, grouping))
    return result.but(within=grouping.outside.within)


def _may_be_entity(call: Call, key: str) -> bool:
    is_unknown = key.startswith("{") and key != "{}" and not is_time(call.run, key)
    return is_unknown or is_entity(call.data.held_by or call.data, key)


def pipe(call: Call) -> Value:
    named = {name: value for name, value in call.named.items() if name != "func"}
    function = call.arg("func") or Const(None)
    return calls.call(call.run, function, [call.data, *call.rest], named, call.site)
