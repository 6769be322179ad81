"""Making and showing data, and computing with it row by row."""

from leaklint.static.flow import calls
from leaklint.static.flow.columns import mention, store_column
from leaklint.static.flow.cutting import cut_rows
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.facts import CLEAN, Column, Order, Rows, Table, Test
from leaklint.static.flow.ledger import Choice, Sink
from leaklint.static.flow.operators import binary
from leaklint.static.flow.reading import (
    as_data,
    data_in,
    literal,
)
from leaklint.static.flow.spreading import combine, spread_over
from leaklint.static.flow.trading import trade
from leaklint.static.flow.values import (
    NONE,
    Const,
    Data,
    Mapping,
    Seq,
    Value,
    series,
    unknown,
)

# Stands for the scores of a model on the test rows, at each threshold.
CURVE = "{curve}"


def same(call: Call) -> Value:
    """The same values, in another type or container."""
    if call.receiver is None and isinstance(call.arg("data"), Const):
        return call.named["data"]
    result = call.data.on(call.data.rows)
    result.amount, result.grouped = call.data.amount, call.data.grouped
    return result


def itself(call: Call) -> Value:
    return call.receiver or call.data


def compute(call: Call) -> Data:
    """Each row from the same row of the arguments."""
    result = combine([call.data, *call.values], call.site)
    for value in call.values if call.has("fills") else ():
        for taint in as_data(value).flat().taints:
            taint.cause.fills_gaps |= taint.latent
    kept = call.data.own.traits & {"return", "signal", "position", "code", "lagged", "boundary"}
    kept |= call.data.own.traits & {"metric"}
    if traits := kept | set(call.api.traits) - {"fills"}:
        result.own = result.own.marked(*traits)
    return result


def plain(call: Call) -> Value:
    """Nothing of the data's values."""
    result = unknown()
    result.own = CLEAN.marked(*call.api.traits) if call.api.traits else CLEAN
    return result


def missing(call: Call) -> Data:
    """Whether a value is there. That a label is there tells only that its window has closed."""
    call.run.arrive(Sink.SCORE, call.data, call.site)
    test = Test(call.data.name, "notna" if call.has("present") else "isna")
    return series(call.data.rows, Column(traits=frozenset({"mask", "code"}), tests=(test,)))


def choose(call: Call) -> Data:
    """`where` and its kin. A condition that marks entity boundaries guards the steps before it."""
    values = [calls.applied_to(call.run, value, call.data, call.site) for value in call.values]
    if call.receiver is None and not values:
        return call.data  # `np.where(mask)` gives the mask's positions
    parts = [as_data(value) for value in (call.data, *values)]
    is_flat_otherwise = bool(values) and literal(values[-1]) == 0
    may_trade = is_flat_otherwise and (call.receiver is None or _is_held_by(parts[0], parts[1]))
    if may_trade and (profit := trade(call.run, parts[0], parts[1], call.site)):
        return profit
    result = combine(parts, call.site)
    if any("boundary" in part.own.traits for part in parts):
        for taint in result.flat().taints:
            taint.cause.guarded = True
        result.own = result.own.marked("boundary") if call.has("pending") else result.own
    elif call.receiver is None:
        result.own, result.name = result.own.marked("signal"), ""
    return result


def _is_held_by(change: Data, mask: Data) -> bool:
    """A mask that is made from the changes themselves only cleans them, or splits them by sign."""
    taints = change.flat().taints
    is_own = bool(change.held_by) and change.name in mask.own.current
    is_own |= not {t.cause for t in taints}.isdisjoint(t.cause for t in mask.own.taints)
    return not is_own and not any(taint.leaks for taint in taints)


def operate(call: Call) -> Value:
    """An operator spelled as a method. The entry's one trait is its symbol."""
    other = call.arg("other") or NONE
    return binary(call.run, call.api.traits[0], call.data, other, call.site)


def between(call: Call) -> Value:
    lower = binary(call.run, ">=", call.data, call.arg("left") or NONE, call.site)
    upper = binary(call.run, "<=", call.data, call.arg("right") or NONE, call.site)
    return binary(call.run, "&", lower, upper, call.site)


def show(call: Call) -> Value:
    for data in (call.data, *data_in(Seq(call.values))):
        call.run.arrive(Sink.SCORE, data, call.site)
    if call.has("metric") and call.data.rows.role == "test":
        return Data(call.data.rows._replace(summary=True), CLEAN.marked("metric"))
    if call.has("curve") and call.data.rows.role == "test":
        points = Column(current=frozenset({CURVE}))
        return Seq([series(call.data.rows._replace(summary=True), points) for _ in range(3)])
    return unknown()


def best(call: Call) -> Value:
    """The position of the greatest or least value."""
    data, run = call.data, call.run
    if CURVE in data.own.current:
        run.ledger.thresholds.append(Choice(call.site, run.context, data.rows, 0))
    return compute(call)


def build(call: Call) -> Data:
    """A frame or series from values, perhaps on the rows of an index."""
    content, index = call.arg("data"), call.arg("index")
    rows = index.rows if isinstance(index, Data) and index.series else None
    if isinstance(content, Seq) and content.items and isinstance(content.items[0], Mapping):
        content = content.items[0]  # records
    if call.has("series") and not isinstance(content, Data | Seq):
        return Data(rows or Rows(Table(), Order.UNCLAIMED), series=True)
    if content is None or isinstance(content, Mapping):
        frame = Data(rows or Rows(Table(), Order.UNCLAIMED), closed=True)
        for name, value in content.items.items() if content else ():
            store_column(call.run, frame, str(name), value, call.site)
        frame.rows = frame.rows._replace(local=False)
        return frame
    data = call.data
    if data.rows.summary and rows is None and not data.own.taints:
        return unknown()
    built = data.on(data.rows._replace(local=False))
    if rows and data.rows.summary:
        built = data.mapped(lambda column: spread_over(column, rows, call.site), rows)
    if rows:
        built.rows.table.sources.append(rows.table)
    for name in call.names("columns"):
        mention(call.run, built.rows.table, name)
    return built


def blank(call: Call) -> Data:
    """An array to be filled in, perhaps shaped like another."""
    is_like = call.has("like") and not call.data.rows.summary
    return Data(call.data.rows if is_like else Rows(Table(), Order.UNCLAIMED), series=True)


def random(call: Call) -> Value:
    """Random numbers. As positions or as a mask, they choose rows by chance."""
    if call.has("sample") and isinstance(among := call.named.get("data"), Seq):
        return Seq(list(among.items), open=True)
    drawn = Data(Rows(Table(), Order.SHUFFLED, call.site), series=True, positions=True)
    return cut_rows(call.run, drawn, call.site) if call.has("sample") else drawn
