"""The first pass over a table: its distinct times, which make the clock for all its parts."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.options.data import DataOptions
from leaklint.panel.clock import Clock, read_clock
from leaklint.panel.codes import look_up
from leaklint.panel.executor import Executor, merged_as_they_come
from leaklint.panel.history import Integers
from leaklint.tables.columns import coded
from leaklint.tables.source import Part, Table


@dataclass(frozen=True, eq=False)
class Timeline:
    """`clock.codes` follows `values`, the distinct times as stored. `rows` counts by period."""

    column: Hashable
    clock: Clock
    values: pd.Index
    rows: Integers

    def periods(self, frame: pd.DataFrame) -> Integers:
        """The clock's code for each row of a batch, or -1."""
        codes, distinct = coded(frame, self.column)
        return look_up(self.clock.codes[self.values.get_indexer(distinct)], codes, -1)


def read_timeline(
    table: Table, time: Hashable, options: DataOptions, executor: Executor
) -> Timeline:
    counts = executor.reduce(table.parts, partial(_count_times, time), _summed)
    if counts.empty:
        raise InputError(f"The time column '{time}' is empty in every row.")
    clock = read_clock(
        counts.index, time, date_format=options.date_format, frequency=options.frequency
    )
    rows = np.bincount(clock.codes, counts.to_numpy()).astype(np.int64)
    return Timeline(time, clock, counts.index, rows)


def _count_times(time: Hashable, part: Part) -> "pd.Series[Any]":
    def in_batch(frame: pd.DataFrame) -> "pd.Series[Any]":
        codes, distinct = coded(frame, time)
        dated = codes if codes.min(initial=0) >= 0 else codes[codes >= 0]
        return pd.Series(np.bincount(dated, minlength=len(distinct)), distinct)

    return merged_as_they_come(map(in_batch, part.batches([time])), _summed)


def _summed(counts: "Sequence[pd.Series[Any]]") -> "pd.Series[Any]":
    return pd.concat(counts).groupby(level=0, sort=False).sum()
