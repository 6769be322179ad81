"""Parses blocks with libcst, and finds the position of a node when a finding needs it."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import libcst as cst
from libcst.metadata import CodeRange, MetadataWrapper, PositionProvider

from leaklint.files import shown_path
from leaklint.findings import lines_of
from leaklint.static.blocks import Block, on_one_line
from leaklint.static.syntax import MAX_CHAIN, MAX_NESTING, is_too_deep

_PYTHON_2_PRINT = re.compile(r"^([ \t]*)print[ \t]+(?![(=\s])", re.MULTILINE)


@dataclass
class Parsed:
    """`problem` is set, with its line, if the block does not parse. It then has no statements."""

    module: cst.Module
    body: Any = ()
    problem: tuple[int, str] | None = None

    @cached_property
    def positions(self) -> Mapping[cst.CSTNode, Any]:
        # `MetadataWrapper.resolve` would first visit every node for nothing, at twice the cost.
        return PositionProvider()._gen(MetadataWrapper(self.module, unsafe_skip_copy=True))


class Site(NamedTuple):
    """A node, and the block that it was parsed from."""

    block: Block
    node: cst.CSTNode

    @property
    def expression(self) -> str:
        """All of the node's code on one line, without comments or the brackets that wrap it."""
        node: Any = self.node
        if getattr(node, "lpar", None) and not isinstance(node, cst.Tuple | cst.GeneratorExp):
            node = node.with_changes(lpar=(), rpar=())
        return on_one_line(code_of(node))

    @property
    def code(self) -> str:
        """The expression, shortened for a message."""
        text = " ".join(self.expression.split())
        return text if len(text) <= 70 else f"...{text[-67:]}"

    def place(self, whole: bool = False) -> dict[str, Any]:
        """The fields of a `Place`. Unless `whole`, a long chain is shown from its last call on."""
        block, span = self.block, self._span()
        shift = block.line - 1 - bool(block.owner)
        if not whole and (method := self._method_on_later_line(span)):
            span = CodeRange(method.start, span.end)
        first, last = span.start.line + shift, span.end.line + shift
        return {
            "path": _shown(block.source.path, os.getcwd()),
            "cell": block.cell.number,
            "line": first,
            "col": span.start.column + 1,
            "end_line": last,
            "end_col": span.end.column + 1,
            "source": "".join(_lines(block.cell.text)[first - 1 : last]).rstrip("\r\n"),
        }

    def _method_on_later_line(self, span: CodeRange) -> CodeRange | None:
        if not (isinstance(self.node, cst.Call) and isinstance(self.node.func, cst.Attribute)):
            return None
        method = Site(self.block, self.node.func.attr)._span()
        return method if method.start.line > span.start.line else None

    def _span(self) -> CodeRange:
        return parse(self.block).positions[self.node]


_EMPTY = cst.Module([])


@lru_cache(maxsize=64)
def _lines(text: str) -> list[str]:
    return lines_of(text)


@lru_cache(maxsize=64)
def _shown(path: Path, working_folder: str) -> str:
    return shown_path(path)


def code_of(node: cst.CSTNode) -> str:
    return _EMPTY.code_for_node(node)


def parse(block: Block) -> Parsed:
    if block.parsed is None:
        block.parsed = _parse(block)
    return block.parsed


def _parse(block: Block) -> Parsed:
    if is_too_deep(block.bare):
        limits = f"{MAX_NESTING} brackets or {MAX_CHAIN} chained steps"
        return Parsed(_EMPTY, problem=(block.line, f"it nests deeper than {limits}"))
    try:
        return _parsed(block, block.text)
    except (cst.ParserSyntaxError, cst.CSTValidationError) as error:
        line = block.line + max(getattr(error, "raw_line", 1) - 1 - bool(block.owner), 0)
    parsed = _without_print_statements(block)
    parsed.problem = (line, "it is not valid Python 3")
    return parsed


def _parsed(block: Block, text: str) -> Parsed:
    if block.owner:
        text = "class _:\n" + text  # gives an indented block a body to be in
    module: Any = cst.parse_module(text)
    return Parsed(module, module.body[0].body.body if block.owner else module.body)


def _without_print_statements(block: Block) -> Parsed:
    """Old notebooks are Python 2 in little but `print x`, which `print,x` stands in for."""
    try:
        return _parsed(block, _PYTHON_2_PRINT.sub(lambda found: found[0][:-1] + ",", block.text))
    except (cst.ParserSyntaxError, cst.CSTValidationError):
        return Parsed(_EMPTY)
