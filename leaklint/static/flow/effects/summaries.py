"""Statistics of many rows. They are harmless until they are put back beside those rows."""

from dataclasses import replace
from typing import Any

from leaklint.names import is_entity_name, suggests
from leaklint.static.flow import calls
from leaklint.static.flow.amounts import ONE, UNBOUNDED
from leaklint.static.flow.columns import is_time, mention
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.facts import (
    CLEAN,
    Column,
    Hop,
    Kind,
    Order,
    Rows,
    Table,
    Taint,
    Timing,
)
from leaklint.static.flow.ledger import Sink
from leaklint.static.flow.reading import as_data, items_of, literal, name_of
from leaklint.static.flow.run import Run
from leaklint.static.flow.spreading import spread_over
from leaklint.static.flow.values import Data, Function, Grouping, Mapping, Seq, Value

# Rows that run from newest to oldest swap their ends.
_ENDS = {"first": "last", "last": "first"}


def summarise(call: Call) -> Data:
    """A statistic of all rows, of each group, or of each period."""
    data = call.data
    if data.rows.order is Order.DESCENDING and data.rows.within and call.api.name in _ENDS:
        call = replace(call, api=call.run.apis.methods[_ENDS[call.api.name]])
    for value in call.values:
        if isinstance(value, Function):
            calls.call(call.run, value, [data.but(local=True)], {}, call.site)
    if isinstance(call.named.get("data"), Seq) and not data.rows.local:
        return data.but(summary=not call.arg("axis"))
    if data.rows.summary or data.rows.local:
        return data.mapped(_of_a_window, data.rows._replace(within=()))
    if call.has("keyed") and _is_count_per_date(call):
        table = Table("made", sources=[data.rows.table], time=data.name, own_timing=Timing.DATED)
        rows = Rows(table, Order.BY_VALUE, call.site, sorted_by=("count",), index_keys=(data.name,))
        return Data(rows, name="count", series=True)
    result = _with_named_outputs(call, _summary(call))
    if call.api.name == "max" and not data.rows.within and is_time(call.run, data.name):
        result.own = result.own.marked("latest")
    if data.grouped:
        result.rows = rows_per_group(call.run, data.grouped)
        if not result.series:
            result.columns |= {key.lstrip("~"): CLEAN for key in data.grouped.keys}
    return result


def _of_a_window(column: Column) -> Column:
    taints = (t._replace(latent=False) if t.cause.kind is Kind.PEEK else t for t in column.taints)
    return column.with_taints(taints).marked()


def _is_count_per_date(call: Call) -> bool:
    """`value_counts` of a date makes a new series, with its busiest date first."""
    data = call.data
    is_dates = data.series and not data.grouped and is_time(call.run, data.name)
    is_recurring = "calendar" in data.own.traits or suggests("calendar", data.name)
    return is_dates and not is_recurring and literal(call.arg("sort")) is not False


def last_rows(call: Call) -> Data:
    """The latest row of each group."""
    if not call.data.grouped and not call.data.rows.within and not call.data.series:
        return call.data.on(call.data.rows)
    return summarise(call)


def spread(call: Call) -> Data:
    """A statistic that is given to every row at once, such as a rank or a z-score."""
    data = call.data
    rows = data.grouped.outside if data.grouped else data.rows
    if rows.summary or rows.local:
        return data.on(rows)
    return back_on_rows(_summary(call, keeps_values=True), rows, call)


def back_on_rows(summary: Data, rows: Rows, call: Call) -> Data:
    def for_all_rows(column: Column) -> Column:
        taints = (t._replace(reach=UNBOUNDED) if t.latent else t for t in column.taints)
        return spread_over(column.with_taints(taints), rows, call.site)

    return summary.mapped(for_all_rows, rows)


def _summary(call: Call, keeps_values: bool = False) -> Data:
    data, run = call.data, call.run
    rows = data.rows._replace(summary=True)
    grouping = data.grouped
    if is_one_period(run, data.rows) or (
        grouping and grouping.resampled and not grouping.labelled_by_start
    ):
        if call.has("compares"):  # a correlation with the label is a score
            for each in (data, as_data(call.arg("other"))):
                run.arrive(Sink.SCORE, each, call.site)
            return Data(rows, series=True)
        hop = Hop("lagged", call.site)
        return data.mapped(lambda column: _of_one_period(column, hop), rows)
    is_harmless = _is_known_at_the_start(call)
    if not keeps_values and (call.has("totals") or not is_harmless):
        run.arrive(Sink.SCORE, data, call.site)
    if is_harmless:
        return data.mapped(lambda column: Column(column.taints if grouping else ()), rows)
    per_period = bool(grouping) and _is_per_period(run, data.rows.within)
    is_latest = call.api.does == "last_rows" and bool(data.rows.within)
    is_join = is_latest or bool(grouping and grouping.resampled)
    facts = {
        "ahead": ONE if per_period else UNBOUNDED,
        "keys": data.rows.within or ((data.name,) if call.has("keyed") else ()),
        "per_period": per_period,
        "needs": Timing.DATED,
        "subjects": data.flat().current,
    }
    is_of_label = data.series and not per_period and any(_is_label(t) for t in data.own.taints)
    rule = "snapshot-join" if is_join else "lagged-label" if is_of_label else "whole-history"
    cause = call.cause(Kind.JOIN if is_join else Kind.STATISTIC, data.rows, rule, **facts)

    def summarised(column: Column) -> Column:
        stays = column.taints if keeps_values or per_period else ()
        taint = Taint(cause, cause.ahead, latent=True)
        return Column((*stays, taint), current=column.current if keeps_values else frozenset())

    return data.mapped(summarised, rows)


def _of_one_period(column: Column, hop: Hop) -> Column:
    taints = tuple(taint.hop(hop) if _is_label(taint) else taint for taint in column.taints)
    return Column(taints, column.lag, column.current, frozenset({"pooled"}))


def _is_label(taint: Taint) -> bool:
    return taint.leaks and any(hop.kind == "labelled" for hop in taint.trail)


def _is_known_at_the_start(call: Call) -> bool:
    """A first value, an earliest date, or a mere count of a whole table."""
    data = call.data
    is_code = data.own.traits & {"code", "calendar"} or (
        data.series and (suggests("scheduled", data.name) or suggests("fixed", data.name))
    )
    is_code = is_code or (call.api.name == "min" and data.series and is_entity_name(data.name))
    asked = [literal(item) for value in call.values for item in _statistics_in(value)]
    if isinstance(by_column := call.arg("func"), Mapping):
        asked = [_statistic(call, str(name), how) for name, how in by_column.items.items()]
    if call.has("first") or is_code or (asked and all(name == "first" for name in asked)):
        return True
    if not data.columns and is_time(call.run, data.name):
        return call.api.name in ("min", "idxmin") or asked == ["min"] or not data.rows.within
    # A total of something worked out, or of weights, nearly always scales one date's vector.
    is_of_column = "stored" in data.own.traits and not suggests("weights", data.name)
    return not data.rows.within and (
        call.has("grouped_only") or (call.has("totals") and not is_of_column)
    )


def _statistic(call: Call, column: str, how: Value) -> object:
    """The earliest time is a first value."""
    return "first" if literal(how) == "min" and is_time(call.run, column) else literal(how)


def _statistics_in(value: Value) -> list[Value]:
    return value.items[-1:] if isinstance(value, Seq) else [value]


def _with_named_outputs(call: Call, summary: Data) -> Data:
    """`agg(total=("x", "sum"))` and polars' `agg(...)` say what the columns are called."""
    if not call.has("names_outputs"):
        return summary
    named = {name: value for name, value in call.named.items() if name != "func"}
    named |= {v.name: v for value in call.values for v in items_of(value) if isinstance(v, Data)}
    if not named:
        summary.series &= not isinstance(call.arg("func"), Seq | Mapping)
        return summary
    result = Data(summary.rows, closed=True)
    for name, value in named.items():
        source = name_of(value.items[0]) if isinstance(value, Seq) and value.items else ""
        mention(call.run, summary.rows.table, source)
        is_first = _statistic(call, source, (_statistics_in(value) or [value])[0]) == "first"
        column = summary.columns.get(source) or (summary.flat() if summary.closed else summary.own)
        result.columns[name] = (
            value.own if isinstance(value, Data) else CLEAN if is_first else column
        )
    return result


def is_one_period(run: Run, rows: Rows) -> bool:
    """Whether rows share their date, so that a statistic of them is a cross-section."""
    keys = (key for key in rows.within if not key.startswith("~"))
    return any(is_time(run, key) or suggests("occasion", key) for key in keys)


def _is_per_period(run: Run, keys: tuple[str, ...]) -> bool:
    return any(key.startswith("~") and not key.startswith("~~") for key in keys)


def rows_per_group(run: Run, grouping: Grouping) -> Rows:
    """Groups by time make a new series, or a new panel. Any others make a lookup table."""
    old = grouping.outside
    keys = tuple(key.lstrip("~") for key in grouping.keys)
    times = [
        key
        for key in grouping.keys
        if not key.startswith("~~") and (key[0] == "~" or is_time(run, key))
    ]
    if not times:
        return old._replace(summary=True, index_keys=keys)
    entity = tuple(key for key in grouping.keys if key not in times and key[0] != "~")
    table = Table("made", sources=[old.table], time=times[0].lstrip("~"), entity=entity)
    table.note_timing(Timing.SERIES if grouping.resampled else Timing.DATED)
    disturbed_at = None if grouping.order is Order.SORTED else grouping.site
    return Rows(table, grouping.order, disturbed_at, old.within, old.cuts, index_keys=keys)


def grouped_by(data: Data, keys: tuple[str, ...], **facts: Any) -> Data:
    outside = data.grouped.outside if data.grouped else data.rows
    earlier = data.grouped.keys if data.grouped else ()
    result = data.but(within=(*data.rows.within, *keys))
    result.columns = data.columns  # a stored groupby sees columns that are added later
    result.grouped = Grouping((*earlier, *keys), outside, **facts)
    return result
