"""Technical indicators, of whose columns only some look ahead."""

from leaklint.static.flow.amounts import UNBOUNDED, ZERO
from leaklint.static.flow.effects.basics import compute
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.effects.steps import step
from leaklint.static.flow.facts import Hop, Timing
from leaklint.static.flow.reading import name_of
from leaklint.static.flow.values import NONE, Data, Seq, Value


def indicator(call: Call) -> Value:
    """A frame in which the entry's `columns` read ahead; with the trait `series`, that column.

    As a method, it is one of an accessor: `frame.ta.dpo()`. With `append=True` or the trait
    `appends`, the columns are also added to the frame.
    """
    frame = call.data if call.receiver is None else call.data.held_by
    if frame is None:
        return compute(call)
    late = step(call, call.ahead(), UNBOUNDED)
    late = Data(late.rows, late.flat(), series=True)
    arguments = {name: name_of(call.arg(name)) for name in (*call.api.takes, *call.api.defaults)}
    names = [template.format_map(arguments) for template in call.api.columns]
    appends = call.has("appends") or call.flag("append")
    result = frame if appends else Data(late.rows, step(call, ZERO, UNBOUNDED).flat())
    if appends or not call.has("series"):
        result.closed = False  # its honest columns are not listed
        result.columns |= {name: late.own.hop(Hop("stored", call.site, name)) for name in names}
    if call.has("series"):
        return late
    return Seq([result, NONE]) if call.has("in_pair") else result


def computes_columns(call: Call) -> Data:
    """A frame that makes each column from its name when it is read, by the entry's `formulas`."""
    table = call.data.rows.table
    table.note_timing(Timing.SERIES)
    table.formulas = call.api.formulas
    return call.data.on(call.data.rows)
