"""Where names live: a function's locals, a class's members and a module's globals."""

from dataclasses import dataclass, field
from typing import Any

from leaklint.static.blocks import Block
from leaklint.static.flow.values import Function, Value
from leaklint.static.parsing import Site
from leaklint.static.project import File


@dataclass(eq=False)
class Scope:
    """`waiting` are blocks of a module or class that run only when a name in them is needed."""

    file: File
    block: Block | None = None
    parent: "Scope | None" = None
    function: Function | None = None
    names: dict[str, Value] = field(default_factory=dict)
    bound_at: dict[str, Site] = field(default_factory=dict)
    waiting: list[Block] = field(default_factory=list)
    starred: list[str] = field(default_factory=list)
    shared: set[str] = field(default_factory=set)  # declared global or nonlocal
    results: list[tuple[Value, Site]] = field(default_factory=list)
    yields: bool = False
    overwritten: dict[str, Value | None] | None = None  # by the branch that is running

    def site(self, node: Any) -> Site:
        assert self.block
        return Site(self.block, node)

    def inner(self) -> "Scope":
        return Scope(self.file, self.block, self, self.function)

    def set(self, name: str, value: Value) -> None:
        if name in self.shared and self.parent:
            owner = self.parent
            while name not in owner.names and owner.parent:
                owner = owner.parent
            owner.set(name, value)
            return
        if self.overwritten is not None:
            self.overwritten.setdefault(name, self.names.get(name))
        self.names[name] = value
