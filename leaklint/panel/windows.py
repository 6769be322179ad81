"""When a row is decided, when a value becomes known, and when a label's window closes.

Each is an instant on the table's clock, and MISSING where the row has no date.
"""

from typing import Any

import numpy as np

from leaklint.names import is_as_of_name, words_of
from leaklint.panel.clock import MISSING, Clock, read_clock
from leaklint.panel.frequency import Frequency
from leaklint.panel.stamps import DAY, Instants, to_wall

_WORDS_FOR_A_DAY = {"date", "day", "dt", "ds", "trade", "trading", "session", "business"}


def decision_times(clock: Clock, decision_time: str = "end") -> Instants:
    """An instant per distinct period; `clock.per_row` spreads them over the rows."""
    return clock.starts if decision_time == "start" else clock.ends


def window_ends(clock: Clock, horizon: float, decision_time: str = "end") -> Instants:
    """An instant per distinct period. A window that opens with its period includes that period."""
    return clock.later(horizon - 1 if decision_time == "start" else horizon)


def known_times(
    values: Any,
    name: object,
    clock: Clock,
    date_format: str | None = None,
    *,
    at_day_end: bool = False,
) -> Instants:
    """An instant per row of an as-of or label-end column. A month is known once it is over.

    A bare date is known as its day starts, or else `at_day_end`.
    """
    own = read_clock(values, name, date_format=date_format, like=clock, as_instants=True)
    # A date means the same whether it is stored as a day or as a timestamp at midnight.
    known = own.starts if own.grain == "D" else own.ends
    if at_day_end:
        is_bare = to_wall(known, clock.zone) % DAY == 0
        known = np.where(is_bare, clock.add(known, Frequency("day")) - 1, known)
    return own.per_row(known)


def describes_days(
    values: Any, name: object, clock: Clock, date_format: str | None, *, is_lagged: bool = False
) -> bool:
    """Whether an as-of column says which day a row is about, and not when the row came out.

    Timestamps at midnight may be meant as instants, as they are once a lag is added. They count
    as days only under a plain name such as `day`, beside rows that come several times a day.
    """
    if is_as_of_name(str(name)) or not clock.is_calendar:
        return False
    own = read_clock(values, name, date_format=date_format, like=clock, as_instants=True)
    is_intraday = (np.diff(to_wall(clock.starts, clock.zone) // DAY) == 0).any()
    is_plain = _WORDS_FOR_A_DAY.issuperset(words_of(str(name))) and not is_lagged
    return own.grain == "D" or bool(is_plain and is_intraday and are_bare_dates(own.ends, clock))


def are_bare_dates(instants: Instants, clock: Clock) -> bool:
    """Whether none has a time of day."""
    dated = instants[instants != MISSING]
    return clock.is_calendar and not (to_wall(dated, clock.zone) % DAY).any()


def may_come_later_that_day(known: Instants, clock: Clock, decision_time: str) -> bool:
    """Whether as-of dates count from midnight, while rows are decided before their day is over."""
    return (decision_time == "start" or clock.grain == "instant") and are_bare_dates(known, clock)
