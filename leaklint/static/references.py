"""Which blocks of the project a block's names could mean, by its text alone."""

import builtins
import keyword
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from leaklint.static.blocks import Block, Import
from leaklint.static.project import File, Project, submodule

_NOT_VARIABLES = frozenset({*vars(builtins), *keyword.kwlist, "self"})
_MOST_STEPS = 6  # from a package to a module in it


@dataclass(eq=False)
class Meanings:
    """What some names stand for. `looked_up` are the module names that were needed to tell."""

    blocks: list[Block] = field(default_factory=list)
    modules: list[tuple[File, str]] = field(default_factory=list)  # each with its importer
    outside: dict[str, str] = field(default_factory=dict)  # names from elsewhere, and in full
    looked_up: set[str] = field(default_factory=set)

    def add(self, other: "Meanings") -> None:
        self.blocks += other.blocks
        self.modules += other.modules
        self.outside |= other.outside
        self.looked_up |= other.looked_up


class References:
    def __init__(self, project: Project, unimported: dict[str, str]) -> None:
        """`unimported` says what some names mean in a file that does not bind them."""
        self._unimported = unimported
        self._project = project
        self._bindings = cache(_bindings)
        self._meanings = cache(self._look_up)
        self._member = cache(self._look_up_member)
        self._members = cache(self._members_with_inherited)
        self._within_reach = cache(self._members_within_reach)

    def of(self, block: Block) -> Meanings:
        """A class stands for all of its members. `self.step` stands only for those named `step`."""
        found = self._named_in(block)
        named, found.blocks = found.blocks, []
        for each in named:
            found.add(self._members(each) if each.kind == "class" else Meanings([each]))
        if block.owner:
            members, looked_up = self._within_reach(block.owner)
            found.looked_up |= looked_up
            for name in members.keys() & block.attributes:
                found.blocks += members[name]
        return found

    def _named_in(self, block: Block) -> Meanings:
        file, found = self._project.file_of(block), Meanings()
        bindings = self._bindings(file)
        for name in block.words if "*" in bindings else bindings.keys() & block.words:
            found.add(self._meanings(file, name))
        for name in self._unimported.keys() & block.words:
            if all(isinstance(b, Block) and b.kind == "code" for b in bindings.get(name, ())):
                found.outside[name] = self._unimported[name]
        modules, seen = found.modules, set[tuple[File, str]]()
        for _ in range(_MOST_STEPS if modules else 0):
            found.modules = []
            for module in set(modules) - seen:
                names = block.attributes | (
                    block.quoted_words if "getattr" in block.words else set()
                )
                for name in names:
                    found.add(self._member(*module, name))
            seen.update(modules)
            modules = found.modules
        return found

    def _look_up(self, file: File, name: str) -> Meanings:
        found = Meanings()
        with self._project.recording(found.looked_up):
            waiting = [(file, name)]
            for at in waiting:
                waiting += [step for step in self._step(*at, found) if step not in waiting]
        found.outside = {name: next(iter(found.outside.values()))} if found.outside else {}
        return found

    def _look_up_member(self, importer: File, module: str, name: str) -> Meanings:
        found = Meanings()
        with self._project.recording(found.looked_up):
            if target := self._project.find(module, importer):
                found.add(self._meanings(target, name))
            if self._project.has_module(submodule(module, name), importer):
                found.modules.append((importer, submodule(module, name)))
        return found

    def _step(self, file: File, name: str, found: Meanings) -> list[tuple[File, str]]:
        """Note what a name means in a file, and give the names elsewhere that it leads to."""
        bindings, further = self._bindings(file), []
        for bound in (*bindings.get(name, ()), *bindings.get("*", ())):
            if isinstance(bound, Block):
                found.blocks.append(bound)
                continue
            member = name if bound.member == "*" else bound.member
            module = bound.module if member or bound.alias else bound.bound_name
            whole = submodule(module, member) if member else module
            if member and (target := self._project.find(module, file)):
                further.append((target, member))
            elif bound.member != "*":
                found.outside[name] = whole
            if self._project.has_module(whole, file):
                found.modules.append((file, whole))
        return further

    def _members_with_inherited(self, cls: Block) -> Meanings:
        found, lineage = Meanings(), [cls]
        for each in lineage:
            bases = self._named_in(each.header)
            found.add(Meanings(each.members, looked_up=bases.looked_up))
            lineage += [b for b in bases.blocks if b.kind == "class" and b not in lineage]
        return found

    def _members_within_reach(self, cls: Block) -> tuple[dict[str, list[Block]], set[str]]:
        """By name: a class's members, and those of the classes whose instances it may keep."""
        found = self._named_in(cls)
        members: dict[str, list[Block]] = defaultdict(list)
        for each in {cls, *(block for block in found.blocks if block.kind == "class")}:
            inherited = self._members(each)
            found.looked_up |= inherited.looked_up
            for member in inherited.blocks:
                for name in [member.name] if member.name else member.words:
                    members[name].append(member)
        return members, found.looked_up


def _bindings(file: File) -> dict[str, list[Block | Import]]:
    """Where each of a file's names may get its value: a variable, from any code that has it."""
    bindings: dict[str, list[Block | Import]] = defaultdict(list)
    for item in dict.fromkeys(file.imports):
        bindings[item.bound_name].append(item)
    for block in file.blocks:
        if block.name:
            bindings[block.name].append(block)
    defined = set(bindings)
    for block in file.blocks:
        for name in block.words - defined if block.kind == "code" else ():
            if name not in _NOT_VARIABLES or f"{name} =" in block.bare:
                bindings[name].append(block)
    return dict(bindings)
