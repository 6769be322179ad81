"""Parses a file, and finds the project's own files behind its imports."""

import ast
import warnings
from pathlib import Path

from leaklint.static.sources import Source

_MOST_FOLDERS_UP = 4


def parsed_cells(source: Source) -> list[tuple[int | None, ast.Module]]:
    """The cells that parse, by number. Running the file is what reports the others."""
    cells = []
    for cell in source.cells:
        try:
            with warnings.catch_warnings(action="ignore"):
                cells.append((cell.number, ast.parse(cell.code)))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return cells


def imported_file(importer: Path, module: str, level: int) -> Path | None:
    folders = importer.parents[level - 1 : level] if level else importer.parents[:_MOST_FOLDERS_UP]
    for folder in folders:
        base = folder.joinpath(*module.split("."))
        for path in (base / "__init__.py", base.parent / f"{base.name}.py"):
            if "site-packages" not in path.parts and path.is_file():
                return path
    return None
