"""Finds the files to check, and the project that a file belongs to."""

from collections.abc import Sequence
from pathlib import Path


def walk(folder: Path, exclude: Sequence[str] = ()) -> list[Path]:
    """The Python files and notebooks under a folder, sorted; `exclude` is relative to it."""
    return sorted(p for p in folder.rglob("*") if p.suffix in (".py", ".ipynb"))
