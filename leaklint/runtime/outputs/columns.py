"""An output column of any dtype, in a form that compares by value."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from leaklint.panel.codes import Floats, look_up

_SAMPLE = 5000
_NUMERIC = ("floating", "integer", "mixed-integer-float", "decimal", "boolean", "empty")
_TEMPORAL = ("datetime", "datetime64", "timedelta", "timedelta64")
_PLAIN = str | bytes | int | float | dt.date | dt.timedelta


@dataclass(frozen=True, eq=False)
class Column:
    """`numbers` is NaN where a value is missing. With `labels`, it holds positions in that list.

    `epsilon` is the relative size of a last digit, and 0 for values that are exact.
    """

    numbers: Floats
    epsilon: float = 0.0
    labels: list[Any] | None = None
    time_type: type | None = None

    @cached_property
    def _sample(self) -> Floats:
        some = self.numbers[:: max(len(self.numbers) // _SAMPLE, 1)]
        finite = some[np.isfinite(some)]
        return finite if len(finite) else np.zeros(1)

    @cached_property
    def magnitude(self) -> float:
        """The size of a usual value, which a few huge ones do not change."""
        return float(np.quantile(np.abs(self._sample), 0.9))

    @cached_property
    def spread(self) -> float:
        low, high = np.quantile(self._sample, [0.05, 0.95])
        return float(high - low) or self.magnitude

    def cell(self, row: int) -> Any:
        """One value, as JSON can hold it."""
        number = self.numbers[row]
        if np.isnan(number):
            return None
        if self.labels is not None:
            return str(self.labels[int(number)])
        return str(self.time_type(int(number))) if self.time_type else float(number)

    def portable(self) -> Floats:
        """Numbers that stand for the same values in any column."""
        if self.labels is None:
            return self.numbers
        hashes = pd.util.hash_array(np.array(list(map(str, self.labels)), object)) / 2.0**64
        return look_up(hashes, np.nan_to_num(self.numbers, nan=-1).astype(np.intp), np.nan)

    def in_terms_of(self, other: "Column") -> Floats:
        """These values, numbered so that they equal the other's `numbers` where they are equal."""
        if self.labels is None and other.labels is None:
            return self.numbers
        if self.labels is None:
            codes, distinct = pd.factorize(self.numbers)
            own = list(distinct)
        else:
            codes, own = np.nan_to_num(self.numbers, nan=-1).astype(np.intp), self.labels
        if other.labels is None:
            theirs = [label if isinstance(label, int | float) else np.inf for label in own]
        else:
            places = other._places
            theirs = [places.get(label, -1 - place) for place, label in enumerate(own)]
        return np.array([*theirs, np.nan], float)[codes]

    @cached_property
    def _places(self) -> dict[Any, int]:
        return {label: place for place, label in enumerate(self.labels or ())}


def read_column(values: pd.Series) -> Column:
    if isinstance(values.dtype, pd.CategoricalDtype):
        categories = read_column(pd.Series(values.cat.categories))
        numbers = look_up(categories.numbers, values.cat.codes.to_numpy(), np.nan)
        return Column(numbers, categories.epsilon, categories.labels, categories.time_type)
    if isinstance(values.dtype, pd.SparseDtype):
        values = values.sparse.to_dense()
    if values.dtype == object:
        values = _narrowed(values)
    kind = values.dtype.kind
    if kind in "iubf":
        numbers = values.to_numpy(np.float64, na_value=np.nan)
        width = min(values.dtype.itemsize, 8)
        return Column(numbers, float(np.finfo(f"f{width}").eps) if kind == "f" else 0.0)
    if kind in "mM" and not isinstance(values.dtype, pd.ArrowDtype):
        ticks = values.array.asi8 * float(pd.Timedelta(1, values.array.unit).value)
        time_type = pd.Timestamp if kind == "M" else pd.Timedelta
        return Column(np.where(values.isna(), np.nan, ticks), time_type=time_type)
    return _labelled(values)


def _narrowed(values: pd.Series) -> pd.Series:
    """Objects are often numbers or dates that one missing value has widened."""
    missing = values.isna()
    holds = pd.api.types.infer_dtype(values[~missing])
    if holds in _NUMERIC:
        return values.mask(missing, np.nan).astype(float)
    return values.mask(missing, pd.NaT).infer_objects() if holds in _TEMPORAL else values


def _labelled(values: pd.Series) -> Column:
    try:
        codes, distinct = pd.factorize(values)
    except (TypeError, NotImplementedError):  # lists and other nested values
        codes, distinct = pd.factorize(values.astype(object).map(_spelled, na_action="ignore"))
    labels = [
        label if isinstance(label, _PLAIN) else _spelled(label) for label in distinct.tolist()
    ]
    return Column(np.where(codes < 0, np.nan, codes), labels=labels)


def _spelled(value: Any) -> str:
    if isinstance(value, set | frozenset):
        return str(sorted(map(str, value)))
    return str(value.tolist() if isinstance(value, np.ndarray) else value)
