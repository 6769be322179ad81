"""The user's source, as statements that a running frame can be mapped to."""

import ast
import linecache
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from leaklint.files import shown_path
from leaklint.findings import Place
from leaklint.panel.importing import is_users


@dataclass(frozen=True, order=True)
class Site:
    """A statement, by its file and its first line."""

    file: str
    line: int

    @property
    def node(self) -> ast.AST:
        return _statements(self.file)[self.line]

    def place(self, node: ast.AST | None = None) -> Place:
        """The statement, or a part of it. The parser counts bytes, and a place characters."""
        span = node or self.node
        assert isinstance(span, ast.stmt | ast.expr | ast.keyword)
        lines = linecache.getlines(self.file)[span.lineno - 1 : span.end_lineno]
        col = len(lines[0].encode()[: span.col_offset].decode(errors="ignore")) + 1
        end_col = len(lines[-1].encode()[: span.end_col_offset].decode(errors="ignore")) + 1
        return Place(
            path=shown_path(self.file),
            line=span.lineno,
            col=col,
            end_line=span.end_lineno,
            end_col=end_col,
            source="".join(lines).rstrip("\n"),
        )


@cache
def is_blamable(file: str, root: Path | None) -> bool:
    """The user's own code, or that of a library whose function is itself the one audited."""
    if is_users(file) or root is None:
        return is_users(file)
    return Path(file).is_relative_to(root) and not is_users(str(root / "any.py"))


def forget_sources() -> None:
    """A file may have been edited since this process last audited it."""
    _statements.cache_clear()


def site_at(file: str, line: int) -> Site | None:
    node = _statements(file).get(line)
    return None if node is None else Site(file, getattr(node, "lineno", line))


@cache
def _statements(file: str) -> dict[int, ast.AST]:
    """For each line, its innermost simple statement, or the expression that heads its block."""
    linecache.checkcache(file)
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
    except (SyntaxError, ValueError, RecursionError):
        return {}
    by_line: dict[int, ast.AST] = {}
    for statement in ast.walk(tree):
        if not isinstance(statement, ast.stmt):
            continue
        node: ast.stmt | ast.expr | None = statement
        if hasattr(statement, "body") or isinstance(statement, ast.Match):
            node = getattr(statement, "test", None) or getattr(statement, "iter", None)
        if node is not None:
            by_line |= dict.fromkeys(range(node.lineno, (node.end_lineno or 0) + 1), node)
    return by_line


def assigned_names(node: ast.AST) -> set[str]:
    """The variables that a statement may change: `x = `, `x["a"] = ` and `x.sort(...)`."""
    targets: list[ast.AST] = []
    if isinstance(node, ast.Assign):
        targets = list(node.targets)
    elif isinstance(node, ast.AugAssign | ast.AnnAssign):
        targets = [node.target]
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        targets = [node.value.func] if isinstance(node.value.func, ast.Attribute) else []
    names = set()
    while targets:
        target = targets.pop()
        if isinstance(target, ast.Name):
            names.add(target.id)
        elif isinstance(target, ast.Tuple | ast.List):
            targets += target.elts
        elif isinstance(target, ast.Attribute | ast.Subscript | ast.Starred):
            targets.append(target.value)
    return names


def part_making(node: ast.AST, column: str) -> ast.AST | None:
    """The part of a statement that makes one column: `col=...`, `"col": ...` or `.alias("col")`."""
    if isinstance(node, ast.Assign) and any(
        isinstance(target, ast.Subscript) and column in _texts(target.slice)
        for target in node.targets
    ):
        return node
    for part in ast.walk(node):
        if isinstance(part, ast.keyword) and part.arg == column:
            return part
        if isinstance(part, ast.Dict):
            for key, value in zip(part.keys, part.values, strict=True):
                if isinstance(key, ast.Constant) and str(key.value) == column:
                    return value
        if isinstance(part, ast.Call) and _names_its_result(part, column):
            return part
    return None


def _names_its_result(call: ast.Call, column: str) -> bool:
    is_naming = isinstance(call.func, ast.Attribute) and call.func.attr in ("alias", "rename")
    return is_naming and any(column in _texts(argument) for argument in call.args)


def names_read(node: ast.AST) -> tuple[set[str], set[str]]:
    """The variables and functions that code mentions, and the columns that it may."""
    read = node.value if isinstance(node, ast.Assign) else node
    attributes = {part.attr for part in ast.walk(read) if isinstance(part, ast.Attribute)}
    names = {part.id for part in ast.walk(read) if isinstance(part, ast.Name)}
    return names | attributes, attributes | _texts(read)


def _texts(node: ast.AST) -> set[str]:
    constants = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant))
    return {value for value in constants if isinstance(value, str)}
