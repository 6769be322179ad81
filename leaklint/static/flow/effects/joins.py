"""Putting tables together, and changing their shape."""

from dataclasses import replace
from itertools import takewhile

from leaklint.names import suggests
from leaklint.static.flow.amounts import ONE, UNBOUNDED, ZERO
from leaklint.static.flow.columns import (
    JOINED,
    is_entity,
    is_time,
    may_be_time,
    mention,
    read_column,
    store_column,
)
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.effects.steps import step
from leaklint.static.flow.effects.summaries import grouped_by, summarise
from leaklint.static.flow.facts import (
    CLEAN,
    Column,
    Kind,
    Order,
    Rows,
    Table,
    Timing,
    mixed,
)
from leaklint.static.flow.reading import CONSTANT, as_data, items_of, literal, main_of
from leaklint.static.flow.spreading import spread_over
from leaklint.static.flow.values import NONE, Data, Mapping, Seq, Value, series, unknown


def merge(call: Call) -> Data:
    left, right = call.data, as_data(call.arg("right"))
    keys = call.names("on", "left_on", "right_on", "by")
    for key in keys:
        mention(call.run, left.rows.table, key)
    times = [key for key in keys if is_time(call.run, key)]
    if "moved" in _traits_of(right, times):
        right = _moved_by_join(call, right, times)
    elif keys and all(is_entity(left, key) for key in keys) and _is_last_date_of(right, left.rows):
        facts = {"ahead": UNBOUNDED, "keys": tuple(keys), "needs": Timing.DATED}
        right = right.tainted(call.cause(Kind.JOIN, left.rows, "snapshot-join", **facts))
    if left.rows.summary and not right.rows.summary:
        left, right = right, left
    if right.rows.table.timing and not right.rows.summary and times:
        left.rows.table.note_timing(right.rows.table.timing)
    if literal(call.arg("how")) == "anti":
        return left.but(holes=call.site) if times else left.on(left.rows)
    return _beside(call, left, [right], keys)


def _traits_of(frame: Data, names: list[str]) -> set[str]:
    return {trait for name in names for trait in frame.columns.get(name, CLEAN).traits}


def _moved_by_join(call: Call, right: Data, times: list[str]) -> Data:
    """A join on a time that the code has changed is a shift by hand, of a length unknown."""
    left = call.data
    moved = right.mapped(lambda column: Column(tuple(t for t in column.taints if t.leaks)))
    is_lead = "backdated" in _traits_of(right, times) and "moved" not in _traits_of(left, times)
    if not is_lead or right.rows.table is not left.rows.table or right.rows.summary:
        return moved
    led = moved.tainted(call.cause(Kind.JOIN, left.rows, "future-shift", ahead=UNBOUNDED))
    for name, column in right.columns.items():
        if any(suggests("scheduled", each) for each in (name, *column.current)):
            led.columns[name] = moved.columns[name]
    return led


def _is_last_date_of(part: Data, rows: Rows) -> bool:
    """Whether `part` is the last date of a table, and `rows` are a whole history."""
    is_history = not (rows.summary or rows.within)
    is_elsewhere = rows.table is not part.rows.table and all(
        cut.timeless or (cut.dated and cut.upper) for cut in rows.cuts
    )
    latest = (cut for cut in part.rows.cuts if cut.latest)
    return is_history and any(is_elsewhere or cut.of.covers(rows) for cut in latest)


def _beside(call: Call, left: Data, others: list[Data], keys: list[str]) -> Data:
    result = left.on(left.rows)
    if left.series:
        result = Data(left.rows, columns={left.name or "{}": left.own}, closed=True)
    for other in others:
        for name, column in other.parts():
            if name in keys or (not name and not column.taints):
                continue
            name = name or f"{JOINED} {len(result.columns)}}}"
            if name in result.columns or (name in left.rows.table.mentioned and other.rows.summary):
                name = f"{JOINED} {name}}}"  # it gets a suffix, or a new name straight after
            result.columns[name] = spread_over(column, left.rows, call.site)
        if not other.closed and not other.series and result.closed:
            result.closed, result.own = False, CLEAN
    return result


def update(call: Call) -> Value:
    """Another table's values, written over those of the same columns."""
    frame, other = call.data, as_data(call.arg("other"))
    for name, column in other.parts():
        if column.taints:
            store_column(call.run, frame, name or "{}", series(other.rows, column), call.site)
    return NONE


def join_as_of(call: Call) -> Data:
    """Each row takes a record near it in time, which lies `ahead` if the entry says so."""
    left, right = call.data, as_data(call.arg("right"))
    on = call.names("on", "left_on", "right_on")
    is_in_time = left.rows.table.timing or any(may_be_time(call.run, key) for key in on)
    if any(map(_is_quantity, on)) and not is_in_time:
        return _beside(call, left, [right], on)
    left.rows.table.note_timing(Timing.SERIES)
    right = right.mapped(_with_open_periods)
    if literal(call.arg("allow_exact_matches")) is False and not call.ahead().positive:
        right = right.mapped(_strictly_earlier)
    if call.ahead().positive:
        right = right.tainted(call.cause(Kind.JOIN, left.rows, ahead=call.ahead()))
    keys = call.names("on", "left_on", "right_on", "by")
    return _beside(call, left, [right], keys).but(order=Order.SORTED)


def _with_open_periods(column: Column) -> Column:
    """A period that is dated by its start is found by the rows within it."""
    return column.with_taints(
        t._replace(latent=False) if t.cause.per_period and t.cause.kind is Kind.JOIN else t
        for t in column.taints
    )


def _strictly_earlier(column: Column) -> Column:
    taints = (t._replace(reach=t.reach - ONE) if t.reach == ZERO else t for t in column.taints)
    return Column(tuple(taints), column.lag - ONE)


def _is_quantity(key: str) -> bool:
    return any(suggests(kind, key) for kind in ("measure", "axis", "price", "lending"))


def align(call: Call) -> Data:
    """`reindex`: the values move onto another index, filled from `ahead` if the entry says so."""
    data, index = call.data, call.arg("index")
    if index is None or call.across_columns:
        return data.mapped(Column.doubted) if call.named else data
    keys = index.own.current if isinstance(index, Data) and index.series else ()
    is_literal = data.rows.table.origin == "unknown" and data.series and not data.own.current
    is_by_amount = keys and is_literal and not any(may_be_time(call.run, key) for key in keys)
    if call.ahead().positive and not is_by_amount:
        data = data.tainted(call.cause(Kind.STEP, data.rows, ahead=call.ahead(), guarded=True))
    is_column = isinstance(index, Data) and index.series and not index.rows.summary
    if isinstance(index, Data) and is_column and index.rows.table.origin != "unknown":
        return data.mapped(lambda column: spread_over(column, index.rows, call.site), index.rows)
    return data.but(holes=None, order=Order.UNCLAIMED)


def concat(call: Call) -> Data:
    given = call.arg("data") if call.receiver is None else Seq([call.data, *call.values[:1]])
    pieces = given.items.values() if isinstance(given, Mapping) else items_of(given)
    parts = [part for part in map(as_data, pieces) if part.own is not CONSTANT]
    parts = [part for part in parts if part.columns or not part.closed]
    if not parts:
        return unknown()
    if call.across_columns or call.has("beside") or literal(call.arg("how")) == "horizontal":
        main = main_of(parts)
        return _beside(call, main, [part for part in parts if part is not main], [])
    many = len(parts) > 1 or (isinstance(given, Seq | Mapping) and given.open)
    result = Data(_stacked_rows(call, parts, many), closed=all(part.closed for part in parts))
    result.own = mixed(part.own for part in parts)
    result.series, result.name = parts[0].series, parts[0].name
    for name in {name: None for part in parts for name in part.columns}:
        result.columns[name] = mixed(part.columns.get(name, CLEAN) for part in parts)
    return result


def stitch(call: Call) -> Data:
    """Arrays end to end. `x[k:]` with some padding after it is a shift by hand."""
    pieces = [*items_of(call.arg("data")), *call.rest]
    first, *others = map(as_data, pieces or [unknown()])
    cut = first.rows.cuts[-1] if first.rows.cuts else None
    is_padded = all(
        other.rows.summary or (other.rows.table.origin == "unknown" and not other.own.taints)
        for other in others
    )
    if cut and cut.lower and cut.upper is None and not cut.dated and others and is_padded:
        whole = replace(call, data=first.on(cut.of))
        return step(whole, cut.lower, ZERO, moves=True) if cut.lower.positive else whole.data
    if call.rest:
        call.named["data"] = Seq([first, *others])
    return concat(call)


def _stacked_rows(call: Call, parts: list[Data], many: bool) -> Rows:
    all_rows = [part.rows for part in parts]
    first = main_of(parts).rows
    entity = tuple(key for key in first.within if is_entity(main_of(parts), key))
    is_one_table = len({rows.table for rows in all_rows}) == 1 and first.table.tag not in entity
    is_test_first = [rows.role for rows in all_rows[:2]] == ["test", "train"]
    if is_one_table and is_test_first:
        return Rows(first.table, Order.STACKED, call.site, index_keys=first.index_keys)
    if is_one_table and _leave_out_the_test_rows(call, all_rows):
        return next(rows for rows in all_rows if rows.role == "train")
    if is_one_table and (first.cuts or first.within or not many):
        shared = zip(*(rows.cuts for rows in all_rows), strict=False)
        cuts = [same[0] for same in takewhile(lambda each: len(set(each)) == 1, shared)]
        cuts = cuts[:-1] if len(parts) == 1 and many else cuts
        if first.table.timing is Timing.SERIES:
            first.table.entity = first.table.entity or entity
        return first._replace(within=(), cuts=tuple(cuts), local=False, summary=first.summary)
    sources = list({rows.table: None for rows in all_rows})
    table = Table("made", call.site, sources, time=first.table.time)
    table.entity = entity or first.table.entity
    table.mentioned = dict(first.table.mentioned)
    table.first_time_name = first.table.first_time_name
    is_mere_stack = call.has("stacks") and many and not entity and all(map(_is_any_period, parts))
    order = Order.STACKED if is_mere_stack or is_test_first else Order.UNCLAIMED
    return Rows(table, order, call.site, index_keys=first.index_keys, summary=first.summary)


def _leave_out_the_test_rows(call: Call, parts: list[Rows]) -> bool:
    """Training and validation rows together are the training rows of a final fit."""
    tests = (cut for cut, _ in call.run.ledger.cuts if cut.role == "test")
    is_both = {rows.role for rows in parts} == {"train", "valid"}
    return is_both and any(cut.of.table is parts[0].table for cut in tests)


def _is_any_period(part: Data) -> bool:
    """Whether nothing says where in time a piece belongs, as `test` or `new_rows` would."""
    rows = part.rows
    is_raw = rows.table.origin in ("file", "parameter") and not (rows.cuts or rows.within)
    return is_raw and not rows.summary and not suggests("recent", part.name)


def pivot(call: Call) -> Data:
    """From long to wide: each entity gets a column, and the rows are one series."""
    data = call.data
    keys = call.names("index") or list(data.rows.index_keys[:-1] or data.rows.index_keys)
    values = call.names("values")
    if call.has("summarises") and keys and not any(is_time(call.run, key) for key in keys):
        data = read_column(call.run, data, values[0], call.site) if len(values) == 1 else data
        per_key = summarise(replace(call, data=grouped_by(data, tuple(keys)), named={}, rest=[]))
        return Data(per_key.rows, per_key.flat())
    own = read_column(call.run, data, values[0], call.site).own if len(values) == 1 else data.flat()
    table = Table("made", sources=[data.rows.table])
    for key in keys:
        mention(call.run, table, key)
    is_dated = not keys or any(is_time(call.run, key) for key in [*keys, *data.rows.index_keys])
    table.across = tuple(key for key in call.names("columns") if is_entity(call.data, key))
    rows = Rows(
        table, Order.UNCLAIMED, cuts=data.rows.cuts, summary=data.rows.summary or not is_dated
    )
    return Data(rows, own)


def melt(call: Call) -> Value:
    data = call.data
    table = Table("made", sources=[data.rows.table])
    kept = call.names("id_vars", "index")
    if any(is_time(call.run, key) for key in kept):  # the columns were the entities
        table.entity = tuple(call.names("var_name", "variable_name")) or ("variable",)
    elif call.api.name == "stack":
        table.entity = data.rows.table.across
    rows = Rows(table, Order.UNCLAIMED, cuts=data.rows.cuts, summary=data.rows.summary)
    return Data(rows, data.flat(), series=call.api.name == "stack")
