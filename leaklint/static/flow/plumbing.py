"""Keeps the interpreter out of the depths of a large program.

A call is plumbing if it is given no table and its function calls no method that works on one; or
if it repeats an earlier call on like arguments, as very many have done. Once an entry point has
made many such calls, it follows them only one deep. A deeper one is then an unknown call, whose
function has been run already or is checked by itself.
"""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache

from leaklint.static.apis import CAN_LEAK, Apis
from leaklint.static.flow.facts import Timing
from leaklint.static.flow.reading import data_in
from leaklint.static.flow.values import Const, Data, Function, Instance, Ref, Seq, Value

MAX_PLUMBING_CALLS = 30
MAX_REPEATS = 150

_ON_TABLES = (CAN_LEAK | {"read", "sort", "group"}) - {"summarise"}


@dataclass
class Plumbing:
    """What one entry point has spent."""

    calls: int = 0
    repeats: int = 0
    is_inside: bool = False
    seen: set[Hashable] = field(default_factory=set)

    @property
    def is_spent(self) -> bool:
        return self.is_inside and self.calls >= MAX_PLUMBING_CALLS

    def includes(self, apis: Apis, function: Function, args: list[Value]) -> bool:
        attributes = function.block.attributes
        if isinstance(owner := function.receiver, Instance):
            args = [
                *args,
                *(value for name, value in owner.attributes.items() if name in attributes),
            ]
        if attributes.isdisjoint(_names_on_tables(apis)) and not _holds_table(Seq(args)):
            return True
        call = (function.node or function.block, *map(_likeness, args))
        if call not in self.seen:
            self.seen.add(call)
            return False
        self.repeats += 1
        return self.repeats > MAX_REPEATS

    @contextmanager
    def entered(self, is_plumbing: bool) -> Iterator[None]:
        """A call counts once it is over, so that a long chain is followed to its end."""
        was_inside, self.is_inside = self.is_inside, is_plumbing
        yield
        self.is_inside = was_inside
        self.calls += is_plumbing


@lru_cache(maxsize=1)
def _names_on_tables(apis: Apis) -> frozenset[str]:
    entries = apis.by_name | apis.methods
    return frozenset(name for name, api in entries.items() if api.does in _ON_TABLES)


def _holds_table(value: Value) -> bool:
    return any(
        data.rows.table.origin == "file" or data.rows.table.timing is Timing.SERIES or _leaks(data)
        for data in data_in(value)
    )


def _leaks(data: Data) -> frozenset[Hashable]:
    return frozenset(
        (taint.cause.site.node, taint.reach)
        for _, column in data.parts()
        for taint in column.taints
        if taint.leaks and taint.cause.rows.table.timing >= taint.cause.needs
    )


def _likeness(value: Value, depth: int = 1) -> Hashable:
    """What a finding could turn on. Two values that share it are alike."""
    if isinstance(value, Data) and _holds_table(value):
        rows = value.rows
        read_at = rows.table.site if rows.table.origin == "file" else None
        return read_at, rows.order, rows.within, rows.role, rows.holes, _leaks(value)
    if isinstance(value, Data):
        return bool(value.amount and value.amount.negative)
    if isinstance(value, Seq) and depth:
        return frozenset(_likeness(item, depth - 1) for item in value.items)
    if isinstance(value, Function):
        return value.node or value.block
    return repr(value) if isinstance(value, Const | Ref) else type(value).__name__
