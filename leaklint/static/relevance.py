"""Finds the blocks from which a finding could come, so that the others need not be parsed.

A file is passed over if all that it leads to holds too few cues for a finding. In any other, a
definition is wanted if it leads to any cue at all, since the rest of the file may supply the
others. A class is taken whole, because its methods share their instance.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator

from leaklint.options.check import CheckOptions
from leaklint.static.apis import Apis
from leaklint.static.blocks import Block
from leaklint.static.cues import Cues
from leaklint.static.project import File, Project
from leaklint.static.references import Mentions, References


class Relevance:
    def __init__(self, project: Project, apis: Apis, options: CheckOptions) -> None:
        self._project = project
        self._cues = Cues(apis, options)
        self._mentions = References(project, [*apis.by_name, *apis.packages]).of

    def blocks_of(self, file: File) -> list[Block]:
        own = [block for block in file.blocks if block.kind != "import"]
        if not self._could_leak(own):
            return []
        wanted = self._leading_to(self._cues.has_any, own)
        code = (block for block in own if block.kind == "code")
        # Any function of a script may change the tables that another one works on.
        if any(b in wanted or self._cues.makes_tables(self._mentions(b)) for b in code):
            return with_members(file.blocks)
        return with_members(
            block for block in file.blocks if block in wanted or _sets_globals(block)
        )

    def users_of(self, named: Collection[File], others: list[File]) -> set[File]:
        """Those of the others that lead to code in a named file, and do not just import it."""
        files = self._project.files
        start = [block for file in others for block in file.blocks if block.kind != "import"]
        found = self._leading_to(lambda code: files[code.block.source.path] in named, start)
        return {files[block.source.path] for block in found}

    def _could_leak(self, blocks: list[Block]) -> bool:
        reached = []
        for code in self._reached(blocks, lambda _: False):
            if self._cues.suffices(code):
                return True
            reached.append(code)
        files = {self._project.files[code.block.source.path] for code in reached}
        around = (self._mentions(block) for file in files for block in file.blocks)
        return self._cues.combine(reached, around)

    def _leading_to(self, test: Callable[[Mentions], bool], blocks: list[Block]) -> set[Block]:
        users: dict[Block, list[Block]] = defaultdict(list)
        waiting = []
        for code in self._reached(blocks, test):
            if test(code):
                waiting.append(code.block)
            for used in code.meanings.blocks:
                users[used].append(code.block)
        found = set(waiting)
        for block in waiting:
            waiting += [user for user in users[block] if user not in found]
            found.update(users[block])
        return found

    def _reached(self, start: list[Block], ends: Callable[[Mentions], bool]) -> Iterator[Mentions]:
        """The blocks, and all that they lead to, nearest first."""
        waiting, seen = list(start), set(start)
        for block in waiting:
            code = self._mentions(block)
            self._project.consulted |= code.meanings.modules
            yield code
            if not ends(code):
                waiting += [used for used in code.meanings.blocks if used not in seen]
                seen.update(code.meanings.blocks)


def _sets_globals(block: Block) -> bool:
    return not block.name or "global " in block.bare


def with_members(blocks: Iterable[Block]) -> list[Block]:
    return [each for top in blocks for each in (top, *(top.members if top.kind == "class" else ()))]
