"""What a block's text mentions, and which blocks of the project those names could mean."""

import builtins
import keyword
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from leaklint.static.blocks import Block, Import
from leaklint.static.project import File, Project, submodule

_DOTTED = re.compile(r"[\w.]+")
_WORD = re.compile(r"\w+")
_FIELD = re.compile(r"{([^{}]*)")
_SIGNATURE = re.compile(r"def \w+\([^()]*\)[^:()]*:")
_CLASS_ANNOTATION = re.compile(r"(?:: |> |\[|\| )[A-Z]\w*")
_BUILTINS = frozenset(vars(builtins))
_NOT_VARIABLES = _BUILTINS | {*keyword.kwlist, "self"}
_LONGEST_NAME = 60
_MOST_STEPS = 12  # of a dotted name, which imports that go round in a circle can lengthen


@dataclass(eq=False)
class Meanings:
    """What some names stand for. `modules` are the module names that were looked up to tell."""

    blocks: dict[Block, None] = field(default_factory=dict)
    outside: set[str] = field(default_factory=set)  # the parts of names from other packages
    modules: set[str] = field(default_factory=set)


@dataclass(eq=False)
class Mentions:
    """A string may name a column, a method or a function, so it counts as each of them."""

    block: Block
    strings: frozenset[str]
    names: frozenset[str]
    attributes: frozenset[str]
    functions: frozenset[str]
    meanings: Meanings


class References:
    def __init__(self, project: Project, functions: Iterable[str]) -> None:
        """`functions` are the names that mean a library's function even if not imported."""
        self._project = project
        self._functions = frozenset(functions)
        self._bindings = cache(_bindings)
        self._meanings = cache(self._look_up)
        self.of = cache(self._mentions)

    def _mentions(self, block: Block) -> Mentions:
        quoted = block.strings
        strings = frozenset(text for text in quoted if len(text) <= _LONGEST_NAME)
        # An annotation runs nothing, but a field of an f-string does.
        code = _SIGNATURE.sub(lambda found: _CLASS_ANNOTATION.sub("", found[0]), block.bare)
        code = " ".join([code, *_FIELD.findall("}".join(quoted))])
        dotted = set(_DOTTED.findall(code))
        words = {*".".join(dotted).split("."), *_WORD.findall(" ".join(quoted))}
        attributes = strings | block.attributes
        meanings = self._resolve(self._project.files[block.source.path], dotted, words)
        called = {
            name
            for name in self._functions & words
            if name in _BUILTINS or f"{name}(" in code or f"{name}." in code
        }
        functions = attributes.union(called, meanings.outside)
        return Mentions(block, strings, strings | words, attributes, functions, meanings)

    def _resolve(self, file: File, dotted: set[str], words: set[str]) -> Meanings:
        bindings, whole = self._bindings(file), Meanings()
        heads = words if "*" in bindings else bindings.keys() & words
        for name in dotted if heads else ():
            if name.partition(".")[0] in heads:
                part = self._meanings(file, name)
                whole.blocks |= part.blocks
                whole.outside |= part.outside
                whole.modules |= part.modules
        return whole

    def _look_up(self, file: File, dotted: str) -> Meanings:
        found = Meanings()
        with self._project.recording(found.modules):
            waiting: list[tuple[File, tuple[str, ...]]] = [(file, tuple(dotted.split(".")))]
            seen = set(waiting)
            while waiting:
                steps = set(self._step(*waiting.pop(), found)) - seen
                seen |= steps
                waiting += steps
        return found

    def _step(
        self, file: File, parts: tuple[str, ...], found: Meanings
    ) -> Iterable[tuple[File, tuple[str, ...]]]:
        """Note what a name means in a file, and give the names elsewhere that it leads to."""
        bindings = self._bindings(file)
        if not parts:  # a module that is used as a value, as by `getattr`
            yield from ((file, (name,)) for name in bindings)
            return
        for bound in (*bindings.get(parts[0], ()), *bindings.get("*", ())):
            if isinstance(bound, Block):
                found.blocks[bound] = None
                continue
            module, rest = _imported_name(bound, parts)
            found.outside.update(module.partition(".")[:1], rest if bound.member != "*" else ())
            for at in range(min(len(rest), _MOST_STEPS) + 1):
                if target := self._project.find(module, file):
                    yield target, rest[at:_MOST_STEPS]
                module = submodule(module, rest[at]) if at < len(rest) else module


def _imported_name(item: Import, parts: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """The module, and the name within it, that `parts` stands for through an import."""
    if item.member is None:
        return (item.module if item.alias else item.bound_name), parts[1:]
    return item.module, parts if item.member == "*" else (item.member, *parts[1:])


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
