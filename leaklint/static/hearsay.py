"""What the other scripts of a project say, for findings that one file alone leaves open.

Scripts that hand each other files share no values, so this goes by their text.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from leaklint.names import suggests
from leaklint.static.project import File, Project


class Question(NamedTuple):
    """Whether another file predicts one of the columns, makes one from several periods ahead, has
    them in a series, or splits rows."""

    about: Literal["target", "horizon", "series", "split"]
    columns: Sequence[str] = ()


_QUOTED = r"""["']([^"'\n]{1,80})["']"""
# `y = frame["sales"]`, or `TARGET = "sales"`, with nothing done to the column.
_AS_IT_IS = (
    rf"[ \t]*[\w.]*\[{{0,2}}[ \t]*{_QUOTED}(?!\]*\.(?:shift|pct_ch|diff|roll)|\]*[ \t]*[-+*/<>])"
)
_TARGETS = [
    re.compile(rf"\n[ \t]*(?:self\.)?[yY](?:_\w+)?[ \t]*={_AS_IT_IS}(?![^\n(]*,[ \t]*\n)"),
    *(
        re.compile(rf"""{word}\w{{0,40}}+["']?[ \t]*(?::[ \t]*\w+[ \t]*)?[=:]{_AS_IT_IS}""")
        for word in ("target", "TARGET", "label_col", "LABEL_COL")
    ),
]
_LEAD = re.compile(r"\.shift\(\s*(?:periods\s*=\s*)?-")
_ASSIGNMENT = re.compile(r"(?<=\]) ?=(?!=)")
_COLUMN_BEFORE = re.compile(r"""["'](\w+)["']\]$""")
_IN_TIME = re.compile(
    r"\.(?:shift\(|rolling\w*\(|ewm\(|pct_change\(|(?:dayofweek|day_of_week|weekday|hour)\b)"
)
_SPLIT = re.compile(r"train_test_split\(|cross_val_score\(|KFold\(")
_DATA_FILE = re.compile(r"\.(?:csv|parquet|feather|pkl)\b")
_STEM_BEFORE = re.compile(r"""["'/\\]([\w-]+)$""")
_NEAR = 80  # characters


class Hearsay:
    def __init__(self, project: Project, root: Path) -> None:
        self._files = project.files
        self._depth = len(root.parts)
        self._says: Callable[[Callable[[str], set[str]], File], set[str]] = cache(_said_in)
        self._subproject = cache(self._subproject_of)

    def confirms(self, file: File, question: Question) -> bool:
        if question.about == "series":
            return any(self._has_series(f, file, question.columns) for f in self._others(file))
        if question.about == "split":
            return any(_SPLIT.search(other.code) for other in self._others(file))
        if question.about == "horizon":
            return any(self._leads_far(other, question.columns) for other in self._others(file))
        predicting = (f for name in question.columns for f in self._predicting.get(name, ()))
        if not any(other is file or self._is_related(file, other) for other in predicting):
            return False
        led = {n for each in (file, *self._others(file)) for n in self._says(_led_columns, each)}
        return "" not in led and led.isdisjoint(question.columns)

    @cached_property
    def _predicting(self) -> dict[str, list[File]]:
        files = defaultdict(list)
        for file in self._files.values():
            for name in _targets(file.code):
                files[name].append(file)
        return files

    def _has_series(self, other: File, file: File, columns: Sequence[str]) -> bool:
        """With no column to go by, any series will do."""
        if not self._says(_steps_in_time, other):
            return False
        quoted = (f"{quote}{name}{quote}" for name in columns for quote in "\"'")
        return not columns or self._share_data(file, other) or any(q in other.code for q in quoted)

    def _leads_far(self, other: File, columns: Sequence[str]) -> bool:
        leads = self._says(_lengths_of_leads, other)
        return (
            bool(leads)
            and "1" not in leads
            and not self._says(_assigned, other).isdisjoint(columns)
        )

    def _others(self, file: File) -> Iterator[File]:
        return (other for other in self._files.values() if self._is_related(file, other))

    def _is_related(self, file: File, other: File) -> bool:
        """Of the same project, for a repository may hold several, or on the same data."""
        if other is file or file.is_test:
            return False
        own = self._subproject(file)
        return not own or self._subproject(other) in (own, "") or self._share_data(file, other)

    def _subproject_of(self, file: File) -> str:
        top, *rest = file.path.parts[self._depth :] or [""]
        return top if rest and not suggests("layout", top) else ""

    def _share_data(self, file: File, other: File) -> bool:
        """Whether one of them saves a file that the other names."""
        names = self._says(_data_files, file)
        return bool(names and names & self._says(_data_files, other)) and any(
            self._says(_saves, each) for each in (file, other)
        )


def _said_in(find: Callable[[str], set[str]], file: File) -> set[str]:
    return find(file.code)


def _targets(code: str) -> set[str]:
    return {name for pattern in _TARGETS for name in pattern.findall(code)}


def _led_columns(code: str) -> set[str]:
    """Those that are shifted ahead. An empty name stands for one that the text does not show."""
    return _before(_LEAD, _COLUMN_BEFORE, code)


def _lengths_of_leads(code: str) -> set[str]:
    return set(re.findall(rf"{_LEAD.pattern}\s*(\w*)", code))


def _assigned(code: str) -> set[str]:
    return _before(_ASSIGNMENT, _COLUMN_BEFORE, code)


def _data_files(code: str) -> set[str]:
    return _before(_DATA_FILE, _STEM_BEFORE, code) - {""}


def _steps_in_time(code: str) -> set[str]:
    return set(_IN_TIME.findall(code))


def _saves(code: str) -> set[str]:
    return set(re.findall(r"\.(?:to|write)_(?:csv|parquet|feather|pickle)\(", code))


def _before(pattern: re.Pattern[str], name: re.Pattern[str], code: str) -> set[str]:
    """A search is far quicker for a pattern that starts with plain text."""
    ends = (found.start() for found in pattern.finditer(code))
    names = (name.search(code, max(end - _NEAR, 0), end) for end in ends)
    return {found[1] if found else "" for found in names}
