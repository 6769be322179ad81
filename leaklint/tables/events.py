"""Which value of which column says that the predicted event happened."""

import re
from collections.abc import Hashable
from dataclasses import dataclass

import pandas as pd

from leaklint.names import is_label_name
from leaklint.panel.codes import Flags, look_up
from leaklint.tables.columns import NO, YES, coded, spelled
from leaklint.tables.roles import Roles

_HAS_WINDOW = re.compile(r"_\d+[dwmqy]$", re.IGNORECASE)  # as in default_12m


@dataclass(frozen=True)
class Event:
    """The rows whose `column` has one of the `spellings`."""

    column: Hashable
    spellings: frozenset[str]

    def in_rows(self, frame: pd.DataFrame) -> Flags:
        codes, distinct = coded(frame, self.column)
        return look_up(spelled(distinct).isin(self.spellings), codes, False)


def find_event(preview: pd.DataFrame, roles: Roles) -> Event | None:
    """With no label declared, a two-valued column with a label's name stands in."""
    named = (name for name in roles.features(preview)[::-1] if _sounds_like_a_label(str(name)))
    for name in roles.labels or named:
        counts = spelled(
            pd.Index(preview[name].dropna().iloc[:: len(preview) // 20_000 + 1])
        ).value_counts()
        if len(counts) == 2:
            is_yes_or_no = counts.index.isin(NO | {"-1"}).any() and counts.index.isin(YES).any()
            return Event(name, YES if is_yes_or_no else frozenset(counts.index[-1:]))
        if roles.labels and counts.index.isin(YES | NO).all():
            return Event(name, YES)
    return None


def _sounds_like_a_label(name: str) -> bool:
    return is_label_name(name) or bool(_HAS_WINDOW.search(name))
