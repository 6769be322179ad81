"""Masks what only an older or a newer Python reads, and leaves every line and column in place."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from leaklint.findings import lines_of

_PRINT_STATEMENT = re.compile(r"^([ \t]*print)[ \t](?=[ \t]*[^\s(=#])", re.MULTILINE)


def without_print(code: str) -> str:
    """Old notebooks are Python 2 in little but `print x`, which `print,x` stands in for."""
    return _PRINT_STATEMENT.sub(r"\1,", code)


def without_newer_syntax(code: str) -> str:
    """libcst reads the syntax of every Python 3, whichever one it runs on."""
    import libcst as cst
    from libcst.metadata import MetadataWrapper, PositionProvider

    try:
        wrapper = MetadataWrapper(cst.parse_module(code))
    except (cst.ParserSyntaxError, cst.CSTValidationError) as error:
        raise SyntaxError from error
    spans, lines = wrapper.resolve(PositionProvider), lines_of(code)
    for node, stand_in in _newer_parts(wrapper.module, wrapper.module):
        start, end = spans[node].start, spans[node].end
        passed = "".join(lines[start.line - 1 : end.line - 1]) + lines[end.line - 1][: end.column]
        blank = re.sub(r".", " ", passed[start.column :])
        if "\n" in blank and stand_in:
            blank = f"({blank[1:-1]})"
        else:
            blank = stand_in + blank[len(stand_in) :].replace("\n", "\\\n")
        masked = passed[: start.column] + blank + lines[end.line - 1][end.column :]
        lines[start.line - 1 : end.line] = lines_of(masked)
    return "".join(lines)


def _newer_parts(node: Any, module: Any) -> Iterator[tuple[Any, str]]:
    """Each, with the name that stands in for it, if it cannot just be left out."""
    kind = type(node).__name__
    if kind == "TypeParameters":
        yield node, ""
    elif kind == "TypeAlias" or (kind.endswith("String") and not _reads(module, node)):
        yield node, "_"
    elif kind == "ExceptHandler" and type(node.type).__name__ == "Tuple" and not node.type.lpar:
        yield node.type, "_"
        yield from _newer_parts(node.body, module)
    else:
        for child in node.children:
            yield from _newer_parts(child, module)


def _reads(module: Any, string: Any) -> bool:
    try:
        return bool(ast.parse(f"({module.code_for_node(string)})"))
    except SyntaxError:
        return False
