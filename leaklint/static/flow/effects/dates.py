"""Dates, and lengths of time."""

import re
from datetime import date as calendar_date

from leaklint.static.flow.amounts import ZERO, Amount
from leaklint.static.flow.columns import note_dates
from leaklint.static.flow.effects.call import Call
from leaklint.static.flow.facts import CLEAN, Order, Timing, mixed
from leaklint.static.flow.reading import (
    DAYS_IN,
    amount_of,
    day_of,
    literal,
    number,
)
from leaklint.static.flow.values import (
    Const,
    Data,
    Value,
    unknown,
)

_YEAR_LAST = re.compile(r"[^Yy%]*%[dmbB].*%[Yy]")


def to_time(call: Call) -> Value:
    """A column parsed as dates, or a single date."""
    if not call.data.series:
        return date(call)
    call.data.rows.table.note_timing(Timing.DATED)
    if call.receiver is None or call.api.name == "to_period":  # a number has a `floor` too
        note_dates(call.run, call.data)
    if _was_sorted_as_text(call) and (frame := call.data.held_by):
        frame.rows = frame.rows._replace(order=Order.AS_TEXT)
    result = call.data.mapped(lambda column: mixed([column]))
    if call.has("period"):
        is_day_first = _YEAR_LAST.match(str(literal(next(iter(call.rest), None))))
        result.own = CLEAN.marked("period", *(["text"] if is_day_first or call.has("text") else []))
    return result


def _was_sorted_as_text(call: Call) -> bool:
    """Whether the rows were sorted by this column before it was parsed, with its year last."""
    data, spelling = call.data, str(literal(call.arg("format")))
    is_key = data.rows.order is Order.SORTED and data.rows.table.time == data.name
    is_raw = "stored" in data.own.traits and data.rows.table.origin == "file"
    return is_key and is_raw and (call.flag("dayfirst") or bool(_YEAR_LAST.match(spelling)))


def date(call: Call) -> Value:
    first = call.arg("data")
    parts = [literal(value) for value in (first, *call.rest[:2])]
    if len(parts) == 3 and all(type(part) is int for part in parts):
        try:
            return Const(calendar_date(*parts).isoformat())  # type: ignore[arg-type]
        except (ValueError, OverflowError):
            return unknown()
    return first or call.receiver or unknown()


def period(call: Call) -> Data:
    """A length of time, in days."""
    total = ZERO
    for name, value in call.named.items():
        unit = (call.api.traits[0] if call.api.traits else "day") if name == "data" else name
        days = DAYS_IN.get(unit.removesuffix("s"))
        if days and name == "data" and isinstance(literal(value), str):
            found = re.fullmatch(r"(-?\d+) ?(d|days?)", str(literal(value)).lower())
            total += Amount(int(found[1])) if found else Amount.named("period")
        elif days:
            total += (amount_of(value) or day_of(value) or Amount.named("period")).times(days)
    return number(total if total != ZERO else Amount.named("period"))
