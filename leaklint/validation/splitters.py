"""Splitters for scikit-learn that count in dates, so that they are right on panels too."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.options.declare import number
from leaklint.panel.clock import read_clock
from leaklint.panel.keys import find_name, key_names, key_values
from leaklint.panel.reading import as_pandas
from leaklint.validation.windows import Positions, Windows, label_windows

Split = tuple[Positions, Positions]


@dataclass(eq=False, repr=False)
class _DateSplitter(ABC):
    n_splits: int = 5
    _: KW_ONLY
    time: Any
    horizon: float | None = None
    label_end: Any = None
    embargo: int = 0
    frequency: str | None = None
    date_format: str | None = None

    def __post_init__(self) -> None:
        if self.horizon is None and self.label_end is None:
            raise InputError(f"{type(self).__name__} needs `horizon` or `label_end` to purge by.")
        self._require("horizon", 0, whole=False)
        self._require("embargo", 0)

    def __repr__(self) -> str:
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        shown = [f"{n}={v!r}" if np.isscalar(v) else f"{n}=..." for n, v in values if v is not None]
        return f"{type(self).__name__}({', '.join(shown)})"

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        return self.n_splits

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Iterator[Split]:
        """The positions of each fold's training and test rows. Rows may be in any order."""
        name = self.time if isinstance(self.time, str) else "time"
        clock = read_clock(
            _per_row(self.time, X, "time"),
            name,
            date_format=self.date_format,
            frequency=self.frequency,
        )
        if undated := np.count_nonzero(clock.codes < 0):
            raise InputError(f"'{name}' is missing in {undated:,} of the rows.")
        label_end = None if self.label_end is None else _per_row(self.label_end, X, "label_end")
        windows = label_windows(
            clock, horizon=self.horizon, label_end=label_end, date_format=self.date_format
        )
        for fold, (train, test) in enumerate(self._folds(windows), 1):
            if not len(train):
                raise InputError(
                    f"Purging leaves fold {fold} nothing to train on: "
                    f"{windows.size:,} periods are too few for label windows this long."
                )
            yield train, test

    @abstractmethod
    def _folds(self, windows: Windows) -> Iterator[Split]: ...

    def _require(self, name: str, least: int, *, whole: bool = True) -> None:
        if (value := getattr(self, name)) is not None:
            try:
                setattr(self, name, number(least, whole=whole).parse(value))
            except ValueError as error:
                raise InputError(f"'{name}' takes {error}, not {value!r:.60}.") from None


@dataclass(eq=False, repr=False)
class PurgedKFold(_DateSplitter):
    """Contiguous blocks of dates, each tested by a model trained on both sides of it.

    Training rows whose label window overlaps a test row's are left out, and so are those of the
    `embargo` periods that follow. `time` and `label_end` hold a value for each row, or name a
    column or index level of X. `horizon` is the label window's length, in periods of the data.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        self._require("n_splits", 2)

    def _folds(self, windows: Windows) -> Iterator[Split]:
        return purged_folds(windows, self.n_splits, self.embargo)


@dataclass(eq=False, repr=False, kw_only=True)
class WalkForward(_DateSplitter):
    """The last blocks of dates, each tested by a model trained on labels known when it starts.

    Each block has `test_periods` dates, by default an equal share. Training takes in all earlier
    dates, or the latest `max_train_periods`, and ends `embargo` periods sooner than it must. The
    other arguments are those of `PurgedKFold`.
    """

    test_periods: int | None = None
    max_train_periods: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("n_splits", "test_periods", "max_train_periods"):
            self._require(name, 1)

    def _folds(self, windows: Windows) -> Iterator[Split]:
        length = self.test_periods or max(windows.size // (self.n_splits + 1), 1)
        _require_periods(windows.size, self.n_splits * length + 1)
        usable_from = windows.extended(self.embargo).stop
        for start in range(windows.size - self.n_splits * length, windows.size, length):
            train = np.flatnonzero(usable_from <= start)
            if self.max_train_periods and len(train):
                periods = windows.first[train]
                train = train[periods > periods.max() - self.max_train_periods]
            yield train, _rows_between(windows, start, start + length)


def purged_folds(windows: Windows, count: int, embargo: int = 0) -> Iterator[Split]:
    periods = np.flatnonzero(np.bincount(windows.first))
    _require_periods(len(periods), count)
    embargoed = windows.extended(embargo)
    for block in np.array_split(periods, count):
        test = _rows_between(windows, block[0], block[-1] + 1)
        is_before = windows.stop <= block[0]
        is_after = windows.first >= embargoed.stop[test].max()
        yield np.flatnonzero(is_before | is_after), test


def _rows_between(windows: Windows, start: int, stop: int) -> Positions:
    return np.flatnonzero((windows.first >= start) & (windows.first < stop))


def _require_periods(present: int, needed: int) -> None:
    if present < needed:
        raise InputError(f"These folds need {needed:,} periods, and the data has {present:,}.")


def _per_row(given: Any, X: Any, what: str) -> Any:
    if isinstance(given, str):
        if not hasattr(X, "columns") and not isinstance(X, pd.Series):
            raise InputError(f"X has no columns, so pass `{what}` a value for each of its rows.")
        frame = as_pandas(X)
        return key_values(frame, find_name(given, key_names(frame), f"{what} column"))
    values = given if isinstance(given, pd.Series | pd.Index) else pd.Index(np.asarray(given))
    rows = X.shape[0] if hasattr(X, "shape") else len(X)
    if len(values) != rows:
        raise InputError(f"`{what}` has {len(values):,} values, but X has {rows:,} rows.")
    if _is_reordered(values, X):
        raise InputError(f"`{what}` and X have the same index, but in different orders.")
    return values


def _is_reordered(values: Any, X: Any) -> bool:
    if not isinstance(values, pd.Series) or not isinstance(X, pd.DataFrame | pd.Series):
        return False
    # A renumbered index says nothing of which row is which.
    if isinstance(X.index, pd.RangeIndex) and X.index.step == 1:
        return False
    return not X.index.equals(values.index) and bool(X.index.isin(values.index).all())
