"""The ways to tell when a row's values became known: its own dates, and those of side tables."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError, did_you_mean
from leaklint.names import is_as_of_name, is_entity_name, is_label_name, suggests, words_of
from leaklint.options.data import DataOptions
from leaklint.panel.clock import MISSING, Clock, read_clock
from leaklint.panel.codes import look_up
from leaklint.panel.frequency import NANOSECONDS_IN
from leaklint.panel.history import NEVER, Integers
from leaklint.panel.keys import find_name, folded, key_names, key_values
from leaklint.panel.windows import describes_days, known_times, may_come_later_that_day
from leaklint.tables.columns import coded_rows, plain
from leaklint.tables.roles import Roles, is_dated


@dataclass(frozen=True)
class OwnDates:
    """A date column of the table. An as-of column says when `feature` became known.

    It may be later than the decision by `slack`, where one of the two has no time zone.
    A bare date is known as its day starts, or else `at_day_end`.
    """

    column: Hashable
    feature: Hashable
    is_as_of: bool
    is_declared: bool = False
    slack: int = 0
    at_day_end: bool = False

    @property
    def columns(self) -> list[Hashable]:
        return [self.column]


@dataclass(frozen=True, eq=False)
class Lookup:
    """When a side table first had a record for each of `keys`.

    The keys are the values of `columns`, and then the row's period if the join is on `time`.
    With a `feature`, that column is among them: the record must hold the row's own value.
    """

    table: str
    as_of: Hashable
    columns: list[Hashable]
    time: Hashable | None
    feature: Hashable | None
    keys: pd.Index
    earliest: Integers
    is_snapshot: bool

    def known_times(self, frame: pd.DataFrame, starts: Integers) -> Integers:
        """MISSING where the row has no key, and `UNMATCHED` where the side table lacks it."""
        codes, keys = _keys(frame, self.columns, self.time, starts)
        found = look_up(self.earliest, self.keys.get_indexer(keys), UNMATCHED)
        return look_up(found, codes, MISSING)


Dating = OwnDates | Lookup
UNMATCHED = MISSING + 1
_WIDEST_ZONE = 14 * NANOSECONDS_IN["hour"]


def own_dates(
    preview: pd.DataFrame, roles: Roles, clock: Clock, options: DataOptions
) -> list[OwnDates]:
    """The declared as-of columns, and every other date but those that are meant to lie ahead."""
    declared = [
        _declared(subject, preview, clock, options)
        for subject in options.as_of
        if subject not in options.tables
    ]
    taken = {dating.column for dating in declared}
    others = (name for name in roles.features(preview) if name not in taken)
    return [*declared, *filter(None, (_recognised(n, preview, clock, options) for n in others))]


def vague_dates(
    datings: list[Dating], preview: pd.DataFrame, clock: Clock, options: DataOptions
) -> Iterator[str]:
    """A sentence for each as-of column that cannot tell whether a same-day value was in time."""
    for dating in datings:
        if isinstance(dating, Lookup) and dating.feature is None:
            name, known = dating.as_of, dating.earliest[dating.earliest != UNMATCHED]
        elif isinstance(dating, OwnDates) and dating.is_as_of and not dating.at_day_end:
            name = dating.column
            known = known_times(key_values(preview, name), name, clock, options.date_format)
        else:
            continue
        if may_come_later_that_day(known, clock, options.decision_time):
            yield (
                f"'{name}' has no time of day, so its values count as known as their day starts. "
                "If they come later, add that time to it."
            )


def _declared(subject: str, preview: pd.DataFrame, clock: Clock, options: DataOptions) -> OwnDates:
    """`--as-of SUBJECT=COLUMN`, where the subject is not a side table."""
    names = key_names(preview)
    try:
        column = find_name(options.as_of[subject], names, "as-of column")
    except InputError:
        if hint := did_you_mean(subject, options.tables):
            raise InputError(f"There is no table '{subject}'.{hint}") from None
        raise
    feature = subject if subject in names else column
    at_day_end = describes_days(key_values(preview, column), column, clock, options.date_format)
    return OwnDates(column, feature, is_as_of=True, is_declared=True, at_day_end=at_day_end)


def _recognised(
    name: Hashable, preview: pd.DataFrame, clock: Clock, options: DataOptions
) -> OwnDates | None:
    if suggests("due-dates", str(name)) or is_label_name(str(name)):
        return None
    is_as_of = is_as_of_name(str(name))
    if is_as_of and _counts_like(clock, preview[name]):
        return OwnDates(name, name, is_as_of=True)
    if not clock.is_calendar or (own := _clock_of(preview, name, options)) is None:
        return None
    may_be_zone = not is_as_of and (own.zone is None) != (clock.zone is None)
    return OwnDates(name, name, is_as_of, slack=_WIDEST_ZONE if may_be_zone else 0)


def _counts_like(clock: Clock, values: "pd.Series[Any]") -> bool:
    """Plain years or steps date a value only under the plainest name, on a clock of their kind."""
    if values.dtype.kind not in "iuf" or "asof" not in "".join(words_of(str(values.name))):
        return False
    are_years = clock.grain == "Y-DEC" and values.dropna().isin(range(1700, 2200)).all()
    return bool(are_years) or not clock.is_calendar


def _clock_of(preview: pd.DataFrame, name: Hashable, options: DataOptions) -> Clock | None:
    """None for a column that does not hold dates, or only begins with some."""
    if not is_dated(preview, name):
        return None
    try:
        return read_clock(preview[name], name, date_format=options.date_format, as_instants=True)
    except InputError as error:
        if is_as_of_name(str(name)) or "day-first" in str(error):
            raise
        return None


def lookups(
    name: str,
    side: pd.DataFrame,
    preview: pd.DataFrame,
    roles: Roles,
    clock: Clock,
    options: DataOptions,
) -> list[Lookup]:
    """One lookup by the join's keys, and one per column in both tables; none if it is undated."""
    as_of = _as_of_column(name, side, options.as_of)
    if as_of is None:
        return []
    own = {folded(column): column for column in key_names(side)}
    shared = {c: own[folded(c)] for c in key_names(preview) if folded(c) in own}
    shared = {column: there for column, there in shared.items() if there != as_of}
    shared.pop("index", None)
    ids = [c for c in roles.entity if c in shared] or [c for c in shared if is_entity_name(str(c))]
    features = [c for c in roles.features(preview) if c in shared and c not in ids]
    time = roles.time if roles.time in shared else None
    dates = (key_values(side, as_of), as_of, clock, options.date_format)
    known = known_times(*dates, at_day_end=describes_days(*dates))
    frame = pd.DataFrame(
        {c: _like(key_values(side, shared[c]), preview, c) for c in [*ids, *features]},
        index=range(len(side)),
    )
    starts = np.zeros(len(side), np.int64)
    if time is not None:
        dated = read_clock(
            key_values(side, shared[time]), time, date_format=options.date_format, like=clock
        )
        starts = _period_starts(dated.per_row(dated.starts), clock)

    def lookup(feature: Hashable | None) -> Lookup:
        columns, on_time = (ids, time) if feature is None else ([*ids, feature], None)
        codes, keys = _keys(frame, columns, on_time, starts)
        usable = (codes >= 0) & (known != MISSING)
        earliest = np.full(len(keys), NEVER)
        np.minimum.at(earliest, codes[usable], known[usable])
        is_snapshot = on_time is not None or bool((earliest[codes[usable]] == known[usable]).all())
        earliest[earliest == NEVER] = UNMATCHED
        return Lookup(name, as_of, columns, on_time, feature, keys, earliest, is_snapshot)

    return [lookup(feature) for feature in [None, *features]]


def _as_of_column(name: str, side: pd.DataFrame, declared: Mapping[str, str]) -> Hashable | None:
    if name in declared:
        return find_name(declared[name], key_names(side), f"as-of column in '{name}' named")
    named = (c for c in key_names(side) if is_as_of_name(str(c)) and is_dated(side, c))
    return next(named, None)


def _like(values: Any, preview: pd.DataFrame, name: Hashable) -> Any:
    """Ids are often numbers in one file and text in another."""
    values = pd.Series(values.array)
    wanted = key_values(preview, name).dropna()
    is_number = pd.api.types.is_numeric_dtype
    if len(wanted) and isinstance(wanted.array[0], str) and is_number(values.dtype):
        return values.astype(str).str.removesuffix(".0").where(values.notna())
    if is_number(wanted.dtype) and not is_number(values.dtype):
        return pd.to_numeric(values.astype(object), errors="coerce")
    return values


def _period_starts(instants: Integers, clock: Clock) -> Integers:
    """The start of the table's period that holds each instant, however each table stamps it."""
    holder = np.searchsorted(clock.starts, instants, side="right") - 1
    return np.where(
        (holder >= 0) & (instants <= clock.ends[holder]), clock.starts[holder], instants
    )


def _keys(
    frame: pd.DataFrame, columns: list[Hashable], time: Hashable | None, starts: Integers
) -> tuple[Integers, pd.Index]:
    if time is None:
        return coded_rows(frame, columns)
    keyed = pd.DataFrame(
        {column: plain(frame, column).array for column in columns} | {time: starts}
    )
    return coded_rows(keyed, [*columns, time])
