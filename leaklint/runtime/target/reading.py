"""Makes code that reads its own files a function of those tables."""

import sys
from collections.abc import Callable
from contextlib import chdir
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any

from leaklint.outline import Definition
from leaklint.panel.importing import is_users
from leaklint.panel.reading import as_pandas
from leaklint.runtime.inputs.containers import is_polars, polars_frame
from leaklint.runtime.target.binding import is_table
from leaklint.runtime.target.calling import as_polars
from leaklint.runtime.target.writes import is_diverted, patched, writes_diverted

_FORMATS = ["csv", "table", "parquet", "feather", "pickle", "excel", "json", "hdf", "stata", "sas"]
_FORMATS += ["orc", "fwf", "sql", "sql_query", "sql_table", "ipc", "ndjson", "database"]
_READERS = {
    "pandas": [f"read_{kind}" for kind in _FORMATS],
    "polars": [f"{verb}_{kind}" for kind in _FORMATS for verb in ("read", "scan")],
}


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
            if is_diverted(source):  # no input: a step on the way, which has to be audited too
                return original(source, *rest, **keywords)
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
            own = [stem] if stem.isidentifier() else []
            names = [*own, *unnamed] if self.found.table(stem) else [*unnamed, *own]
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
