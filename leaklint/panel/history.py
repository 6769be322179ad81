"""Each entity's periods and their order, summed up so that parts of a table can be merged.

An entity's periods are kept as runs of consecutive ones. That is exact in any row order, and its
size follows the entities and their gaps, not the rows.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Integers = NDArray[np.int64]

NEVER = np.iinfo(np.int64).max
# An entity and a period share one integer, which sorts by entity and then by period.
_PERIOD_BITS = 32
_PERIOD_MASK = (1 << _PERIOD_BITS) - 1
_EARLIEST = ("first_row", "first_backward_row", "first_repeat")
_ENDPOINTS = ("first", "last")


@dataclass(frozen=True, eq=False)
class Histories:
    """Entities are numbered as in `names`, and periods by their clock's codes.

    `by_entity` holds, for each entity: `rows`; `backward`, its steps back in time; its `first`
    and `last` period in row order; its `first_row` and `first_backward_row`; the period of its
    `first_repeat`; and any totals that were asked for. What never happens is at NEVER.
    """

    names: pd.Index
    by_entity: dict[str, Integers]
    starts: Integers
    ends: Integers
    marked_ends: Integers

    @classmethod
    def of(
        cls,
        entities: NDArray[Any],
        periods: NDArray[Any],
        *,
        names: pd.Index | None = None,
        first_row: int = 0,
        marked: NDArray[np.bool_] | None = None,
        totals: Mapping[str, NDArray[np.bool_]] | None = None,
    ) -> "Histories":
        """From an entity code and a period code per row. Rows with a code of -1 are left out.

        Runs remember whether their last row is `marked`. `totals` are counted per entity.
        """
        names = pd.RangeIndex(entities.max(initial=-1) + 1) if names is None else names
        rows = _grouped(entities, usable=(entities >= 0) & (periods >= 0))
        in_place = len(rows) == len(entities) and (entities[1:] >= entities[:-1]).all()
        owners, times = (entities, periods) if in_place else (entities[rows], periods[rows])
        owners = owners.astype(np.int64, copy=False)
        by_entity = _order(owners, times, times, rows + first_row, len(names))
        by_entity["rows"] = np.bincount(owners, minlength=len(names))
        for name, flags in (totals or {}).items():
            by_entity[name] = np.bincount(owners[flags[rows]], minlength=len(names))
        keys = owners << _PERIOD_BITS | times
        marks = np.empty(0, np.int64) if marked is None else keys[marked[rows]]
        if by_entity["backward"].any():
            keys.sort()
        starts, ends, by_entity["first_repeat"] = _union(keys, keys, len(names))
        return cls(names, by_entity, starts, ends, _among(ends, marks))

    @classmethod
    def merged(cls, parts: Sequence["Histories"]) -> "Histories":
        """The histories of consecutive parts of one table, as if it had been read whole."""
        codes, names = parts[0].names.append([part.names for part in parts[1:]]).factorize()

        def stacked(field: str) -> Integers:
            return np.concatenate([part.by_entity[field] for part in parts])

        order = _grouped(codes, usable=stacked("rows") > 0)
        firsts, lasts, rows = (stacked(field)[order] for field in ("first", "last", "first_row"))
        by_entity = _order(codes[order], firsts, lasts, rows, len(names))
        renumberings = np.split(codes, np.cumsum([len(part.names) for part in parts[:-1]]))

        def pooled(field: str) -> Integers:
            keys = (getattr(part, field) for part in parts)
            return np.sort(np.concatenate(list(map(_renumbered, keys, renumberings))))

        starts, ends, by_entity["first_repeat"] = _union(
            pooled("starts"), pooled("ends"), len(names)
        )
        for field in parts[0].by_entity.keys() - _ENDPOINTS:
            combine = np.minimum if field in _EARLIEST else np.add
            so_far = by_entity.setdefault(field, np.zeros(len(names), np.int64))
            combine.at(so_far, codes, stacked(field))
        return cls(names, by_entity, starts, ends, _among(ends, pooled("marked_ends")))

    @property
    def rows(self) -> int:
        return int(self.by_entity["rows"].sum())

    @property
    def entities(self) -> int:
        return int(np.count_nonzero(self.by_entity["rows"]))

    @property
    def backward_steps(self) -> int:
        """How many rows are dated before the previous row of their entity."""
        return int(self.by_entity["backward"].sum())

    @property
    def repeated_rows(self) -> int:
        """How many rows have the entity and period of an earlier one."""
        return self.rows - int((self.ends - self.starts + 1).sum())

    def runs(self) -> tuple[Integers, Integers, Integers]:
        """The entity, first period and last period of each run, in that order."""
        return self.starts >> _PERIOD_BITS, self.starts & _PERIOD_MASK, self.ends & _PERIOD_MASK

    def latest_periods(self) -> Integers:
        owners, _, lasts = self.runs()
        latest = np.full(len(self.names), -1)
        np.maximum.at(latest, owners, lasts)
        return latest


def _grouped(owners: NDArray[Any], usable: NDArray[np.bool_]) -> Integers:
    """The usable positions, by owner and otherwise in their own order."""
    positions = np.flatnonzero(usable)
    kept = owners if len(positions) == len(owners) else owners[positions]
    if (kept[1:] >= kept[:-1]).all():
        return positions
    # Sorting packed integers is several times quicker than a stable argsort.
    return np.sort(kept.astype(np.int64) << _PERIOD_BITS | positions) & _PERIOD_MASK


def _order(
    owners: Integers, firsts: Integers, lasts: Integers, rows: Integers, entities: int
) -> dict[str, Integers]:
    """Chain stretches of rows, grouped by owner. One row is a stretch that ends where it starts."""
    by_entity = {field: np.full(entities, NEVER) for field in (*_ENDPOINTS, *_EARLIEST)}
    continues = owners[1:] == owners[:-1]
    if len(owners):
        opens = np.r_[0, np.flatnonzero(~continues) + 1]
        by_entity["first"][owners[opens]] = firsts[opens]
        by_entity["first_row"][owners[opens]] = rows[opens]
        by_entity["last"][owners[opens]] = lasts[np.r_[opens[1:], len(owners)] - 1]
    backward = np.flatnonzero(continues & (firsts[1:] < lasts[:-1])) + 1
    by_entity["backward"] = np.bincount(owners[backward], minlength=entities)
    np.minimum.at(by_entity["first_backward_row"], owners[backward], rows[backward])
    return by_entity


def _union(starts: Integers, ends: Integers, entities: int) -> tuple[Integers, Integers, Integers]:
    """Join spans that touch, given their starts and their ends each sorted on its own.

    Also gives the first period at which each entity's spans overlap.
    """
    apart = starts[1:] - ends[:-1]
    repeats = starts[1:][apart <= 0]
    first_repeat = np.full(entities, NEVER)
    np.minimum.at(first_repeat, repeats >> _PERIOD_BITS, repeats & _PERIOD_MASK)
    breaks = np.flatnonzero(apart > 1)
    return np.r_[starts[:1], starts[breaks + 1]], np.r_[ends[breaks], ends[-1:]], first_repeat


def _renumbered(keys: Integers, entities: Integers) -> Integers:
    return entities[keys >> _PERIOD_BITS] << _PERIOD_BITS | keys & _PERIOD_MASK


def _among(keys: Integers, others: Integers) -> Integers:
    return keys[np.isin(keys, others)] if len(others) else others
