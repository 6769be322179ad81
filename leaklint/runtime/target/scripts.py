"""Runs a script or a notebook, as far as is needed for a variable or for its functions."""

import ast
import linecache
import symtable
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from leaklint.errors import InputError, did_you_mean
from leaklint.files import shown_path
from leaklint.panel.importing import as_if_run, blank_module, user_code
from leaklint.runtime.target.writes import writes_diverted

_DISPLAYS = {"print", "display", "plt", "sns", "fig", "ax", "plot", "hist", "show", "info"}

Cells = Sequence[tuple[int | None, str]]


@dataclass(frozen=True)
class Script:
    """Runs the file as `python FILE` would, as far as the last statement that fills a variable."""

    path: Path
    cells: Cells
    variable: str

    def __call__(self) -> Any:
        module = blank_module(self.path)
        names = vars(module)
        names |= {"display": print, "__name__": "__main__"}
        with as_if_run(self.path), writes_diverted(every_file=True):
            for file, statement in self._statements():
                _execute(statement, file, names)
        if self.variable not in names:
            hint = did_you_mean(self.variable, names)
            raise InputError(f"{shown_path(self.path)} leaves no '{self.variable}'.{hint}")
        return names[self.variable]

    def import_libraries(self) -> None:
        """Imported once before the calls are forked, libraries also get their writers diverted."""
        for _, statement in self._statements():
            names = (
                [alias.name for alias in statement.names]
                if isinstance(statement, ast.Import)
                else []
            )
            if isinstance(statement, ast.ImportFrom) and statement.module and not statement.level:
                names = [statement.module]
            for name in names:
                if not any(self.path.parent.glob(name.partition(".")[0] + "*")):
                    with suppress(Exception):  # running the script will report it, in its place
                        import_module(name)

    def _statements(self) -> list[tuple[str, ast.stmt]]:
        statements = _statements(self.path, self.cells)
        filling = [n for n, (_, s) in enumerate(statements) if _may_change(s, self.variable)]
        return statements[: filling[-1] + 1] if filling else statements


def definitions_only(path: Path, cells: Cells, wanted: set[str]) -> ModuleType:
    """Run only what the `wanted` names need, passing over any of it that needs absent data."""
    module = blank_module(path)
    with (
        as_if_run(path),
        writes_diverted(every_file=True),
        user_code(f"Cannot import {shown_path(path)}"),
    ):
        for file, statement in _needed(_statements(path, cells), wanted):
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            with suppress(*(() if is_import else (NameError, FileNotFoundError))):
                _execute(statement, file, vars(module))
    return module


def _needed(statements: list[tuple[str, ast.stmt]], wanted: set[str]) -> list[tuple[str, ast.stmt]]:
    uses, wanted = [_globals_of(statement) for _, statement in statements], wanted | {"*"}
    while more := {n for sets, reads in uses if sets & wanted for n in reads} - wanted:
        wanted = wanted | more
    return [pair for pair, (sets, _) in zip(statements, uses, strict=True) if sets & wanted]


def _globals_of(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The global names that a statement sets, and those that it or its functions read."""
    top = symtable.symtable(ast.unparse(statement), "", "exec")
    sets = {s.get_name() for s in top.get_symbols() if s.is_assigned() or s.is_imported()}
    reads, scopes = set(), [top]
    while scopes:
        scopes += (scope := scopes.pop()).get_children()
        reads |= {s.get_name() for s in scope.get_symbols() if s.is_global() and s.is_referenced()}
    changed = {name for name in reads if _may_change(statement, name) and not top.get_children()}
    # A star import may set any name, and a change to `sys.path` may serve any import.
    return sets | changed | ({"*"} if "sys" in reads or _imports_all(statement) else set()), reads


def _imports_all(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*"


def _execute(statement: ast.stmt, file: str, names: dict[str, Any]) -> None:
    exec(compile(ast.Module([statement], []), file, "exec", dont_inherit=True), names)


def _statements(path: Path, cells: Cells) -> list[tuple[str, ast.stmt]]:
    statements = []
    for number, code in cells:
        file = f"{path}:cell {number}" if number else str(path)
        linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
        try:
            body = ast.parse(code, file).body
        except SyntaxError:
            if number is None:
                raise
            continue  # as in Jupyter, a broken cell does nothing
        statements += [(file, s) for s in body if not _only_displays(s)]
    return statements


def _only_displays(statement: ast.stmt) -> bool:
    node = statement.value if isinstance(statement, ast.Expr) else None
    while isinstance(node, ast.Call | ast.Attribute | ast.Subscript):
        if getattr(node, "attr", None) in _DISPLAYS:
            return True
        node = node.func if isinstance(node, ast.Call) else node.value
    return getattr(node, "id", None) in _DISPLAYS


def _may_change(statement: ast.stmt, variable: str) -> bool:
    """By assignment, or by a bare call such as `add_lags(X)` or `X.dropna(inplace=True)`."""
    for node in ast.walk(statement):
        parts: list[ast.AST] = []
        if isinstance(getattr(node, "ctx", None), ast.Store):
            parts = [node]
        elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            is_plain = isinstance(call.func, ast.Name)
            parts = list(call.args) if is_plain else [call.func]
        for part in parts:
            while isinstance(part, ast.Attribute | ast.Subscript):
                part = part.value
            if getattr(part, "id", None) == variable:
                return True
    return False
