"""What a method called on a column says about that column."""

from dataclasses import replace
from typing import Any

from leaklint.outline import INDEX, ColumnHint
from leaklint.static.survey.notes import Call
from leaklint.static.survey.operations import KNOWN, compare, date_part, resolved
from leaklint.static.survey.values import COMPUTED, Function, Rows, Values, names_of

ORDERED = {"shift", "diff", "pct_change", "rolling", "expanding", "ewm", "ffill", "bfill"}
ORDERED |= {"cumsum", "cumprod", "cummax", "cummin", "cumcount", "interpolate", "forward_fill"}
ORDERED |= {"backward_fill", "resample", "asfreq"}
_ORDERED_PREFIXES = ("rolling_", "ewm_", "cum_")
_FILLS = {"fillna", "fill_null", "ffill", "bfill", "forward_fill", "backward_fill", "interpolate"}
_FILLS |= {"isna", "isnull", "notna", "notnull", "is_null", "is_not_null", "combine_first"}
_COMPARISONS = {"eq", "ne", "gt", "ge", "lt", "le", "isin", "is_in", "between", "is_between"}
_COMPARISONS |= {"contains", "startswith", "endswith", "starts_with", "ends_with"}
_OF_FRAMES = {"assign", "merge", "set_index", "with_columns", "select_dtypes"}
_LOOKUPS = {"map", "replace", "replace_strict"}
_ROW_LOCAL = {"astype", "cast", "fillna", "fill_null", "abs", "clip", "round", "log", "log1p"}
_ROW_LOCAL |= {"isna", "notna", "isnull", "notnull", "is_null", "is_not_null", "lower", "upper"}
_ROW_LOCAL |= {"add", "sub", "mul", "div", "pow", "sqrt", "where", "mask", "copy", "to_numpy"}
_ROW_LOCAL |= {"then", "otherwise", "when", "total_seconds", "total_days", "len", "strip"}
_KEEP_TYPE = {"shift", "fillna", "fill_null", "ffill", "bfill", "copy", "min", "max", "first"}
_KEEP_TYPE |= {"last", "where", "mask", "dropna", "sort_index", "sort_values", "reindex", "cummax"}
_KEEP_TYPE |= {"to_numpy", "unique", "reset_index", "droplevel", "rolling", "expanding", "clip"}
_KEEP_TYPE |= {"strip", "lower", "upper", "transform", "over", "abs", "diff", "astype", "cast"}
_NUMERIC = {"mean", "std", "var", "median", "quantile", "pct_change", "ewm", "log", "log1p", "clip"}
_NUMERIC |= {"rolling_mean", "rolling_std", "ewm_mean", "interpolate", "abs", "sum", "cumsum"}
_PICKS = ("min", "max", "first", "last")
_WINDOWS = ("window", "periods", "span", "halflife", "com", "n", "window_size", "rule", "freq")


def method(values: Values, call: Call) -> Any:
    name, first = call.name, call.argument(0)
    if part := date_part(values, name, call.notes):
        call.notes.window([first] if name == "to_period" and isinstance(first, str) else [])
        return part
    if name in _OF_FRAMES and values.column:
        call.notes.frames.add(values.column.name)
    if name in _COMPARISONS:
        return compare([values, *call.arguments[:2]], call.notes)
    if name in ("alias", "rename", "to_frame") and isinstance(first, str):
        return _named(values, first, call)
    if name in ("groupby", "over") and values.rows:
        return _grouped(values, values.rows, call)
    if name == "get_level_values" and values.rows:
        return values.rows.level(first)
    if name in ("unstack", "reset_index") and values.rows and "drop" not in call.keywords:
        return _as_frame(values, values.rows, call)
    if name in _LOOKUPS and not isinstance(first, Function):
        return _looked_up(values, first, call)
    return _computed(values, call)


def across_rows(values: Values, call: Call) -> Values:
    """Picking one value per group is also how code spreads a column that never changes."""
    how = call.argument(0, "func") if call.name in ("transform", "agg") else call.name
    for source in values.sources:
        source.hints.update(["across"] if how in _PICKS else ["across", "varies"])
    return replace(values, local=False)


def note_order(rows: Rows | None, call: Call) -> None:
    """Note the window of an order-dependent step, the grouping in force and the clock it needs."""
    if call.name not in ORDERED and not call.name.startswith(_ORDERED_PREFIXES):
        return
    by_column = call.name.endswith("_by")
    length = call.argument(int(by_column), *_WINDOWS)
    call.notes.window(0 if length is None or call.name == "interpolate" else length)
    if not rows:
        return
    for table in rows.tables[:1]:
        table.windows.append(rows.groups)
        table.hints.add("history")
    on = rows.read_all(call.argument(0 if by_column else None, "on", "index_column", "by"))
    if on or (isinstance(length, str) and call.name != "interpolate"):
        (on or [rows.level()])[0].hint("dates", "clock")


def grouping(rows: Rows, call: Call) -> tuple[str, ...]:
    keys = [*call.arguments, call.argument(None, "by", "partition_by")]
    call.notes.scalar(keys[0])
    columns = [resolved(column) for column in rows.read_all(keys)]
    levels = call.argument(None, "level")
    levels = levels if isinstance(levels, list) else [levels]
    columns += [rows.level(level) for level in levels if isinstance(level, str | int)]
    for column in columns:
        column.hint("key")
    return names_of(columns) or (COMPUTED,)


def _grouped(values: Values, rows: Rows, call: Call) -> Values:
    keys = grouping(rows, call)
    if call.name == "groupby":
        return replace(values, rows=rows.changed(groups=keys))
    rows.read_all(call.argument(None, "order_by"))
    for table in rows.tables[:1]:  # polars names the group after the step that it applies to
        table.windows[-1:] = [window or keys for window in table.windows[-1:]]
    return values


def _named(values: Values, name: str, call: Call) -> Any:
    if call.name != "to_frame":
        return replace(values, alias=name)
    rows = (values.rows or Rows()).changed(sealed=True, groups=(), selected=())
    call.notes.make(rows, name, values)
    return rows


def _as_frame(values: Values, rows: Rows, call: Call) -> Rows:
    if call.name == "unstack" and not rows.groups:
        level = call.argument(0, "level")
        rows.level(level if isinstance(level, str | int) and level != -1 else 1).hint("key")
    frame = rows.changed(
        sealed=True,
        groups=(),
        selected=(),
        index=rows.index or (None if call.name == "unstack" else ()),
    )
    if isinstance(name := call.argument(None, "name") or values.alias, str):
        frame.made[name] = values
    return frame


def _looked_up(values: Values, table: Any, call: Call) -> Values:
    if isinstance(table, dict):
        values.compared_with(table)
        if call.name != "replace":
            values.hint("listed")
    if isinstance(table, Values) and table.rows and table.rows.tables and values.column:
        side = table.rows.tables[0]
        if values.rows and side not in values.rows.tables:
            values.hint("key")
            key = table.rows.groups or names_of([table.rows.level()])
            side.links |= dict.fromkeys(key[:1], values.column.name)
        return values.derived(table) if table.local else across_rows(values.derived(table), call)
    return values if call.name == "replace" else values.derived(table)


def _computed(values: Values, call: Call) -> Any:
    name = call.name
    if values.alias == INDEX and name in ("min", "max", "to_series"):
        values = resolved(values)
    note_order(values.rows, call)
    values.hint(*_hints(call))
    for function in [item for item in call.everything if isinstance(item, Function)]:
        inner = call.notes.invoke(function, [values, *call.arguments[1:]], {})
        values = inner if name == "pipe" and isinstance(inner, Values) else values
    result = values.derived(*call.everything)
    if name == "shift" and isinstance(steps := call.argument(0, *_WINDOWS), int):
        result = replace(result, ahead=steps < 0)
    if name in ("notna", "notnull"):
        result = replace(result, alias=KNOWN)
    if name in _KEEP_TYPE:
        result = replace(result, column=values.column)
    if name in _ROW_LOCAL and "method" not in call.keywords and "strategy" not in call.keywords:
        return result
    return across_rows(result, call)


def _hints(call: Call) -> list[ColumnHint]:
    implied: dict[ColumnHint, bool] = {
        "missing": call.name in _FILLS,
        "number": call.name in _NUMERIC,
        "category": call.name in ("nunique", "n_unique", "value_counts", "factorize")
        or "category" in call.arguments
        or (call.name == "fillna" and isinstance(call.argument(0, "value"), str)),
        "dates": call.name in ("to_date", "to_datetime", "strptime"),
    }
    return [hint for hint, holds in implied.items() if holds]
