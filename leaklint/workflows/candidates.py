"""Finds the feature and label functions of a project, and which can be audited as they stand."""

import ast
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from leaklint.files import shown_path
from leaklint.outline import INDEX, Definition, Purpose
from leaklint.static.discovery import walk
from leaklint.static.sources import is_notebook, read_source
from leaklint.static.survey import survey

_TEST_FILE = re.compile(r"(^|/)(tests?/|test_|conftest\.py)")


@dataclass(frozen=True)
class Candidate:
    """A feature function. `obstacle` says why it is not audited until the user chooses to."""

    target: str
    keys: dict[str, Any]
    obstacle: str | None


class Lookout:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._scripts = [path for path in walk(root) if not is_notebook(path)]
        self._own_names = {
            part.removesuffix(".py") for p in self._scripts for part in p.relative_to(root).parts
        }
        self._survey = cache(lambda path: survey(read_source(path)))

    def label_functions(self) -> list[str]:
        return sorted({function.name for _, function in self._functions("label")})

    def feature_functions(self) -> list[Candidate]:
        """Those that use time; where some are named for features, only those."""
        found = [(p, f) for p, f in self._functions("features") if f.line and _keys(f)]
        return [
            Candidate(
                f"{shown_path(path)}:{function.name}",
                _keys(function),
                self._import_obstacle(path, set()) or _doubt_about(function),
            )
            for path, function in [(p, f) for p, f in found if f.is_named_for_features] or found
        ]

    def _functions(self, purpose: Purpose) -> Iterator[tuple[Path, Definition]]:
        for path in self._scripts:
            if not _TEST_FILE.search(shown_path(path)):
                yield from ((path, f) for f in self._survey(path).functions(purpose))

    def _import_obstacle(self, path: Path, seen: set[Path]) -> str | None:
        """What importing a file would stumble on, in it or in the project files that it imports."""
        if path in seen or not path.is_file():
            return None
        seen.add(path)
        if self._survey(path).script:
            return f"importing {path.name} runs a script"
        reached = [path.with_name("__init__.py")]
        for level, module in _imports(path):
            top = module.partition(".")[0]
            if not (level or top in self._own_names or top in sys.modules or find_spec(top)):
                return f"`{top}` is not installed here"
            above = [folder for folder in path.parents if folder.is_relative_to(self._root)]
            for folder in above[level - 1 : level] if level else above:
                place = folder.joinpath(*module.split("."))
                reached += [place.with_name(f"{place.name}.py"), place / "__init__.py"]
        return next(filter(None, (self._import_obstacle(file, seen) for file in reached)), None)


def _imports(path: Path) -> Iterator[tuple[int, str]]:
    """The leading dots and the name of each module that a file's top level may import."""
    with suppress(SyntaxError, ValueError, RecursionError):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.Import):
                yield from ((0, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                prefix = f"{node.module}." if node.module else ""
                yield node.level, node.module or "__init__"
                yield from ((node.level, prefix + alias.name) for alias in node.names)


def _keys(function: Definition) -> dict[str, Any]:
    """The keys that the code names, or nothing if it uses no time. An index has no name."""
    table = function.tables[0] if function.tables else None
    if not table or not (table.time or table.windows):
        return {}
    return {"time": None if table.time == INDEX else table.time, "entity": list(table.entity)}


def _doubt_about(function: Definition) -> str | None:
    if function.reads_files:
        return "it reads its own files"
    values = [p for p in function.parameters.values() if p.role == "value"]
    if "." in function.name or any(p.required and p.example is None for p in values):
        return "it may need `arguments`"
    return None if function.is_named_for_features else "its name does not say features"
