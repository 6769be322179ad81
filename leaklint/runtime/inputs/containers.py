"""Moves a table between the type that the user's code wants and the pandas frame that we edit."""

import sys
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd

from leaklint.errors import InputError

_COPIES_ON_WRITE = int(pd.__version__.partition(".")[0]) >= 3


@dataclass(frozen=True)
class Container:
    kind: Literal["frame", "series", "polars", "lazy polars", "polars series"]
    series_name: Any = None
    schema: Any = None

    def fill(self, frame: pd.DataFrame) -> Any:
        """A copy that the user's code may change at will."""
        if self.schema is None:
            copy = frame.copy(deep=not _COPIES_ON_WRITE)
            copy.index, copy.columns = frame.index.copy(), frame.columns.copy()
            return copy if self.kind == "frame" else copy.iloc[:, 0].rename(self.series_name)
        import polars as pl

        table = pl.from_pandas(frame, nan_to_null=False)
        altered = {n: kind for n, kind in self.schema.items() if table.schema[n] != kind}
        table = table.cast({n: kind for n, kind in altered.items() if not kind.is_integer()})
        if self.kind == "polars series":
            return table.to_series()
        return table.lazy() if self.kind == "lazy polars" else table


def is_polars(value: Any) -> bool:
    pl = sys.modules.get("polars")
    return pl is not None and isinstance(value, pl.DataFrame | pl.LazyFrame | pl.Series)


def polars_frame(value: Any) -> Any:
    if hasattr(value, "to_frame"):
        return value.to_frame()
    return value.collect() if hasattr(type(value), "collect") else value


def unpack(value: Any, name: str) -> tuple[pd.DataFrame, Container]:
    if isinstance(value, pd.DataFrame):
        return value, Container("frame")
    if isinstance(value, pd.Series):
        return value.to_frame(), Container("series", value.name)
    if not is_polars(value):
        raise InputError(
            f"'{name}' should be a pandas or polars table, not {type(value).__name__}."
        )
    table = polars_frame(value)
    kinds = {"DataFrame": "polars", "LazyFrame": "lazy polars", "Series": "polars series"}
    kind: Any = kinds.get(type(value).__name__, "polars")
    # Arrow types keep integers with nulls, and NaN apart from null, on the way there and back.
    frame = table.to_pandas(use_pyarrow_extension_array=True)
    for column, dtype in table.schema.items():
        if dtype.base_type().__name__ in ("Categorical", "Enum"):
            frame[column] = table[column].to_pandas()
    return frame, Container(kind, schema=dict(table.schema))
