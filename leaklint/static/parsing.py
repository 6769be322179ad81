"""Parses blocks with libcst, and finds the position of a node when a finding needs it."""

import re
from dataclasses import dataclass, field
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
    positions: Any = field(default=None, repr=False)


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
            "path": shown_path(block.source.path),
            "cell": block.cell.number,
            "line": first,
            "col": span.start.column + 1,
            "end_line": last,
            "end_col": span.end.column + 1,
            "source": "".join(_lines(block)[first - 1 : last]).rstrip("\r\n"),
        }

    def _method_on_later_line(self, span: CodeRange) -> CodeRange | None:
        if not (isinstance(self.node, cst.Call) and isinstance(self.node.func, cst.Attribute)):
            return None
        method = Site(self.block, self.node.func.attr)._span()
        return method if method.start.line > span.start.line else None

    def _span(self) -> CodeRange:
        parsed = parse(self.block)
        if parsed.positions is None:
            wrapper = MetadataWrapper(parsed.module, unsafe_skip_copy=True)
            parsed.positions = wrapper.resolve(PositionProvider)
        return parsed.positions[self.node]


_EMPTY = cst.Module([])
_cell_lines: dict[str, list[str]] = {}


def _lines(block: Block) -> list[str]:
    text = block.cell.text
    if text not in _cell_lines:
        _cell_lines.clear()
        _cell_lines[text] = lines_of(text)
    return _cell_lines[text]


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
    opening = "class _:\n" if block.owner else ""  # gives an indented block a body to be in
    try:
        module = cst.parse_module(opening + block.text)
    except (cst.ParserSyntaxError, cst.CSTValidationError) as error:
        line = block.line + max(getattr(error, "raw_line", 1) - 1 - bool(opening), 0)
        problem = (line, "it is not valid Python 3")
        return Parsed(**vars(_without_print_statements(opening, block)) | {"problem": problem})
    return _parsed(module, opening)


def _parsed(module: Any, opening: str) -> Parsed:
    return Parsed(module, module.body[0].body.body if opening else module.body)


def _without_print_statements(opening: str, block: Block) -> Parsed:
    """Old notebooks are Python 2 in little but `print x`, which `print, x` stands in for."""
    text = _PYTHON_2_PRINT.sub(lambda found: found[0][:-1] + ",", block.text)
    try:
        return _parsed(cst.parse_module(opening + text), opening)
    except (cst.ParserSyntaxError, cst.CSTValidationError):
        return Parsed(_EMPTY)
