"""What a call depends on besides its arguments: files, and random generators."""

import gc
import os
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from pathlib import Path
from typing import Any

import numpy as np

from leaklint.panel.importing import is_users

TABLE_SUFFIXES = frozenset(
    [
        ".csv",
        ".tsv",
        ".parquet",
        ".pq",
        ".feather",
        ".arrow",
        ".ipc",
        ".orc",
        ".xlsx",
        ".xls",
        ".h5",
        ".hdf5",
        ".dta",
        ".sas7bdat",
        ".jsonl",
        ".db",
        ".sqlite",
        ".duckdb",
    ]
)
_OTHER_DATA_SUFFIXES = frozenset(
    [".pkl", ".pickle", ".joblib", ".npy", ".npz", ".json", ".txt", ".gz", ".zip"]
)
_READERS = {
    "polars": "read_csv read_parquet read_ipc scan_csv scan_parquet scan_ipc",
    "pandas": "read_parquet",
    "pyarrow.parquet": "read_table",
}

# An audit hook can never be removed, so one is added per process and writes to the latest sets.
_watchers: list[tuple[set[str], set[str]]] = []
_is_hooked = False


@contextmanager
def files_opened() -> Iterator[tuple[set[str], set[str]]]:
    """The user's data files that are read, and those that are written, inside the block."""
    global _is_hooked
    if not _is_hooked:
        sys.addaudithook(_on_event)
        _is_hooked = True
    _watchers.append((set(), set()))
    try:
        with _native_readers_announced():
            yield _watchers[-1]
    finally:
        _watchers.pop()


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if _watchers and event in ("open", "sqlite3.connect"):
        is_written = event == "open" and bool(arguments[2] & os.O_CREAT)
        _note(arguments[0], is_written=is_written)


def _note(file: Any, *, is_written: bool = False) -> None:
    if isinstance(file, str | os.PathLike):
        path = os.path.abspath(os.fsdecode(file))
        suffixes = set(Path(path.lower()).suffixes)
        if suffixes & (TABLE_SUFFIXES | _OTHER_DATA_SUFFIXES) and is_users(path):
            _watchers[-1][is_written].add(path)


@contextmanager
def _native_readers_announced() -> Iterator[None]:
    """These readers open their files outside Python, where no audit hook sees it."""
    originals = [
        (sys.modules[module], name, getattr(sys.modules[module], name))
        for module, names in _READERS.items()
        for name in names.split()
        if hasattr(sys.modules.get(module), name)
    ]

    def announcing(reader: Any) -> Any:
        @wraps(reader)
        def read(*arguments: Any, **options: Any) -> Any:
            if _watchers and arguments:
                _note(arguments[0])
            return reader(*arguments, **options)

        return read

    for module, name, reader in originals:
        setattr(module, name, announcing(reader))
    try:
        yield
    finally:
        for module, name, reader in originals:
            setattr(module, name, reader)


def scramble_generators() -> None:
    """Move on every generator that was made before the call, as an earlier call would have.

    Each child starts with the same copy of it, which would make its noise look repeatable.
    """
    gc.unfreeze()
    for value in gc.get_objects():
        if issubclass(type(value), np.random.BitGenerator):
            value.random_raw(1 + os.urandom(1)[0])
        elif type(value) is random.Random:
            value.seed()
