"""Keeps the interpreter out of the depths of a large program.

A call is plumbing if it is given no table, and its function calls no method that works on one.
Once an entry point has made many such calls, it follows them only one deep. A deeper one is then
an unknown call, and its function is checked by itself.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache

from leaklint.static.apis import CAN_LEAK, Apis
from leaklint.static.flow.facts import Timing
from leaklint.static.flow.reading import data_in
from leaklint.static.flow.values import Data, Function, Instance, Seq, Value

MAX_PLUMBING_CALLS = 30

_ON_TABLES = (CAN_LEAK | {"read", "sort", "group"}) - {"summarise"}


@dataclass
class Plumbing:
    """What one entry point has spent."""

    calls: int = 0
    is_inside: bool = False

    @property
    def is_spent(self) -> bool:
        return self.is_inside and self.calls >= MAX_PLUMBING_CALLS

    @contextmanager
    def entered(self, is_plumbing: bool) -> Iterator[None]:
        """A call counts once it is over, so that a long chain is followed to its end."""
        was_inside, self.is_inside = self.is_inside, is_plumbing
        yield
        self.is_inside = was_inside
        self.calls += is_plumbing


def is_plumbing(apis: Apis, function: Function, args: list[Value]) -> bool:
    attributes = function.block.attributes
    if not attributes.isdisjoint(_names_on_tables(apis)):
        return False
    if isinstance(receiver := function.receiver, Instance):
        args = [*args, *(receiver.attributes[n] for n in receiver.attributes.keys() & attributes)]
    return not any(map(_is_table, data_in(Seq(args))))


@lru_cache(maxsize=1)
def _names_on_tables(apis: Apis) -> frozenset[str]:
    entries = apis.by_name | apis.methods
    return frozenset(name for name, api in entries.items() if api.does in _ON_TABLES)


def _is_table(data: Data) -> bool:
    table = data.rows.table
    if table.origin == "file" or table.timing is Timing.SERIES:
        return True
    return any(taint.leaks for _, column in data.parts() for taint in column.taints)
