"""Finds the files that a path, folder, glob or URL stands for, and their format."""

import os
import re
from dataclasses import dataclass
from glob import has_magic
from pathlib import PurePosixPath
from typing import IO, Any

import fsspec

from leaklint.errors import InputError

_SUFFIXES = {
    "parquet": (".parquet", ".parq", ".pq"),
    "feather": (".feather", ".arrow", ".ipc"),
    "workbook": (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
    "delimited": (".csv", ".tsv", ".psv", ".tab", ".txt", ".dat"),
}
_SIGNATURES = {b"PAR1": "parquet", b"ARROW1": "feather"}
_UNSUPPORTED = (".json", ".jsonl", ".pkl", ".pickle", ".h5", ".npy", ".npz", ".py", ".ipynb")


@dataclass(frozen=True)
class Files:
    """The files of one table, in order. `root` is the folder above any `name=value` folders."""

    filesystem: Any
    paths: list[str]
    root: str
    format: str

    def open(self, path: str) -> IO[bytes]:
        compression = fsspec.utils.infer_compression(path.lower())
        return self.filesystem.open(path, "rb", compression=compression)


def locate(source: str | os.PathLike[str]) -> Files:
    filesystem, path = _filesystem(os.fspath(source))
    if filesystem.isfile(path):
        paths, root = [path], path.rpartition("/")[0]
    elif filesystem.isdir(path):
        paths, root = _tables_below(path, filesystem.find(path)), path
    elif has_magic(path):
        root = re.split(r"[*?\[]", path)[0].rpartition("/")[0]
        found = [file for match in filesystem.glob(path) for file in filesystem.find(match)]
        paths = _tables_below(root, found)
    else:
        raise InputError(
            "it is not a plain file" if os.path.lexists(path) else "there is no such file"
        )
    if not paths:
        raise InputError("no Parquet, Feather, CSV or Excel file was found there")
    return Files(filesystem, paths, root, _format_by_name(paths[0]) or _peek(filesystem, paths[0]))


def _filesystem(url: str) -> tuple[Any, str]:
    if "://" not in url:
        local = fsspec.filesystem("file")
        return local, fsspec.implementations.local.make_path_posix(url)
    try:
        return fsspec.core.url_to_fs(url)
    except (ImportError, ValueError) as error:
        # Arrow has its own clients for the large object stores.
        from fsspec.implementations.arrow import ArrowFSWrapper
        from pyarrow import ArrowInvalid, fs

        try:
            filesystem, path = fs.FileSystem.from_uri(url)
        except ArrowInvalid:
            raise InputError(str(error)) from None
        return ArrowFSWrapper(filesystem), path


def _tables_below(root: str, paths: list[str]) -> list[str]:
    """Leave out markers, checksums and notes, and put part 2 before part 10."""
    visible = {path for path in paths if not re.search(r"/[._](?![^/]*=)", path[len(root) :])}
    for wanted in (*_SUFFIXES, None):
        if tables := [path for path in visible if _format_by_name(path) == wanted]:
            return sorted(tables, key=_natural_order)
    return []


def _natural_order(path: str) -> list[str | int]:
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", path)]


def _format_by_name(path: str) -> str | None:
    name = PurePosixPath(path.lower())
    suffix = (
        name.with_suffix("").suffix if fsspec.utils.infer_compression(name.name) else name.suffix
    )
    return next((format for format, suffixes in _SUFFIXES.items() if suffix in suffixes), None)


def _peek(filesystem: Any, path: str) -> str:
    if path.lower().endswith(_UNSUPPORTED):
        raise InputError("leaklint reads Parquet, Feather, CSV and Excel files")
    start = filesystem.head(path, 8)
    return next((name for mark, name in _SIGNATURES.items() if start.startswith(mark)), "delimited")
