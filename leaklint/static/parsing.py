"""Parses a block when its code is needed, and says where one of its nodes stands."""

import ast
import os
import warnings
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from leaklint.files import shown_path
from leaklint.findings import lines_of
from leaklint.static import dialects
from leaklint.static.blocks import Block, on_one_line
from leaklint.static.syntax import MAX_CHAIN, MAX_NESTING, REJECTIONS, is_too_deep

Position = tuple[int, int]  # a line of a block, from 1, and a column in characters, from 0


class Parsed(NamedTuple):
    """`problem` is set, with its line, if the block is not valid Python."""

    body: list[ast.stmt]
    text: str  # as it was parsed
    problem: tuple[int, str] | None = None


class Site(NamedTuple):
    """A node, and the block that it was parsed from."""

    block: Block
    node: Any

    @property
    def start(self) -> Position:
        return self._position(self.node.lineno, self.node.col_offset)

    @property
    def end(self) -> Position:
        return self._position(self.node.end_lineno, self.node.end_col_offset)

    @property
    def last_call(self) -> Position:
        """Where the last method of a chain is named, or else the start."""
        method = getattr(self.node, "func", None)
        if not isinstance(method, ast.Attribute):
            return self.start
        line, end = Site(self.block, method).end
        return line, max(end - len(method.attr), 0)

    @property
    def expression(self) -> str:
        """All of the node's code on one line, without comments."""
        return on_one_line(self.text_from(self.start))

    @property
    def code(self) -> str:
        """The expression, shortened for a message."""
        text = " ".join(self.expression.split())
        return text if len(text) <= 70 else f"...{text[-67:]}"

    def text_from(self, start: Position) -> str:
        (first, begin), (last, end) = start, self.end
        lines = _lines(self.block.text)[first - 1 : last] or [""]
        return "".join([*lines[:-1], lines[-1][:end]])[begin:]

    def place(self) -> dict[str, Any]:
        """The fields of a `Place`. A chain of several lines is shown from its last call on."""
        start = self.last_call if self.last_call[0] > self.start[0] else self.start
        return place_in(self.block, start, self.end)

    def _position(self, line: int, offset: int) -> Position:
        """The tree counts bytes."""
        line, text = line - bool(self.block.owner), parse(self.block).text
        if not text.isascii():
            before = "".join(_lines(text)[line - 1 : line]).encode(errors="replace")[:offset]
            offset = len(before.decode(errors="ignore"))
        return line, offset


def place_in(block: Block, start: Position, end: Position) -> dict[str, Any]:
    first, last = start[0] + block.line - 1, end[0] + block.line - 1
    return {
        "path": _shown(block.source.path, os.getcwd()),
        "cell": block.cell.number,
        "line": first,
        "col": start[1] + 1,
        "end_line": last,
        "end_col": end[1] + 1,
        "source": "".join(_lines(block.cell.text)[first - 1 : last]).rstrip("\r\n"),
    }


@lru_cache(maxsize=64)
def _lines(text: str) -> list[str]:
    return lines_of(text)


@lru_cache(maxsize=64)
def _shown(path: Path, working_folder: str) -> str:
    return shown_path(path)


def parse(block: Block) -> Parsed:
    if block.parsed is None:
        block.parsed = _parse(block)
    return block.parsed


def _parse(block: Block) -> Parsed:
    if is_too_deep(block.bare):
        limits = f"{MAX_NESTING} brackets or {MAX_CHAIN} chained steps"
        return Parsed([], "", (block.line, f"it nests deeper than {limits}"))
    text = "class _:\n" * bool(block.owner) + block.text  # an indented block needs a body to be in
    try:
        return _parsed(block, text)
    except REJECTIONS as error:
        line = block.line + max((getattr(error, "lineno", 0) or 0) - 1 - bool(block.owner), 0)
    invalid = (line, "it is not valid Python 3")
    for mask, problem in ((dialects.without_newer_syntax, None), (dialects.without_print, invalid)):
        with suppress(*REJECTIONS):
            return _parsed(block, mask(text))._replace(problem=problem)
    return Parsed([], "", invalid)


def _parsed(block: Block, text: str) -> Parsed:
    with warnings.catch_warnings(action="ignore"):
        body: Any = ast.parse(text).body
    return Parsed(body[0].body, text.partition("\n")[2]) if block.owner else Parsed(body, text)
