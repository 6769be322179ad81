"""Finds the blocks from which a finding could come, so that the others need not be parsed.

A definition is wanted if there are cues in it, or in anything that it leads to. A class is taken
whole, since its methods share their instance.
"""

from collections.abc import Iterable

from leaklint.options.check import CheckOptions
from leaklint.static.apis import Apis
from leaklint.static.blocks import Block
from leaklint.static.cues import Cues
from leaklint.static.project import File, Project
from leaklint.static.references import References


class Relevance:
    def __init__(self, project: Project, apis: Apis, options: CheckOptions) -> None:
        self._project = project
        self._cues = Cues(apis, options)
        self._references = References(project, [*apis.by_name, *apis.packages])

    def blocks_of(self, file: File) -> list[Block]:
        code = [block for block in file.blocks if block.kind == "code"]
        definitions = [block for block in file.blocks if block.name]
        known: dict[Block, bool] = {}
        if self._could_leak(code, {}):
            return with_members(file.blocks)
        if not any(self._could_leak([block], known) for block in definitions):
            return []
        # Any function of a script may change the tables that another one works on.
        if any(self._cues.makes_tables(self._references.of(block)) for block in code):
            return with_members(file.blocks)
        return with_members(
            block
            for block in file.blocks
            if not block.name or "global " in block.bare or self._could_leak([block], known)
        )

    def _could_leak(self, start: list[Block], known: dict[Block, bool]) -> bool:
        """`known` holds the answers for single blocks, and learns from this search."""
        if len(start) == 1 and start[0] in known:
            return known[start[0]]
        reached_from: dict[Block, Block | None] = dict.fromkeys(start)
        waiting, codes = list(start), []
        for block in waiting:
            codes.append(code := self._references.of(block))
            self._project.consulted |= code.meanings.modules
            if known.get(block) or self._cues.suffices(code):
                known |= dict.fromkeys(_way_back(block, reached_from), True)
                return True
            new = [other for other in code.meanings.blocks if other not in reached_from]
            reached_from |= dict.fromkeys(new, block)
            waiting += new
        could = self._cues.combine(codes)
        known |= dict.fromkeys(start if could else waiting, could)
        return could


def _way_back(block: Block | None, reached_from: dict[Block, Block | None]) -> Iterable[Block]:
    while block:
        yield block
        block = reached_from[block]


def with_members(blocks: Iterable[Block]) -> list[Block]:
    return [each for top in blocks for each in (top, *(top.members if top.kind == "class" else ()))]
