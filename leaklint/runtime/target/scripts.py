"""Runs a script, a notebook or a function that reads its own files as a function of its tables."""

import ast
import linecache
import sys
from collections.abc import Callable, Sequence
from contextlib import chdir, suppress
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path, PurePath
from types import ModuleType
from typing import Any

from leaklint.errors import InputError, did_you_mean
from leaklint.files import shown_path
from leaklint.outline import Definition
from leaklint.panel.importing import as_if_run, blank_module, is_users, user_code
from leaklint.panel.reading import as_pandas
from leaklint.runtime.inputs.containers import is_polars, polars_frame
from leaklint.runtime.target.binding import is_table
from leaklint.runtime.target.calling import as_polars
from leaklint.runtime.target.writes import patched, writes_diverted

_FORMATS = ["csv", "table", "parquet", "feather", "pickle", "excel", "json", "hdf", "stata", "sas"]
_FORMATS += ["orc", "fwf", "sql", "sql_query", "sql_table", "ipc", "ndjson", "database"]
_READERS = {
    "pandas": [f"read_{kind}" for kind in _FORMATS],
    "polars": [f"{verb}_{kind}" for kind in _FORMATS for verb in ("read", "scan")],
}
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


def definitions_only(path: Path, cells: Cells) -> ModuleType:
    """Run a script for its functions and constants, passing over whatever needs its data."""
    module = blank_module(path)
    with (
        as_if_run(path),
        writes_diverted(every_file=True),
        user_code(f"Cannot import {shown_path(path)}"),
    ):
        for file, statement in _statements(path, cells):
            is_import = isinstance(statement, ast.Import | ast.ImportFrom)
            with suppress(*(() if is_import else (NameError, FileNotFoundError))):
                _execute(statement, file, vars(module))
    return module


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


@dataclass(frozen=True)
class Reading:
    """Code that reads its own tables. Called with tables, it gets those instead."""

    run: Callable[[], Any]
    found: Definition
    folder: Path

    def __call__(self, **tables: Any) -> Any:
        return self._run(_Reads(self.found, tables))

    def own_tables(self, served: dict[str, Any], paths: dict[str, Any]) -> dict[str, Any]:
        """What its readers return, with `paths` for their files. Empty if the first is absent."""
        reads = _Reads(self.found, dict(served), paths)
        try:
            self._run(reads)
        except Exception as error:
            is_absent = isinstance(error, FileNotFoundError) or reads.lacks_connection
            if not served and (reads.tables or paths or not is_absent):
                raise
        return reads.tables

    def _run(self, reads: "_Reads") -> Any:
        with patched(_READERS, reads.reader), chdir(self.folder):
            return self.run()


@dataclass
class _Reads:
    """Serves each table that it has, and reads and keeps any other."""

    found: Definition
    tables: dict[str, Any]
    paths: dict[str, Any] = field(default_factory=dict)
    lacks_connection: bool = False
    _names: dict[str, str] = field(default_factory=dict)

    def reader(self, original: Callable[..., Any]) -> Callable[..., Any]:
        def read(*arguments: Any, **keywords: Any) -> Any:
            if not _is_read_by_user():
                return original(*arguments, **keywords)
            source, *rest = arguments or [keywords.pop(next(iter(keywords)))]
            name = self._name(source)
            if name not in self.tables:
                self.lacks_connection = None in [*rest[:1], keywords.get("con", "")]
                table = original(self.paths.get(name, source), *rest, **keywords)
                if not is_table(table):
                    return table
                self.tables[name] = polars_frame(table) if is_polars(table) else table
            if original.__module__.startswith("polars"):
                return as_polars(self.tables[name], lazy=original.__name__.startswith("scan"))
            return as_pandas(self.tables[name]).copy()

        return read

    def _name(self, source: Any) -> str:
        """A table goes by its file's stem, or else by the order in which it is read."""
        key = str(source) if isinstance(source, str | PurePath) else f"#{len(self._names)}"
        if key not in self._names:
            stem, taken = PurePath(key).name.partition(".")[0], self._names.values()
            unnamed = [t.name for t in self.found.tables if t.name.startswith("table_")]
            names = [stem] * bool(self.found.table(stem)) + unnamed + [stem] * stem.isidentifier()
            names.append(f"file_{len(self._names) + 1}")
            self._names[key] = next(name for name in names if name not in taken)
        return self._names[key]


def _is_read_by_user() -> bool:
    """One reader may call another, and a library may read files of its own."""
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__") == writes_diverted.__module__:
        frame = frame.f_back
    return is_users(frame.f_code.co_filename)


def working_folder(path: Path, found: Definition) -> Path:
    """A notebook runs in its own folder, and so does a script whose data lies only there."""
    files = [table.path for table in found.tables if table.path]
    only_beside = any((path.parent / f).exists() and not Path(f).exists() for f in files)
    return path.parent if only_beside or path.suffix == ".ipynb" else Path.cwd()
