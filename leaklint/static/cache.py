"""Keeps each file's result while it, the modules that it used, the rules and the options stand.

The cache is one JSON file with a checksum, replaced whole. If it is damaged, or cannot be read or
written, a check only takes longer.
"""

import contextlib
import json
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any

from leaklint.catalog import bundled
from leaklint.errors import InputError
from leaklint.files import write_atomically
from leaklint.options.check import CheckOptions
from leaklint.static.project import File, Project, digest_of
from leaklint.static.results import FileResult

_OPTIONS = (
    "time",
    "entity",
    "label",
    "horizon",
    "decision_time",
    "label_functions",
    "post_outcome",
)


class Cache:
    def __init__(self, root: Path, options: CheckOptions, project: Project) -> None:
        self._module_digest = cache(project.digest)
        self._paths = {str(path) for path in project.files}
        self._entries: dict[str, Any] = {}
        self._path: Path | None = None
        if not options.no_cache:
            folder = Path(os.environ.get("LEAKLINT_CACHE_DIR") or root / ".leaklint_cache")
            # Findings hold paths as they are shown, which depends on the working folder.
            settings = [str(root), os.getcwd(), *(getattr(options, name) for name in _OPTIONS)]
            self._path = folder / f"{digest_of(repr(settings))}.json"
            self._version = digest_of(repr([sys.version, *_stamps(options)]))
            self._entries = self._read(self._path)

    def get(self, file: File) -> FileResult | None:
        entry = self._entries.get(str(file.path))
        if not entry or entry["digest"] != file.digest:
            return None
        result = FileResult(**entry["result"])
        is_current = all(self._module_digest(name) == was for name, was in result.modules.items())
        return result if is_current else None

    def put(self, results: dict[File, FileResult]) -> None:
        if self._path is None:
            return
        for file, result in results.items():
            if result.is_lasting:
                result.modules = {name: self._module_digest(name) for name in result.modules}
                self._entries[str(file.path)] = {"digest": file.digest, "result": vars(result)}
        body = json.dumps({path: e for path, e in self._entries.items() if path in self._paths})
        with contextlib.suppress(InputError):
            if not self._path.parent.exists():
                write_atomically(self._path.parent / ".gitignore", b"*\n")
            write_atomically(self._path, f"{digest_of(self._version + body)}\n{body}".encode())

    def _read(self, path: Path) -> dict[str, Any]:
        try:
            checksum, _, body = path.read_text(encoding="ascii").partition("\n")
        except (OSError, ValueError):
            return {}
        return json.loads(body) if checksum == digest_of(self._version + body) else {}


def _stamps(options: CheckOptions) -> list[object]:
    """What changes when leaklint's code or rules do, or the user's API files."""
    stamps: list[object] = []
    for top in (Path(__file__).parent, bundled("rules")):
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
            stats = (os.stat(os.path.join(folder, name)) for name in sorted(names))
            stamps += [(stat.st_size, stat.st_mtime_ns) for stat in stats]
    for path in options.apis:
        with contextlib.suppress(OSError):  # reported when the file is loaded
            stamps.append(Path(path).read_bytes())
    return stamps
