"""Keeps the interpreter out of the depths of a large program.

A call is plumbing if it is given no table and leads to no code that works on one; or if it repeats
an earlier call on like arguments. Each entry point may run only so much code of either kind. A call
past that is an unknown call, whose function has been run already or can begin no finding.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from leaklint.static.flow.facts import Timing
from leaklint.static.flow.reading import data_in
from leaklint.static.flow.values import Const, Data, Function, Instance, Ref, Seq, Tool, Value
from leaklint.static.relevance import Relevance

# In lines of code.
SHORT = 12
MAX_PLUMBING = 120
MAX_CARRYING = 600
MAX_REPEATED = 2000


@dataclass
class Plumbing:
    """The lines that one entry point has spent."""

    plumbing: int = 0
    other: int = 0
    carrying: int = 0
    repeated: int = 0
    seen: set[Hashable] = field(default_factory=set)

    def admits(self, function: Function, relevance: Relevance, args: list[Value]) -> bool:
        block, lines = function.block, function.lines
        if isinstance(owner := function.receiver, Instance):
            used = owner.attributes.keys() & block.attributes
            args = [*args, *(owner.attributes[name] for name in sorted(used))]
        is_short = lines <= SHORT
        if relevance.own_cue(block) or (is_short and relevance.cue(block)):
            return self._is_no_repeat(function, args)
        if (is_short or '["' in block.bare or relevance.cue(block)) and any(map(_matters, args)):
            self.carrying += lines
            return self.carrying - lines < MAX_CARRYING
        if is_short or function.name == "__init__" or relevance.cue(block):
            self.plumbing += lines
            return self.plumbing - lines < MAX_PLUMBING
        self.other += lines  # it may still work out a constant, such as the sign of a shift
        return self.other - lines < MAX_PLUMBING

    def _is_no_repeat(self, function: Function, args: list[Value]) -> bool:
        call = (function.node or function.block, *map(_likeness, args))
        if call in self.seen:
            self.repeated += function.lines
            return self.repeated < MAX_REPEATED
        self.seen.add(call)
        return True


def _matters(value: Value) -> bool:
    if isinstance(value, Instance):
        return False
    return isinstance(value, Function | Tool) or any(map(_is_table, data_in(value, 2)))


def _is_table(data: Data) -> bool:
    table = data.rows.table
    return table.origin == "file" or table.timing is Timing.SERIES or bool(_leaks(data))


def _leaks(data: Data) -> frozenset[Hashable]:
    return frozenset(
        (taint.cause.site.node, taint.reach)
        for _, column in data.parts()
        for taint in column.taints
        if taint.leaks and taint.cause.rows.table.timing >= taint.cause.needs
    )


def _likeness(value: Value, depth: int = 1) -> Hashable:
    """What a finding could turn on. Two values that share it are alike."""
    if isinstance(value, Data) and _is_table(value):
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
