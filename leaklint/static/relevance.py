"""Finds the blocks in which a finding could begin, so that the others need not be parsed."""

from leaklint.options.check import CheckOptions
from leaklint.static.apis import Apis
from leaklint.static.blocks import Block
from leaklint.static.project import File, Project


class Relevance:
    def __init__(self, project: Project, apis: Apis, options: CheckOptions) -> None:
        pass

    def blocks_of(self, file: File) -> list[Block]:
        return [
            b for top in file.blocks for b in (top, *(top.members if top.kind == "class" else ()))
        ]
