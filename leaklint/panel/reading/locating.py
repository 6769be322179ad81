"""Finds the files that a path, folder, glob or URL stands for, and their format."""

import os
import re
from dataclasses import dataclass
from glob import has_magic
from pathlib import PurePosixPath
from typing import IO, Any
from urllib.parse import unquote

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
        compression = fsspec.utils.infer_compression(_without_query(path).lower())
        return self.filesystem.open(path, "rb", compression=compression)


def locate(source: str | os.PathLike[str]) -> Files:
    filesystem, path = _filesystem(os.fspath(source))
    if is_url(source) and not _is_web(path) and not filesystem.exists(path):
        path = unquote(path)  # to pyarrow and to browsers, `%20` is a space
    paths, root = _find(filesystem, path)
    if not paths:
        raise InputError("no Parquet, Feather, CSV or Excel file was found there")
    if _is_web(path) and not _serves_ranges(filesystem, paths[0]):
        filesystem = fsspec.filesystem("http", cache_type="all")
    return Files(filesystem, paths, root, _format_by_name(paths[0]) or _peek(filesystem, paths[0]))


def is_url(source: object) -> bool:
    return "://" in str(source)


def _find(filesystem: Any, path: str) -> tuple[list[str], str]:
    """The files, and their root. On a web server a folder is also a file: its listing."""
    if filesystem.exists(path):
        if filesystem.isdir(path):
            return _tables_below(path, filesystem.find(path)), path
        if filesystem.isfile(path):
            return [path], path.rpartition("/")[0]
    if has_magic(_without_query(path)):
        root = re.split(r"[*?\[]", path)[0].rpartition("/")[0]
        matches = filesystem.glob(path, detail=True)
        found = [
            file
            for match, about in matches.items()
            for file in ([match] if about["type"] == "file" else filesystem.find(match))
        ]
        return _tables_below(root, found), root
    if _is_web(path):
        raise InputError("there is no such file, or the server is down or refuses it")
    raise InputError("it is not a plain file" if os.path.lexists(path) else "there is no such file")


def _is_web(path: str) -> bool:
    return path.startswith(("http://", "https://"))


def _without_query(path: str) -> str:
    return path.partition("?")[0] if _is_web(path) else path


def _serves_ranges(filesystem: Any, url: str) -> bool:
    """Parquet is read from its end, and a simple server can only send whole files."""
    with filesystem.open(url, block_size=1) as file:
        try:
            file.seek(1)
            file.read(1)
        except ValueError:
            return False
    return True


def _filesystem(url: str) -> tuple[Any, str]:
    if not is_url(url):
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
    if _is_web(root):  # a listing spells the folder `year=2009` as `year%3D2009`
        paths = [re.sub("(?i)%3D", "=", path) for path in paths]
    visible = {path for path in paths if not re.search(r"/[._](?![^/]*=)", path[len(root) :])}
    for wanted in (*_SUFFIXES, None):
        if tables := [path for path in visible if _format_by_name(path) == wanted]:
            return sorted(tables, key=_natural_order)
    return []


def _natural_order(path: str) -> list[str | int]:
    return [int(part) if part.isdecimal() else part for part in re.split(r"(\d+)", path)]


def _format_by_name(path: str) -> str | None:
    name = PurePosixPath(_without_query(path).lower())
    suffix = (
        name.with_suffix("").suffix if fsspec.utils.infer_compression(name.name) else name.suffix
    )
    return next((format for format, suffixes in _SUFFIXES.items() if suffix in suffixes), None)


def _peek(filesystem: Any, path: str) -> str:
    if _without_query(path).lower().endswith(_UNSUPPORTED):
        raise InputError("leaklint reads Parquet, Feather, CSV and Excel files")
    start = filesystem.head(path, 8)
    return next((name for mark, name in _SIGNATURES.items() if start.startswith(mark)), "delimited")
