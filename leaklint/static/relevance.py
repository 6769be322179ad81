"""Finds the blocks from which a finding could come, so that the others need not be run."""

import re
from collections import defaultdict
from collections.abc import Collection
from functools import cache

from leaklint.names import suggests
from leaklint.options.check import CheckOptions
from leaklint.static.apis import CUSTOMARY, Apis
from leaklint.static.blocks import Block
from leaklint.static.cues import Cue, Cues
from leaklint.static.project import File, Project
from leaklint.static.references import References

_SETS_ATTRIBUTE = re.compile(r"self\.\w+(?:\[.*\]|: .*)? ?[-+]?=(?!=)|inplace")
_USES = ("test", "valid", "features", "inputs", "signal")


class Relevance:
    def __init__(self, project: Project, apis: Apis, options: CheckOptions) -> None:
        self._project = project
        self._cues = Cues(apis, options)
        self._meanings = cache(
            References(project, {name: name for name in apis.by_name} | CUSTOMARY).of
        )
        self.own_cue = cache(self._own_cue)
        self._reached: dict[Block, tuple[Cue, set[str]]] = {}

    def blocks_of(self, file: File) -> list[Block]:
        """A class comes with those of its members that are wanted."""
        wanted = {block for block in parts_of(file) if self.cue(block) is Cue.FAULT}
        if not wanted:
            return []
        code = [block for block in file.blocks if block.kind == "code"]
        # Any function of a script may change the tables that another one works on.
        if any(map(self.cue, code)):
            return with_members(file.blocks)
        classes = {block.owner for block in wanted}
        return [
            block
            for block in with_members(file.blocks)
            if block in wanted or block in classes or _shares_state(block, classes)
        ]

    def cue(self, block: Block) -> Cue:
        """The strongest cue in a block, or in any that it leads to."""
        if block not in self._reached:
            self._search_from(block)
        cue, looked_up = self._reached[block]
        self._project.consulted |= looked_up
        return cue

    def _search_from(self, start: Block) -> None:
        """Nearest first, and no further than a fault. The modules on the way bear on the answer."""
        strongest, looked_up = Cue.NONE, set[str]()
        waiting, seen = [start], {start}
        for block in waiting:
            cue, modules = self._reached.get(block) or self._own_cue_and_modules(block)
            strongest = max(strongest, cue)
            looked_up |= modules
            if strongest is Cue.FAULT:
                break
            if block not in self._reached:
                waiting += [used for used in self._meanings(block).blocks if used not in seen]
                seen.update(self._meanings(block).blocks)
        self._reached[start] = strongest, looked_up

    def _own_cue_and_modules(self, block: Block) -> tuple[Cue, set[str]]:
        return self.own_cue(block), self._meanings(block).looked_up

    def _own_cue(self, block: Block) -> Cue:
        return self._cues.of(block, self._meanings(block).outside)

    def users_of(self, named: Collection[File], others: list[File]) -> set[File]:
        """Those of the others that lead to code in a named file, and do not just import it."""
        users: dict[Block, list[Block]] = defaultdict(list)
        waiting = [block for file in others for block in parts_of(file)]
        seen, found = set(waiting), []
        for block in waiting:
            if self._project.file_of(block) in named:
                found.append(block)
                continue
            for used in self._meanings(block).blocks:
                users[used].append(block)
                if used not in seen:
                    seen.add(used)
                    waiting.append(used)
        for block in found:
            found += users.pop(block, ())
        return set(map(self._project.file_of, found))


def _shares_state(block: Block, classes: Collection[Block | None]) -> bool:
    if block.owner:
        is_wanted = block.owner in classes
        return is_wanted and bool(_SETS_ATTRIBUTE.search(block.bare) or _names_a_use(block))
    return block.kind == "code" or (block.kind == "def" and "global " in block.bare)


def _names_a_use(method: Block) -> bool:
    """Whether it may hand on an attribute as test rows, features or a signal, by the name alone."""
    names = method.words - method.attributes if "self" in method.words else ()
    return any(suggests(kind, name) for name in names for kind in _USES)


def parts_of(file: File) -> list[Block]:
    """The functions, the members of classes, and the runs of other code."""
    return [block for block in with_members(file.blocks) if block.kind in ("def", "code")]


def with_members(blocks: list[Block]) -> list[Block]:
    return [each for top in blocks for each in (top, *(top.members if top.kind == "class" else ()))]
