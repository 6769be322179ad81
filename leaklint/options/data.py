"""Options of `leaklint data`."""

from dataclasses import dataclass
from typing import Any

from leaklint.options.declare import COLUMN, anything, choice, number, option, several
from leaklint.options.panel import JoinOptions


@dataclass(frozen=True, kw_only=True)
class DataOptions(JoinOptions):
    split: str | None = option(COLUMN, "The column that puts each row in train, test and so on.")
    label_kind: str = option(choice("event", "return"), "What the label measures.", "event")
    data_end: Any = option(anything("DATE"), "The last date for which outcomes are known.")
    closed: str | None = option(COLUMN, "The column that marks an entity as ended.")
    outcome: str | None = option(COLUMN, "The column that marks the outcome as having happened.")
    accept: tuple[str, ...] = option(
        several(COLUMN), "Columns that are known in time, or are not features. `*` matches.", ()
    )
    ic_ceiling: float = option(
        number(0, whole=False), "The best honest rank correlation with the next return.", 0.05
    )
