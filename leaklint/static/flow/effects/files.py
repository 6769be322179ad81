"""Reading and saving tables."""

import re

from leaklint.names import is_entity_name, suggests
from leaklint.static.flow.columns import is_time, list_columns, mention
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.facts import Column, Order, Rows, Table, Timing
from leaklint.static.flow.ledger import Sink
from leaklint.static.flow.reading import (
    literal,
    name_of,
)
from leaklint.static.flow.values import (
    NONE,
    OTHERS,
    Data,
    Seq,
    Value,
)

_UNNAMED = Column(current=frozenset({OTHERS}))
_ORDER_BY = re.compile(r"order\s+by\s+([^;()]*)[;\s]*$", re.IGNORECASE)


def read(call: Call) -> Data:
    table = Table("file", call.site)
    index = call.names("index_col")
    for name in [*index, *call.names("parse_dates", "usecols", "names", "columns")]:
        mention(call.run, table, name)
    call.run.ledger.dates[call.run.context.entry].update(
        name for name in call.names("parse_dates") if isinstance(call.arg("parse_dates"), Seq)
    )
    if call.flag("parse_dates") or isinstance(call.arg("parse_dates"), Seq):
        table.note_timing(Timing.SERIES if index else Timing.DATED)
    if call.has("sorted") or any(is_time(call.run, name) for name in index):
        table.note_timing(Timing.SERIES)
    rows = Rows(table, _order_of_source(call), call.site, index_keys=tuple(index))
    *outer, last = [term[0] for term in _order_by(call)] or [""]
    if outer and is_time(call.run, last) and all(map(is_entity_name, outer)):
        table.time, table.entity, table.own_timing = last, tuple(outer), Timing.SERIES
        rows = rows._replace(sorted_by=table.entity)
    frame = Data(rows, _UNNAMED)
    list_columns(
        call.run, frame, call.names("usecols") or call.names("names", "columns"), call.site
    )
    return frame


def _order_of_source(call: Call) -> Order:
    query = literal(call.arg("data"))
    if call.has("query") and not isinstance(query, str):
        return Order.UNCLAIMED
    if not (terms := _order_by(call)):
        return Order.SORTED if call.has("sorted") else Order.UNKNOWN
    is_descending = any(is_time(call.run, key) and way.lower() == "desc" for key, way in terms)
    return Order.DESCENDING if is_descending else Order.SORTED


def _order_by(call: Call) -> list[tuple[str, str]]:
    """Each column that a query orders by, and the word after it."""
    found = _ORDER_BY.search(str(literal(call.arg("data"))))
    terms = ([*term.split(), "", ""] for term in (found[1].split(",") if found else ()))
    return [(key.rpartition(".")[2], way) for key, way, *_ in terms]


def save(call: Call) -> Value:
    data, path = call.data, name_of(next(iter(call.values), None))
    names = [re.split(r"[/\\]", path)[-1], data.name, *data.columns]
    is_report = data.rows.summary or any(suggests("results", name) for name in names)
    sink = Sink.SCORE if is_report else Sink.SAVED
    call.run.arrive(
        Sink.LABEL if call.run.context.purpose == "label" else sink, call.data, call.site
    )
    return NONE
