"""What each column of a table is for."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

import pandas as pd

from leaklint.errors import InputError
from leaklint.names import is_as_of_name, is_entity_name, is_time_name, words_of
from leaklint.options.data import DataOptions
from leaklint.panel.clock import holds_dates
from leaklint.panel.keys import find_name, key_names, key_values, resolve_keys

# Dates from a subject's past or from its end. Measured against one, honest dates would look late.
_NOT_A_DECISION = frozenset(
    [
        "birth",
        "dob",
        "born",
        "open",
        "opened",
        "opening",
        "first",
        "earliest",
        "since",
        "signup",
        "registration",
        "registered",
        "join",
        "joined",
        "hire",
        "founded",
        "last",
        "closed",
        "death",
        "end",
    ]
)


@dataclass(frozen=True, kw_only=True)
class Roles:
    """A table that `has_histories` follows entities, or one series, through time.

    Any other is a set of records, such as one row per loan, whose `time` may be unknown.
    """

    time: Hashable | None
    entity: tuple[Hashable, ...] = ()
    has_histories: bool = True
    labels: tuple[Hashable, ...] = ()
    label_end: Hashable | None = None
    split: Hashable | None = None
    closed: Hashable | None = None
    outcome: Hashable | None = None
    accepted: tuple[Hashable, ...] = ()

    @property
    def declared(self) -> list[Hashable]:
        """The columns that describe the rows and their labels."""
        single = (self.time, self.label_end, self.split, self.closed, self.outcome)
        return [*self.entity, *self.labels, *(name for name in single if name is not None)]

    def features(self, preview: pd.DataFrame) -> list[Hashable]:
        others = {*self.declared, *self.accepted}
        return [name for name in preview.columns if name not in others]


def assign_roles(preview: pd.DataFrame, options: DataOptions) -> Roles:
    names = key_names(preview)

    def column(wanted: str | None, what: str) -> Hashable | None:
        return None if wanted is None else find_name(wanted, names, f"{what} column")

    roles = Roles(
        time=None,
        labels=tuple(column(name, "label") for name in options.label),
        label_end=column(options.label_end, "label-end"),
        split=column(options.split, "split"),
        closed=column(options.closed, "closed"),
        outcome=column(options.outcome, "outcome"),
        accepted=tuple(name for name in names if _is_accepted(name, options)),
    )
    entity = tuple(column(name, "entity") for name in options.entity or ())
    try:
        keys = resolve_keys(preview, options.time, options.entity, exclude=roles.declared)
    except InputError:
        if options.time is not None or not roles.labels:
            raise
        return replace(roles, entity=entity, has_histories=False)
    entity = keys.entity
    if options.entity is None and not entity:
        entity = _id_of_crowded_periods(preview, keys.time, roles)
    return replace(roles, time=keys.time, entity=entity)


def as_records(roles: Roles, preview: pd.DataFrame, options: DataOptions) -> Roles:
    """The roles once the keys have turned out not to form series.

    Structure can then no longer tell the decision date from the others, so only a name can.
    """
    time = roles.time
    if options.time is None:
        dates = [n for n in [time, *roles.features(preview)] if is_dated(preview, n)]
        complete = [n for n in dates if pd.isna(key_values(preview, n)).mean() < 0.02]
        named = [name for name in complete if is_time_name(str(name))]
        time = dates[0] if len(dates) == 1 else named[0] if len(named) == 1 else None
        if not _NOT_A_DECISION.isdisjoint(words_of(str(time))):
            time = None
    entity = roles.entity if options.entity else ()
    return replace(roles, time=time, entity=entity, has_histories=False)


def describe(roles: Roles, options: DataOptions) -> str:
    time_mark, entity_mark = (
        " (inferred)" if given is None else "" for given in (options.time, options.entity)
    )
    time = (
        "No column dates the rows" if roles.time is None else f"Time is '{roles.time}'{time_mark}"
    )
    if roles.entity:
        names = " + ".join(f"'{name}'" for name in roles.entity)
        return f"{time}; the entity is {names}{entity_mark}."
    return f"{time}; " + (
        f"one series{entity_mark}." if roles.has_histories else "each row stands alone."
    )


def is_dated(preview: pd.DataFrame, name: Hashable) -> bool:
    """Numbers such as 200906 could be amounts, so they are dates only under a name that says so."""
    values = key_values(preview, name)
    is_number = pd.api.types.is_numeric_dtype(values.dtype)
    if is_number and not (is_time_name(str(name)) or is_as_of_name(str(name))):
        return False
    return values.dtype.kind == "M" or holds_dates(values.dropna())


def _is_accepted(name: Hashable, options: DataOptions) -> bool:
    folded = str(name).casefold()
    patterns = (pattern.casefold() for pattern in options.accept)
    return any(folded == pattern or fnmatchcase(folded, pattern) for pattern in patterns)


def _id_of_crowded_periods(
    preview: pd.DataFrame, time: Hashable, roles: Roles
) -> tuple[Hashable, ...]:
    """In date order, a large panel's preview may not show any entity twice."""
    if key_values(preview, time).nunique() > len(preview) / 2:
        return ()
    named = [n for n in roles.features(preview) if n != time and is_entity_name(str(n))]
    return tuple(named[:1])
