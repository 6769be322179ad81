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

from leaklint.panel.codes import Flags

Integers = NDArray[np.int64]
Place = Integers | slice

NEVER = np.iinfo(np.int64).max
# An entity and a period share one integer, which sorts by entity and then by period.
_PERIOD_BITS = 32
_PERIOD_MASK = (1 << _PERIOD_BITS) - 1
_EARLIEST = ("first", "first_row", "first_backward_row", "first_repeat")


@dataclass(frozen=True, eq=False)
class Histories:
    """Entities are numbered as in `names`, and periods by their clock's codes.

    `by_entity` holds, for each entity: its `first` and `last` period in row order; its
    `first_row`; and any totals that were asked for. Only if some entity has the fault, it also
    holds `backward`, the steps back in time, with the `first_backward_row`; and the period of the
    `first_repeat`. What never happens is at NEVER.
    """

    names: pd.Index
    rows: int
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
        marked: Flags | None = None,
        totals: Mapping[str, Flags] | None = None,
    ) -> "Histories":
        """From an entity code and a period code per row. Rows with a code of -1 are left out.

        Runs remember whether their last row is `marked`. `totals` are counted per entity.
        """
        names = pd.RangeIndex(entities.max(initial=-1) + 1) if names is None else names
        runs = _Runs.of(entities, periods, first_row)
        by_entity = runs.order(len(names))
        for name, flags in (totals or {}).items():
            counted = flags & (entities >= 0) & (periods >= 0)
            by_entity[name] = np.bincount(entities[counted], minlength=len(names))
        starts, ends = _keys(runs.owners, runs.firsts), _keys(runs.owners, runs.lasts)
        rows = int((ends - starts).sum()) + len(starts)
        if "backward" in by_entity:
            starts.sort()
            ends.sort()
        starts, ends, repeats = _union(starts, ends, len(names))
        marks = starts[:0] if marked is None else _keys(entities[marked], periods[marked])
        return cls(names, rows, by_entity | repeats, starts, ends, _among(ends, marks))

    @classmethod
    def merged(cls, parts: Sequence["Histories"]) -> "Histories":
        """The histories of consecutive parts of one table, as if it had been read whole."""
        places, names = _pooled_names([part.names for part in parts])

        def pooled(field: str) -> Integers:
            own = (getattr(part, field) for part in parts)
            keys = np.concatenate(list(map(_renumbered, own, places)))
            keys.sort(kind="stable")  # quick on stretches that are already in order
            return keys

        starts, ends, by_entity = _union(pooled("starts"), pooled("ends"), len(names))
        by_entity |= {field: _blank(field, len(names)) for field in ("first", "last")}
        for part, place in zip(parts, places, strict=True):
            _extend(by_entity, place, part.by_entity)
        rows = sum(part.rows for part in parts)
        return cls(names, rows, by_entity, starts, ends, _among(ends, pooled("marked_ends")))

    @property
    def entities(self) -> int:
        return int(np.count_nonzero(self.by_entity["first"] != NEVER))

    @property
    def backward_steps(self) -> int:
        """How many rows are dated before the previous row of their entity."""
        return int(np.sum(self.by_entity.get("backward", 0)))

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


@dataclass(frozen=True, eq=False)
class _Runs:
    """Stretches of an entity's rows that each come one period after the last.

    They are grouped by owner, and otherwise in row order. `rows` is where each begins.
    """

    owners: Integers
    firsts: Integers
    lasts: Integers
    rows: Integers

    @classmethod
    def of(cls, owners: NDArray[Any], times: NDArray[Any], first_row: int) -> "_Runs":
        rows = None
        if (owners[1:] < owners[:-1]).any() or min(owners.min(initial=0), times.min(initial=0)) < 0:
            rows, owners = _by_owner(owners, usable=(owners >= 0) & (times >= 0))
            times = times.take(rows)
        is_edge = np.ones(len(owners) + 1, bool)
        is_edge[1:-1] = (owners[1:] != owners[:-1]) | (np.diff(times) != 1)
        edges = np.flatnonzero(is_edge)
        opens, closes = edges[:-1], edges[1:] - 1
        begins = first_row + (opens if rows is None else rows.take(opens))
        return cls(owners.take(opens), times.take(opens), times.take(closes), begins)

    def order(self, entities: int) -> dict[str, Integers]:
        """All that the order of rows tells."""
        by_entity = {field: _blank(field, entities) for field in ("first", "last", "first_row")}
        is_edge = np.ones(len(self.owners) + 1, bool)
        is_edge[1:-1] = self.owners[1:] != self.owners[:-1]
        opens, closes = _where(is_edge[:-1]), _where(is_edge[1:])
        present = self.owners[opens]
        by_entity["first"][present] = self.firsts[opens]
        by_entity["last"][present] = self.lasts[closes]
        by_entity["first_row"][present] = self.rows[opens]
        backward = np.flatnonzero(~is_edge[1:-1] & (self.firsts[1:] < self.lasts[:-1])) + 1
        if len(backward):
            owners = self.owners[backward]
            by_entity["backward"] = np.bincount(owners, minlength=entities)
            by_entity["first_backward_row"] = _least(owners, self.rows[backward], entities)
        return by_entity


def _keys(owners: NDArray[Any], low: NDArray[Any]) -> Integers:
    keys = np.left_shift(owners, _PERIOD_BITS, dtype=np.int64)
    keys |= low
    return keys


def _where(flags: Flags) -> Place:
    """In a sound table the flags are all set, and a slice copies nothing."""
    return slice(None) if flags.all() else np.flatnonzero(flags)


def _blank(field: str, entities: int) -> Integers:
    return np.full(entities, NEVER) if field in _EARLIEST else np.zeros(entities, np.int64)


def _least(owners: Integers, values: Integers, entities: int) -> Integers:
    least = np.full(entities, NEVER)
    np.minimum.at(least, owners, values)
    return least


def _by_owner(owners: NDArray[Any], usable: Flags) -> tuple[Integers, Integers]:
    """The usable positions, by owner and otherwise in their own order; and their owners."""
    positions = np.flatnonzero(usable)
    # Sorting packed integers is several times quicker than a stable argsort.
    keys = _keys(owners[_where(usable)], positions)
    keys.sort()
    np.bitwise_and(keys, _PERIOD_MASK, out=positions)
    keys >>= _PERIOD_BITS
    return positions, keys


def _pooled_names(lists: list[pd.Index]) -> tuple[list[Place], pd.Index]:
    """Where each list's names are among all. None is hashed if each list begins the longest."""
    longest = max(lists, key=len)
    if all(names.equals(longest[: len(names)]) for names in lists):
        return [slice(len(names)) for names in lists], longest
    codes, pooled = lists[0].append(lists[1:]).factorize()
    return list(np.split(codes, np.cumsum([len(names) for names in lists[:-1]]))), pooled


def _extend(so_far: dict[str, Integers], place: Place, later: dict[str, Integers]) -> None:
    """Add the next part of the table, whose entities are at `place`."""
    goes_back = later["first"] < so_far["last"][place]
    if goes_back.any():
        back_rows = np.where(goes_back, later["first_row"], later.get("first_backward_row", NEVER))
        later = later | {
            "backward": later.get("backward", 0) + goes_back,
            "first_backward_row": back_rows,
        }
    for field, values in later.items():
        if field not in so_far:
            so_far[field] = _blank(field, len(so_far["first"]))
        merged = so_far[field][place]
        if field == "first":
            np.copyto(merged, values, where=merged == NEVER)
        elif field == "last":
            np.copyto(merged, values, where=later["first"] != NEVER)
        else:
            (np.minimum if field in _EARLIEST else np.add)(merged, values, out=merged)
        so_far[field][place] = merged


def _union(
    starts: Integers, ends: Integers, entities: int
) -> tuple[Integers, Integers, dict[str, Integers]]:
    """Join spans that touch, given their starts and their ends each sorted on its own.

    If any overlap, it also gives each entity's `first_repeat`.
    """
    apart = starts[1:] - ends[:-1]
    by_entity = {}
    if len(repeats := starts[1:][apart <= 0]):
        owners, periods = repeats >> _PERIOD_BITS, repeats & _PERIOD_MASK
        by_entity["first_repeat"] = _least(owners, periods, entities)
    is_edge = np.ones(len(starts) + 1, bool)
    is_edge[1:-1] = apart > 1
    return starts[_where(is_edge[:-1])], ends[_where(is_edge[1:])], by_entity


def _renumbered(keys: Integers, place: Place) -> Integers:
    if isinstance(place, slice):
        return keys
    return _keys(place[keys >> _PERIOD_BITS], keys & _PERIOD_MASK)


def _among(keys: Integers, others: Integers) -> Integers:
    return keys[np.isin(keys, others)] if len(others) else others
