"""Finds the files to check, and the project that a file belongs to."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from leaklint.errors import InputError

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_SUFFIXES = (".py", ".ipynb")
_NOT_THE_USERS = frozenset(
    {".git", ".hg", ".svn", ".tox", ".nox", ".venv", ".eggs", ".pixi", ".ipynb_checkpoints"}
    | {".leaklint_cache", ".mypy_cache", "__pycache__", "node_modules", "site-packages"}
)
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")
_ROOT_MARKS = (".git", ".hg", "leaklint.yaml", "pyproject.toml", "setup.py")

# The patterns of a .gitignore file, and the folder that they are relative to.
_Ignores = list[tuple[Path, "GitIgnoreSpec"]]


def walk(
    folder: Path, exclude: Sequence[str] = (), on_error: Callable[[OSError], None] | None = None
) -> list[Path]:
    """The Python files and notebooks under a folder, sorted; `exclude` is relative to it."""
    top = _inherited_ignores(folder)
    always = [(folder, _patterns(tuple(exclude)))] if exclude else []
    ignores_in = {folder: top}
    found = []
    for name, subfolders, files in os.walk(folder, onerror=on_error):
        here = Path(name)
        ignores = ignores_in.pop(here)
        if here != folder and any(mark in files + subfolders for mark in _ENVIRONMENT_MARKS):
            subfolders.clear()
            continue
        if ".gitignore" in files:
            ignores = ignores + _gitignore(here)
        subfolders[:] = [
            sub
            for sub in subfolders
            if sub not in _NOT_THE_USERS and not _ignored(here / sub, ignores + always, "/")
        ]
        ignores_in |= {here / sub: ignores for sub in subfolders}
        paths = [here / file for file in files if file.endswith(_SUFFIXES)]
        found += [p for p in paths if os.path.isfile(p) and not _ignored(p, ignores + always)]
    return sorted(found)


def matches(path: Path, patterns: Iterable[str], base: Path) -> bool:
    """Whether `.gitignore`-style patterns, relative to `base`, select a file."""
    if not (patterns := tuple(patterns)):
        return False
    return _patterns(patterns).match_file("/".join(_below(base, path)) or path)


def is_generated(path: Path, base: Path) -> bool:
    """Whether a file lies in a folder below `base` that a walk never enters."""
    return not _NOT_THE_USERS.isdisjoint(_below(base, path))


def _below(base: Path, path: Path) -> tuple[str, ...]:
    """The steps down from `base` to a path, if any. `Path.relative_to` is slow for each file."""
    depth = len(base.parts)
    return path.parts[depth:] if path.parts[:depth] == base.parts else ()


def project_root(folder: Path, fallback: Path) -> Path:
    """Where the callers and helpers of a folder's files are looked for."""
    for above in (folder, *folder.parents):
        if above.name == "site-packages":
            break
        if any(os.path.exists(os.path.join(above, mark)) for mark in _ROOT_MARKS):
            return above
    here = Path.cwd()
    if here in fallback.parents and not Path.home().is_relative_to(here):
        return here
    while os.path.exists(fallback.parent / "__init__.py") and fallback != fallback.parent:
        fallback = fallback.parent
    return fallback


@lru_cache(maxsize=256)
def _patterns(lines: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(lines)
    except ValueError as error:
        raise InputError(f"A file pattern is not valid: {error}") from None


def _gitignore(folder: Path) -> _Ignores:
    try:
        text = (folder / ".gitignore").read_text(encoding="utf-8-sig", errors="replace")
        return [(folder, _patterns(tuple(text.splitlines())))]
    except (OSError, InputError):  # ignoring less only means that more is checked
        return []


def _inherited_ignores(folder: Path) -> _Ignores:
    """The repository's patterns from above a folder, unless they hide it: it was asked for."""
    ignores: _Ignores = []
    for below, above in zip((folder, *folder.parents), (*folder.parents, None), strict=True):
        if os.path.exists(below / ".git"):
            return [] if _ignored(folder, ignores, "/") else ignores
        ignores = (_gitignore(above) if above else []) + ignores
    return []


def _ignored(path: Path, ignores: _Ignores, slash: str = "") -> bool:
    for base, spec in reversed(ignores):
        verdict = spec.check_file("/".join(_below(base, path)) + slash).include
        if verdict is not None:
            return verdict
    return False
