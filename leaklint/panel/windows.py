"""When a row is decided, when a value becomes known, and when a label's window closes.

Each is an instant on the table's clock, and MISSING where the row has no date.
"""

from typing import Any

from leaklint.panel.clock import Clock, read_clock
from leaklint.panel.stamps import Instants


def decision_times(clock: Clock, decision_time: str = "end") -> Instants:
    """An instant per distinct period; `clock.per_row` spreads them over the rows."""
    return clock.starts if decision_time == "start" else clock.ends


def window_ends(clock: Clock, horizon: float, decision_time: str = "end") -> Instants:
    """An instant per distinct period. A window that opens with its period includes that period."""
    return clock.later(horizon - 1 if decision_time == "start" else horizon)


def known_times(
    values: Any, name: object, clock: Clock, date_format: str | None = None
) -> Instants:
    """An instant per row of an as-of or label-end column. A month is known once it is over."""
    own = read_clock(values, name, date_format=date_format, like=clock, as_instants=True)
    # A date means the same whether it is stored as a day or as a timestamp at midnight.
    return own.per_row(own.starts if own.grain == "D" else own.ends)
