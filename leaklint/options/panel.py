"""Options of the commands that read data."""

from dataclasses import dataclass
from typing import Any

from leaklint.options.declare import (
    COLUMN,
    anything,
    choice,
    named,
    number,
    option,
    several,
    text,
)
from leaklint.options.reading import ReadingOptions
from leaklint.options.report import ReportOptions


@dataclass(frozen=True, kw_only=True)
class KeyOptions:
    """What the columns mean. `entity` is None to infer it, and empty for one series."""

    time: str | None = option(COLUMN, "The column or index level that dates each row.")
    entity: tuple[str, ...] | None = option(
        several(COLUMN), "The columns or index levels that tell one series from another."
    )
    label: tuple[str, ...] = option(several(COLUMN), "The columns to be predicted.", ())
    horizon: float | None = option(
        number(0, whole=False), "The length of the label window, in periods of the data."
    )
    decision_time: str = option(
        choice("end", "start"), "When in its period a row's decision is made.", "end"
    )


@dataclass(frozen=True, kw_only=True)
class PanelOptions(ReportOptions, ReadingOptions, KeyOptions):
    data: Any = option(anything("PATH"), "The table to read.", is_path=True)
    label_end: str | None = option(COLUMN, "The column that dates the end of each label window.")
    frequency: str | None = option(text("FREQ"), "The data's period, such as `M`, `W` or `h`.")
    seed: int = option(number(0), "Seed for every random choice.", 0)


@dataclass(frozen=True, kw_only=True)
class JoinOptions(PanelOptions):
    tables: dict[str, Any] = option(
        named(anything("PATH")), "A side table, by name.", {}, flag="--table", is_path=True
    )
    as_of: dict[str, str] = option(
        named(COLUMN), "The column that says when a table's rows became known.", {}
    )
    scheduler: str | None = option(
        text("ADDRESS"), "Spread the work over this Dask scheduler, or `local`."
    )
