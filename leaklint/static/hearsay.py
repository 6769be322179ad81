"""What the other scripts of a pipeline say, for findings that one file alone leaves open.

Scripts that hand each other files share no values, so this goes by their text.
"""

import re
from functools import cache
from pathlib import Path

from leaklint.static.project import File, Project
from leaklint.static.results import Record

# `y = frame["sales"]`, or `TARGET = "sales"`, with nothing done to the column.
_TARGET = re.compile(
    r"""(?<!\w)(?:y|y_\w+|\w*target\w*|label_col\w*)["']?[ \t]*(?::[ \t]*\w+[ \t]*)?[=:]"""
    r"""[ \t]*[\w.]*\[{0,2}[ \t]*["']([^"'\n]+)["']"""
    r"""(?!\]*\.(?:shift|pct_change|diff|rolling)|\]*[ \t]*[-+*/<>])""",
    re.IGNORECASE,
)
_LEAD = re.compile(r"(?:[\"'](\w{1,80})[\"']\]\.|\.)shift\(\s*(?:periods\s*=\s*)?-")
_LAG = re.compile(r"\.(?:shift|rolling|rolling_mean|ewm)\(")
_DATA_FILE = re.compile(r"""["'/\\]([\w-]{1,80})\.(?:csv|parquet|feather|pkl)\b""")
_SAVE = re.compile(r"\.(?:to|write)_(?:csv|parquet|feather|pickle)\(")


class Hearsay:
    def __init__(self, project: Project, root: Path) -> None:
        self._files = project.files
        self._root = root
        self._under = cache(self._files_under)
        self._says = cache(self._find)
        self._linked = cache(self._linked_by_data)
        self._targets = cache(self._targets_near)

    def confirms(self, record: Record) -> bool:
        """Whether other files meet the condition that a judge put on a finding."""
        file = self._files[Path(record["path"])]
        if record["if_series"]:
            return any(
                self._says(_LAG, other) and self._says(_SAVE, other) for other in self._linked(file)
            )
        return not self._targets(file).isdisjoint(record["if_target"])

    def _find(self, pattern: re.Pattern[str], file: File) -> set[str]:
        return {found for cell in file.source.cells for found in pattern.findall(cell.code)}

    def _linked_by_data(self, file: File) -> list[File]:
        """The other files that name one of the same data files."""
        names = self._says(_DATA_FILE, file)
        others = self._files.values() if names else ()
        return [
            other for other in others if other is not file and names & self._says(_DATA_FILE, other)
        ]

    def _targets_near(self, file: File) -> set[str]:
        """Columns that are predicted on their own row. One that may be shifted ahead is not."""
        folder = file.path.parts[: len(self._root.parts) + 1]
        if folder == file.path.parts:
            folder = folder[:-1]
        near = [*self._under(folder)]
        near += self._linked(file) if self._says(_SAVE, file) else []
        led = {name for other in near for name in self._says(_LEAD, other)}
        if "" in led:
            return set()
        return {name for other in near for name in self._says(_TARGET, other)} - led

    def _files_under(self, folder: tuple[str, ...]) -> list[File]:
        return [file for path, file in self._files.items() if path.parts[: len(folder)] == folder]
