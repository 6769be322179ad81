"""Finds the main table's entities in other frames: side tables, and the function's output."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from leaklint.panel.codes import Codes
from leaklint.panel.keys import combined_codes, key_values
from leaklint.runtime.inputs.tables import Inputs, Rows


class EntityIds:
    """Ids are compared as plain objects, so a category, an Arrow string and a `str` all match."""

    def __init__(self, inputs: Inputs) -> None:
        self._main, self._names = inputs.main, inputs.keys.entity

    def codes_in(self, frame: pd.DataFrame, names: Sequence[Hashable] = ()) -> Codes:
        """The entity of each row, or -1 if it is unknown. `names` are for renamed id columns."""
        names = names or self._names
        own = combined_codes([key_values(frame, name) for name in names], len(frame))
        ids = _ids(frame, names, row_of_each(own))
        return np.array([self._codes.get(id_, -1) for id_ in ids], np.intp)[own]

    @cached_property
    def _codes(self) -> dict[Any, int]:
        rows = row_of_each(self._main.entities)
        rows = rows[rows >= 0]
        ids = _ids(self._main.frame, self._names, rows)
        return dict(zip(ids, self._main.entities[rows], strict=True))


def _ids(frame: pd.DataFrame, names: Sequence[Hashable], rows: Rows) -> list[tuple[Any, ...]]:
    parts = (key_values(frame, name).array.take(rows) for name in names)
    plain = (np.where(pd.isna(part), np.array(None), np.asarray(part, object)) for part in parts)
    return list(zip(*plain, strict=True))


def row_of_each(codes: Codes) -> Rows:
    """For each code, the first row that has it, or -1."""
    rows = np.full(codes.max(initial=-1) + 1, -1)
    rows[codes[::-1]] = np.arange(len(codes))[::-1]
    return rows
