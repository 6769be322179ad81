"""Steps along the rows: shifts, differences, windows, running totals and fills."""

from leaklint.names import is_entity_name, suggests
from leaklint.static.flow import calls
from leaklint.static.flow.amounts import ONE, UNBOUNDED, ZERO, Amount
from leaklint.static.flow.columns import is_entity
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.effects.summaries import grouped_by
from leaklint.static.flow.facts import (
    CLEAN,
    MAX_TAINTS,
    Cause,
    Column,
    Hop,
    Kind,
    Order,
    Taint,
    Timing,
)
from leaklint.static.flow.reading import amount_of, data_in, literal
from leaklint.static.flow.spreading import combine
from leaklint.static.flow.values import Data, Function, Seq, Value, series

_FEWEST_ROWS_IN_A_PERIOD = Amount(3)  # the months of a quarter


def shift(call: Call) -> Data:
    ahead = call.ahead()
    if "index" in call.data.own.traits and call.api.name == "shift":  # it moves the dates alone
        return call.data.on(call.data.rows)
    return step(call, ahead, ZERO - ahead, moves=True)


def difference(call: Call) -> Data:
    ahead = call.ahead()
    return step(call, ahead, ZERO - ahead)


def running(call: Call) -> Data:
    if call.has("counts"):  # rows, whatever they hold; its zeros are where a group starts
        call.data = Data(call.data.rows, series=True, grouped=call.data.grouped)
        counted = step(call, ZERO, UNBOUNDED)
        return series(counted.rows, counted.own.marked("boundary"))
    return step(call, ZERO, UNBOUNDED)


def fill(call: Call) -> Data:
    ahead = call.ahead()
    return step(call, ahead, ZERO if ahead.positive else UNBOUNDED)


def window(call: Call) -> Value:
    """A rolling window or a filter. With the trait `pending`, its statistic is the next call."""
    if not call.has("pending") and call.receiver is None:
        call.data = combine([call.data, *data_in(Seq(call.values), 1)], call.site)
    if keys := call.names("group_by"):
        call.data = grouped_by(call.data, tuple(keys))
    behind = amount_of(call.arg("window")) or UNBOUNDED
    result = step(call, call.ahead(), behind - ONE)
    result.windowed = call.has("pending")
    if call.api.outputs:
        return Seq([result.on(result.rows) for _ in call.api.outputs])
    return result


def in_window(call: Call) -> Data:
    """Any method of a pending window. It sees only the window's own rows."""
    for value in call.values:
        if isinstance(value, Function):
            calls.call(call.run, value, [call.data.but(local=True)], {}, call.site)
    return combine([call.data, *data_in(Seq(call.values))], call.site)


def step(call: Call, ahead: Amount, behind: Amount, moves: bool = False) -> Data:
    data = call.data
    rows = data.grouped.outside if data.grouped else data.rows
    if data.grouped and data.grouped.resampled:
        rows = rows._replace(order=Order.SORTED, holes=None)
    if data.rows.summary or data.rows.local or _is_last_row(data) or _is_scheduled(data):
        return data.on(rows)
    if _runs_along_something_else(call):
        return data.on(rows)
    rule = call.api.rule
    if data.rows.order in (Order.DESCENDING, Order.REVERSED) and not call.has("by_date"):
        is_turned = data.rows.order is Order.REVERSED or _was_reversed(call)
        if rule == "future-shift" or call.api.does == "fill":
            ahead, rule = behind, "future-shift" if is_turned else "unsorted"
    if not moves and not ahead.positive:
        ahead = ZERO
    cause = _cause(call, rule, ahead)
    cause.behind = behind
    cause.guarded |= moves and _lands_on_a_warm_up(data, ahead)
    result = data.mapped(lambda column: _stepped(call, column, cause, moves), rows)
    result.positions = call.has("positions")
    return result


def _lands_on_a_warm_up(data: Data, ahead: Amount) -> bool:
    """A lead of a grouped change reads, of the next entity, only the rows that are missing."""
    steps = [t.cause for t in data.own.taints if t.cause.has("counts_rows") and t.cause.rows.within]
    is_by_entity = data.rows.order is not Order.SORTED or bool(data.rows.sorted_by)
    is_short = bool(steps) and not (ahead - steps[-1].behind).positive
    return "lagged" in data.own.traits and ahead.positive and is_short and is_by_entity


def _is_last_row(data: Data) -> bool:
    return any(cut.lower == Amount(-1) and not cut.dated for cut in data.rows.cuts)


def _is_scheduled(data: Data) -> bool:
    is_named = any(suggests("scheduled", each.name) for each in (data, data.held_by) if each)
    return data.series and is_named and not data.own.taints


def _runs_along_something_else(call: Call) -> bool:
    """Such as depth, or the levels of one snapshot of an order book."""
    rows = call.data.rows
    if rows.order is Order.BY_VALUE and rows.table.time_column is None:
        return suggests("axis", rows.sorted_by[-1])
    is_no_panel = not rows.sorted_by and not rows.table.entity
    return rows.table.time in rows.within and (is_no_panel or call.api.does == "fill")


def _was_reversed(call: Call) -> bool:
    site = call.data.rows.ordered_at
    return site is not None and not any(word in site.code for word in ("sort", "read_"))


def _cause(call: Call, rule: str, ahead: Amount) -> Cause:
    data, table = call.data, call.data.rows.table
    if call.has("temporal"):
        table.note_timing(Timing.SERIES)
    if data.grouped and not table.entity and not call.has("counts"):
        table.entity = tuple(
            key for key in data.grouped.keys if is_entity(data.held_by or data, key)
        )
    traits = data.own.traits
    is_key = data.series and (is_entity_name(data.name) or data.name in table.entity)
    is_full_window = call.has("full_window") and call.arg("min_periods") in (
        None,
        call.arg("window"),
    )
    entities_alternate = data.rows.order is Order.SORTED and not data.rows.sorted_by
    after_lag = is_full_window and "lagged" in traits and not entities_alternate
    whole = data.flat()
    lags = [t.cause for t in whole.taints if t.reach.negative and t.cause.has("counts_rows")]
    if "lagged" in traits and lags and not data.rows.within and not table.entity:
        table.entity = tuple(key for key in lags[-1].rows.within if key.startswith("{"))
    return call.cause(
        Kind.STEP,
        data.rows,
        rule,
        ahead=ahead,
        subjects=whole.current,
        lagged_subjects=frozenset(name for lag in lags for name in lag.subjects) - whole.current,
        needs=Timing.SERIES if call.has("any_axis") else Timing.UNKNOWN,
        spans_rows=call.has("full_window") and type(literal(call.arg("window"))) is int,
        guarded=is_key or after_lag or "boundary" in traits,
    )


def _stepped(call: Call, column: Column, cause: Cause, moves: bool) -> Column:
    if column is not CLEAN and column.traits & {"calendar", "constant"} and cause.whole_frame:
        return column
    ahead = cause.ahead
    change = ZERO if call.api.does == "fill" else ahead
    change -= ONE if call.has("excludes_current") else ZERO
    lagged = Hop("lagged", call.site)
    looks_back = not ahead.positive and call.api.does != "fill"
    taints = [
        (taint.hop(lagged) if looks_back and taint.leaks else taint)._replace(
            reach=_reach_after(taint, change)
        )
        for taint in column.taints[-MAX_TAINTS:]
    ]
    reach = column.lag + (ahead if call.api.does == "fill" else change)
    taints.append(Taint(cause, reach, latent=cause.rows.order is Order.REVERSED))
    if call.has("excludes_current"):
        return Column(tuple(taints), column.lag - ONE)
    traits = column.traits & {"return", "signal", "position", "price"}
    if not moves:
        traits = frozenset() if looks_back else traits
        if call.has("return") and call.ahead() == Amount(-1):
            traits |= {"return"}
        if (
            call.api.does == "difference"
            and (call.data.grouped or call.data.rows.within)
            and not ahead.positive
        ):
            traits |= {"lagged"}
        is_lead = ahead.positive and cause.rule == "future-shift"
        return Column(tuple(taints), column.lag, frozenset() if is_lead else column.current, traits)
    if ahead.negative and (call.data.grouped or call.data.rows.within):
        traits |= {"lagged"}
    lag = column.lag + ahead
    current = column.current if ahead == ZERO else frozenset()
    return Column(tuple(taints), ZERO if lag.positive else lag, current, traits)


def _reach_after(taint: Taint, change: Amount) -> Amount:
    """A period's statistic on finer rows is cured by a lag that could be a whole period long."""
    if not (taint.cause.per_period and taint.leaks and change.negative):
        return taint.reach + change
    return taint.reach if (change + _FEWEST_ROWS_IN_A_PERIOD).positive else ZERO
