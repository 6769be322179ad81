"""Draws the values of one column: persistent within an entity, with rare extremes and holes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leaklint.names import suggests, words_of
from leaklint.panel.codes import Floats
from leaklint.runtime.synthetic.plan import ColumnPlan, Spelling
from leaklint.runtime.synthetic.timeline import Timeline

Places = NDArray[np.intp]

_RARE = 0.004


@dataclass
class Grid:
    """A table's rows, by entity and then time: each one's entity, and place on the timeline."""

    entities: Places
    places: Places
    timeline: Timeline
    spelling: Spelling
    random: np.random.Generator

    def __len__(self) -> int:
        return len(self.places)

    def noise(self) -> Floats:
        return self.random.standard_normal(len(self))

    def per_entity(self) -> Floats:
        return self.random.standard_normal(self.entities.max() + 1)[self.entities]

    def drifting(self, fixed: bool = False) -> Floats:
        """About standard normal, and alike from one row of an entity to the next."""
        if fixed:
            return self.per_entity()
        smooth = pd.Series(self.noise()).ewm(alpha=0.3, adjust=False).mean().to_numpy()
        return 2.2 * smooth + 0.4 * self.per_entity()

    @cached_property
    def first_rows(self) -> Places:
        return np.searchsorted(self.entities, self.entities)

    @cached_property
    def quotes(self) -> dict[str, Floats]:
        """One price walk, so that each bar's open and close lie between its low and its high."""
        walk = np.cumsum(0.015 * self.noise() * (1 + 5 * (self.random.random(len(self)) < _RARE)))
        close = 80 * np.exp(0.5 * self.per_entity() + walk - walk[self.first_rows])
        opening = close * np.exp(0.008 * self.noise())
        return {
            "open": opening,
            "high": np.maximum(opening, close) * (1 + 0.005 * np.abs(self.noise())),
            "low": np.minimum(opening, close) * (1 - 0.005 * np.abs(self.noise())),
            "bid": close * (1 - 0.001 * self.random.random(len(self))),
            "ask": close * (1 + 0.001 * self.random.random(len(self))),
            "close": close,
        }


def draw(name: str, plan: ColumnPlan, grid: Grid, *, regular: bool) -> "pd.Series[Any]":
    if plan.listed and plan.values and plan.kind in ("number", "signed", "count"):
        values = pd.Series(_one_of(list(plan.values), plan, grid))
    else:
        values = pd.Series(_DRAW[plan.kind](name, plan, grid))
    if plan.missing and not regular:
        lacking = grid.random.random(len(grid)) < plan.missing
        values = values.mask(lacking[grid.first_rows] if plan.fixed else lacking)
    return with_dtype(values, plan.dtype)


def with_dtype(values: "pd.Series[Any]", dtype: str | None) -> "pd.Series[Any]":
    if dtype is None:
        return values
    try:
        is_whole = pd.api.types.is_integer_dtype(pd.api.types.pandas_dtype(dtype))
        if is_whole and values.dtype.kind == "f":
            values = values.round().clip(upper=120 if "8" in dtype else None)
        is_zoned = isinstance(kind := pd.api.types.pandas_dtype(dtype), pd.DatetimeTZDtype)
        if is_zoned and values.dtype.kind == "M":
            return values.dt.tz_localize(kind.tz, ambiguous=True, nonexistent="shift_forward")
        is_text = dtype == "str" and pd.__version__ < "3"  # there, it would spell out the holes
        return values if is_text else values.astype(dtype)
    except (TypeError, ValueError):  # a type that this pandas lacks, or that cannot hold the holes
        return values


def names_for(name: str, plan: ColumnPlan, count: int) -> list[Any]:
    """The code's own literals, made up to a count with values that it does not mention."""
    if plan.listed and plan.values:
        return list(plan.values)
    letter = name[0].upper() if name[:1].isalpha() else "K"
    others = range(1, max(count - len(plan.values), 1) + 1)
    made = [f"{letter}{number:03}" if plan.kind == "text" else 100 + number for number in others]
    return [*plan.values, *made]


def _one_of(choices: list[Any], plan: ColumnPlan, grid: Grid) -> Any:
    if plan.fixed:
        return np.array(choices)[grid.entities % len(choices)]
    drawn = grid.random.integers(len(choices), size=len(grid))
    changes = grid.random.random(len(grid)) < 0.5
    return np.array(choices)[drawn[np.maximum.accumulate(np.arange(len(grid)) * changes)]]


def _text(name: str, plan: ColumnPlan, grid: Grid) -> Any:
    return _one_of(names_for(name, plan, plan.distinct), plan, grid).tolist()


def _number(name: str, plan: ColumnPlan, grid: Grid) -> Any:
    """Values lie on both sides of each literal that the code compares them with."""
    marks = sorted(value for value in plan.values if np.isfinite(value))
    centre = np.median(
        [abs(mark) for mark in marks if mark] or [0.02 if plan.kind == "signed" else 100]
    )
    if plan.kind == "signed" or (marks and marks[0] < 0):
        values = centre * grid.noise()
    else:
        values = centre * np.exp(0.5 * grid.drifting(plan.fixed))
    if plan.fixed:
        return values
    values *= 1 + 9 * (grid.random.random(len(grid)) < _RARE)
    return _with_marks(values, marks, grid)


def _count(name: str, plan: ColumnPlan, grid: Grid) -> Any:
    marks = sorted(int(value) for value in plan.values if np.isfinite(value))
    top = max([3, *marks])
    counts = np.floor(0.6 * top * (grid.drifting(plan.fixed) + 0.5)).clip(0).astype(np.int64)
    return counts if plan.fixed else _with_marks(counts, marks, grid)


def _with_marks(values: Any, marks: list[Any], grid: Grid) -> Any:
    """A test for equality, as with a code or a sentinel, has to come true now and then."""
    if not marks:
        return values
    hits = grid.random.random(len(grid)) < 0.04
    return np.where(hits, grid.random.choice(marks, len(grid)), values)


def _price(name: str, plan: ColumnPlan, grid: Grid) -> Any:
    side = next((word for word in words_of(name) if word in grid.quotes), "close")
    return grid.quotes[side]


def _flag(name: str, plan: ColumnPlan, grid: Grid) -> Any:
    is_set = grid.drifting(plan.fixed) > 0.8
    return is_set if plan.kind == "flag" else is_set.astype(np.int64)


def _date(name: str, plan: ColumnPlan, grid: Grid) -> Any:
    """Other dates had passed by the row's own, unless their name says that they are planned."""
    direction = 1 if suggests("due-dates", name) and "first" not in name else -1
    if plan.fixed:
        last = len(grid.timeline.dates)
        places = grid.places[grid.first_rows] + (last if direction > 0 else 0)
    else:
        places = grid.places + direction * grid.random.integers(0, 4, len(grid))
    spelling = "text" if plan.date_format else grid.spelling
    return grid.timeline.spelled(places, spelling, plan.date_format)


def _part(name: str, plan: ColumnPlan, grid: Grid) -> Any:
    dates, part = grid.timeline.dates[grid.places], name.lower()
    part = "day_of_week" if part in ("weekday", "dayofweek") else part
    return np.asarray(
        dates.isocalendar().week if part == "week" else getattr(dates, part), np.int64
    )


_DRAW: dict[str, Callable[[str, ColumnPlan, Grid], Any]] = {
    **dict.fromkeys(["number", "signed"], _number),
    **dict.fromkeys(["flag", "binary"], _flag),
    "count": _count,
    "price": _price,
    "text": _text,
    "date": _date,
    "part": _part,
    "serial": lambda name, plan, grid: grid.places + 1,
}
