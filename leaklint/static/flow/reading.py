"""Reads a value as a name, a number, a date, a truth or plain data."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import count

from leaklint.static.flow.amounts import Amount
from leaklint.static.flow.facts import CLEAN, Column, Kind, Order, Rows, Table, Timing, mixed
from leaklint.static.flow.values import Const, Data, Instance, Mapping, Ref, Seq, Value, unknown

DAYS_IN = {"year": 365.25, "quarter": 91.3, "month": 30.44, "week": 7, "day": 1, "hour": 1 / 24}
CONSTANT = CLEAN.marked("constant")

_DATE = re.compile(r"((?:19|20)\d\d)(?:[-/.]?(\d\d?)(?:[-/.]?(\d\d?))?)?(?:[ T].*)?")
_serial = count()


def name_of(value: Value | None) -> str:
    """A column's name. One held in an unknown variable goes by that variable: `{target_col}`."""
    if isinstance(value, Const):
        return "" if value.value is None else str(value.value)
    if isinstance(value, Data):
        return value.name if value.series else f"{{{value.name}}}"
    return f"{{{value.dotted.rpartition('.')[2]}}}" if isinstance(value, Ref) else "{}"


def names_of(value: Value | None) -> list[str]:
    return [name for item in items_of(value) if (name := name_of(item))]


def items_of(value: Value | None, depth: int = 3) -> Iterator[Value]:
    """The value, or the items of a list, with inner lists flattened."""
    if isinstance(value, Seq):
        for item in value.items if depth else ():
            yield from items_of(item, depth - 1)
    elif value is not None:
        yield value


def literal(value: Value | None) -> object:
    return value.value if isinstance(value, Const) else None


def is_given(value: Value | None) -> bool:
    return value is not None and not (isinstance(value, Const) and value.value is None)


def truth(value: Value) -> bool | None:
    if isinstance(value, Const):
        return bool(value.value) if value.certain else None
    # Code that is not followed may have filled an empty one.
    if isinstance(value, Seq) and not value.open:
        return any(getattr(item, "certain", True) for item in value.items) or None
    return bool(value.items) or None if isinstance(value, Mapping) and not value.open else None


def amount_of(value: Value | None) -> Amount | None:
    if isinstance(value, Const):
        number = value.value
        return Amount(number) if isinstance(number, int | float) and abs(number) < 1e15 else None
    if isinstance(value, Ref):
        return Amount.named(value.dotted.rpartition(".")[2])
    if not isinstance(value, Data) or value.columns:
        return None
    if value.amount is None:
        value.amount = Amount.named(value.name or f"?{next(_serial)}")
    return value.amount


def number(amount: Amount | None) -> Data:
    return Data(Rows(Table(), Order.UNCLAIMED, summary=True), CONSTANT, amount=amount)


def day_of(value: Value | None, last: bool = False) -> Amount | None:
    """A date as a count of days; of a month or year, its first day or its `last`."""
    if not isinstance(value, Const):
        return amount_of(value)
    found = _DATE.fullmatch(str(value.value))
    if not found:
        return None
    year, month, day = found.groups()
    try:
        first = date(int(year), int(month or 1), int(day or 1)).toordinal()
    except ValueError:
        return None
    return Amount(first + (0 if day or not last else 30 if month else 364))


def as_data(value: Value | None, depth: int = 3) -> Data:
    """Any value as data, with the facts of all that it holds."""
    if isinstance(value, Data):
        return value
    if isinstance(value, Const):
        return number(amount_of(value))
    held = list(value.items.values()) if isinstance(value, Mapping) else items_of(value)
    if not depth or not isinstance(value, Seq | Mapping):
        return unknown()
    parts = [as_data(item, depth - 1) for item in held if not isinstance(item, Const)]
    if len(parts) == 1:
        return parts[0].on(parts[0].rows)
    return (
        Data(main_of(parts).rows, mixed(part.flat() for part in parts)) if parts else number(None)
    )


def data_in(value: Value | None, depth: int = 3) -> Iterator[Data]:
    """Each piece of data in a value, however it is wrapped."""
    if isinstance(value, Data):
        yield value
    elif depth and isinstance(value, Seq | Mapping | Instance):
        held = value.attributes if isinstance(value, Instance) else value.items
        for item in held.values() if isinstance(held, dict) else held:
            yield from data_in(item, depth - 1)


def main_of(parts: list[Data]) -> Data:
    """The operand that is most surely rows of data. The others may be mere numbers."""
    return parts[0] if len(parts) == 1 else max(parts, key=_rowness)


def _rowness(data: Data) -> tuple[bool, ...]:
    rows = data.rows
    return (
        data.own is not CONSTANT,
        not rows.summary,
        rows.table.own_timing is Timing.SERIES,
        rows.table.origin != "unknown",
        bool(data.columns or rows.table.mentioned or rows.cuts),
    )


def horizon_of(column: Column) -> Amount | None:
    """How far ahead a label looks, if that is known."""
    longest = None
    if any(taint.leaks and taint.cause.kind is Kind.PEEK for taint in column.taints):
        return None  # its reach is counted from the start of a sequence
    for taint in column.taints:
        known = taint.leaks and taint.reach.bounded and not taint.possible
        if known and (longest is None or (taint.reach - longest).positive):
            longest = taint.reach
    return longest
