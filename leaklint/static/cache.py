"""Keeps each file's result while it, the modules that it used, the rules and the options stand.

The cache is one JSON file with a checksum, replaced whole. If it is damaged, or cannot be read or
written, a check only takes longer.
"""

import contextlib
import json
import os
import sys
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from leaklint.catalog import bundled
from leaklint.errors import InputError
from leaklint.files import write_atomically
from leaklint.options.check import CheckOptions
from leaklint.options.report import ReportOptions
from leaklint.static.hearsay import Hearsay, Question
from leaklint.static.project import File, Project, digest_of
from leaklint.static.results import FileResult

# All other options are taken to bear on what is found in a file.
_APPLIED_ELSEWHERE = {
    *(option.name for option in fields(ReportOptions)),
    *("include", "exclude", "force_exclude", "per_file_ignores", "no_cache"),
}


class Cache:
    def __init__(
        self, root: Path, options: CheckOptions, project: Project, hearsay: Hearsay
    ) -> None:
        self._hearsay = hearsay
        self._project = project
        self._entries: dict[str, Any] = {}
        self._path: Path | None = None
        if not options.no_cache:
            folder = Path(os.environ.get("LEAKLINT_CACHE_DIR") or root / ".leaklint_cache")
            # Findings hold paths as they are shown, which depends on the working folder.
            chosen = {k: v for k, v in vars(options).items() if k not in _APPLIED_ELSEWHERE}
            settings = [str(root), os.getcwd(), chosen]
            self._path = folder / f"{digest_of(repr(settings))}.json"
            self._version = digest_of(repr([sys.version, *_stamps(options)]))
            self._entries = self._read(self._path)

    def get(self, file: File) -> FileResult | None:
        if not (entry := self._entries.get(str(file.path))):
            return None
        result = FileResult(**entry)
        is_current = result.digest == self._project.digest(file, result.modules) and all(
            self._hearsay.confirms(file, Question(*asked)) == answer
            for asked, answer in result.answers
        )
        return result if is_current else None

    def put(self, results: dict[File, FileResult]) -> None:
        if self._path is None or not results:
            return
        self._entries |= {str(file.path): vars(r) for file, r in results.items() if r.digest}
        paths = set(map(str, self._project.files))
        body = json.dumps({path: entry for path, entry in self._entries.items() if path in paths})
        with contextlib.suppress(InputError, OSError):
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
    """What changes when libcst does, or leaklint's code or rules, or the user's API files."""
    libcst = find_spec("libcst")
    stamps: list[object] = [os.stat(libcst.origin).st_mtime_ns] if libcst and libcst.origin else []
    for top in (Path(__file__).parents[1], bundled("rules")):
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
            own = (name for name in sorted(names) if name.endswith((".py", ".yaml")))
            stats = (os.stat(os.path.join(folder, name)) for name in own)
            stamps += [(stat.st_size, stat.st_mtime_ns) for stat in stats]
    for path in options.apis:
        with contextlib.suppress(OSError):  # reported when the file is loaded
            stamps.append(Path(path).read_bytes())
    return stamps
