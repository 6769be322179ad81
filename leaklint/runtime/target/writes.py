"""Diverts the files that audited code saves, so that no probe's output replaces the user's own."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

from leaklint.panel.importing import is_users

_PANDAS = ["csv", "parquet", "feather", "pickle", "excel", "json", "hdf", "stata", "orc", "html"]
_POLARS = ["csv", "parquet", "ipc", "json", "ndjson", "excel", "avro", "delta"]
# Functions and methods that take a path first, by the module or class that holds them.
_WRITERS = {
    "pandas.DataFrame": [f"to_{kind}" for kind in _PANDAS],
    "pandas.Series": [f"to_{kind}" for kind in _PANDAS],
    "pandas.ExcelWriter": ["__init__"],
    "pandas.HDFStore": ["__init__"],
    "polars.DataFrame": [f"write_{kind}" for kind in _POLARS],
    "polars.LazyFrame": [f"sink_{kind}" for kind in _POLARS],
    "numpy": ["save", "savez", "savez_compressed", "savetxt"],
    "pyarrow.parquet": ["write_table", "write_to_dataset"],
    "pyarrow.feather": ["write_feather"],
    "joblib": ["dump"],
    "torch": ["save"],
}
_READERS = {
    "pandas": [f"read_{kind}" for kind in _PANDAS],
    "polars": [f"{verb}_{kind}" for kind in _POLARS for verb in ("read", "scan")],
    "numpy": ["load"],
}
# These would change a database, so they do nothing.
_SKIPPED = {
    "pandas.DataFrame": ["to_sql"],
    "pandas.Series": ["to_sql"],
    "polars.DataFrame": ["write_database"],
}
_PATH_KEYWORDS = (
    "path",
    "path_or_buf",
    "excel_writer",
    "file",
    "fname",
    "filename",
    "where",
    "f",
    "root_path",
    "dest",
    "target",
    "workbook",
    "buf",
    "filepath_or_buffer",
    "source",
)

_SCRATCH_PREFIX = "leaklint-diverted-"

Wrapper = Callable[[Callable[..., Any]], Callable[..., Any]]


@contextmanager
def patched(holders: dict[str, list[str]], wrap: Wrapper) -> Iterator[None]:
    """Wrap functions of the libraries that have been imported, for a while."""
    with ExitStack() as undo:
        for dotted, names in holders.items():
            module, _, member = dotted.rpartition(".")
            holder = sys.modules.get(dotted) or getattr(sys.modules.get(module), member, None)
            for name in names:
                if original := getattr(holder, name, None):
                    setattr(holder, name, wraps(original)(wrap(original)))
                    undo.callback(setattr, holder, name, original)
        yield


@contextmanager
def writes_diverted(*, every_file: bool) -> Iterator[list[Any]]:
    """Tables are always diverted. Other files are, if they exist or with `every_file`.

    Gives a list that receives each table as it is saved.
    """
    scratch, saved = _Scratch(every_file), list[Any]()
    with ExitStack() as stack:
        stack.callback(scratch.remove)
        stack.enter_context(patched(_WRITERS, lambda f: _with_path(f, scratch.for_writing, saved)))
        stack.enter_context(patched(_READERS, lambda f: _with_path(f, scratch.for_reading, [])))
        stack.enter_context(patched(_SKIPPED, lambda _: lambda *_, **__: None))
        stack.enter_context(patched({"builtins": ["open"], "io": ["open"]}, scratch.opener))
        stack.enter_context(patched({"os": ["replace", "rename"]}, scratch.mover))
        stack.enter_context(
            patched({"os": ["remove", "unlink"], "shutil": ["rmtree"]}, _not_for_users)
        )
        yield saved


def is_diverted(source: Any) -> bool:
    """Whether the audited code wrote this file itself, earlier in the same call."""
    return _is_path(source) and any(p.startswith(_SCRATCH_PREFIX) for p in Path(source).parts)


class _Scratch:
    def __init__(self, every_file: bool) -> None:
        self._every_file = every_file
        self._folder: Path | None = None
        self._moved: dict[str, str] = {}

    def for_writing(self, path: Any) -> str:
        if is_diverted(path):
            return os.fspath(path)
        key = os.path.abspath(path)
        if key not in self._moved:
            self._folder = self._folder or Path(tempfile.mkdtemp(prefix=_SCRATCH_PREFIX))
            self._moved[key] = str(self._folder / f"{len(self._moved)}-{os.path.basename(key)}")
        return self._moved[key]

    def for_reading(self, path: Any) -> Any:
        return self._moved.get(os.path.abspath(path), path)

    def opener(self, original: Callable[..., Any]) -> Callable[..., Any]:
        def open_file(file: Any, mode: str = "r", *rest: Any, **keywords: Any) -> Any:
            if _is_path(file):
                is_replaced = "w" in mode and os.path.isfile(file)
                is_new = self._every_file and mode[:1] in "wax" and not str(file).startswith("/dev")
                file = self.for_writing(file) if is_replaced or is_new else self.for_reading(file)
            return original(file, mode, *rest, **keywords)

        return open_file

    def mover(self, original: Callable[..., Any]) -> Callable[..., Any]:
        def move(source: Any, destination: Any, **keywords: Any) -> None:
            moved = self.for_reading(source)
            if moved is not source or is_diverted(source):
                shutil.copyfile(moved, self.for_writing(destination))
            elif not _called_by_user():
                original(source, destination, **keywords)

        return move

    def remove(self) -> None:
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)


def _with_path(
    original: Callable[..., Any], redirect: Callable[[Any], Any], saved: list[Any]
) -> Callable[..., Any]:
    def call(*arguments: Any, **keywords: Any) -> Any:
        changed = list(arguments)
        saved.extend(
            table
            for table in arguments[:1]
            if hasattr(table, "with_columns") or hasattr(table, "iloc")
        )
        if named := [key for key in _PATH_KEYWORDS if _is_path(keywords.get(key))]:
            keywords[named[0]] = redirect(keywords[named[0]])
        elif placed := [place for place, value in enumerate(arguments[:2]) if _is_path(value)]:
            changed[placed[0]] = redirect(changed[placed[0]])
        return original(*changed, **keywords)

    return call


def _not_for_users(original: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *args, **keywords: None if _called_by_user() else original(*args, **keywords)


def _called_by_user() -> bool:
    """Whether the wrapper that asks was called from the user's code, if only through pathlib."""
    frame = sys._getframe(2)
    while frame.f_back and frame.f_globals.get("__name__", "").startswith("pathlib"):
        frame = frame.f_back
    return is_users(frame.f_code.co_filename)


def _is_path(value: Any) -> bool:
    return isinstance(value, str | Path)
