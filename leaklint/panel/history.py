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
Place = Integers | slice

NEVER = np.iinfo(np.int64).max
# An entity and a period share one integer, which sorts by entity and then by period.
_PERIOD_BITS = 32
_PERIOD_MASK = (1 << _PERIOD_BITS) - 1
_EARLIEST = ("first_row", "first_backward_row", "first_repeat")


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
        rows, owners = _by_owner(entities, usable=(entities >= 0) & (periods >= 0))
        times = periods[rows]
        by_entity = _order(owners, times, rows, first_row, len(names))
        for name, flags in (totals or {}).items():
            by_entity[name] = np.bincount(owners[flags[rows]], minlength=len(names))
        keys = owners << _PERIOD_BITS
        keys |= times
        marks = np.empty(0, np.int64) if marked is None else keys[marked[rows]]
        del rows, owners, times  # this is the peak of a streamed scan
        if by_entity["backward"].any():
            keys.sort()
        starts, ends, by_entity["first_repeat"] = _union(keys, keys, len(names))
        return cls(names, by_entity, starts, ends, _among(ends, marks))

    @classmethod
    def merged(cls, parts: Sequence["Histories"]) -> "Histories":
        """The histories of consecutive parts of one table, as if it had been read whole."""
        places, names = _pooled_names([part.names for part in parts])

        def pooled(field: str) -> Integers:
            own = (getattr(part, field) for part in parts)
            keys = np.concatenate(list(map(_renumbered, own, places)))
            keys.sort(kind="stable")  # quick on stretches that are already in order
            return keys

        starts, ends, first_repeat = _union(pooled("starts"), pooled("ends"), len(names))
        by_entity = {field: _blank(field, len(names)) for field in parts[0].by_entity}
        by_entity["first_repeat"][:] = first_repeat
        for part, place in zip(parts, places, strict=True):
            _extend(by_entity, place, part.by_entity)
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


def _blank(field: str, entities: int) -> Integers:
    if field in (*_EARLIEST, "first"):
        return np.full(entities, NEVER)
    return np.zeros(entities, np.int64)


def _least(owners: Integers, values: Integers, entities: int) -> Integers:
    """Each entity's least value. Where none has any, as in a sound table, it takes no memory."""
    if not len(owners):
        return np.broadcast_to(NEVER, entities)
    least = np.full(entities, NEVER)
    np.minimum.at(least, owners, values)
    return least


def _by_owner(owners: NDArray[Any], usable: NDArray[np.bool_]) -> tuple[Integers, Integers]:
    """The usable positions, by owner and otherwise in their own order; and their owners."""
    positions = np.flatnonzero(usable)
    kept = (owners if len(positions) == len(owners) else owners[positions]).astype(np.int64)
    if not (kept[1:] >= kept[:-1]).all():
        # Sorting packed integers is several times quicker than a stable argsort.
        kept <<= _PERIOD_BITS
        kept |= positions
        kept.sort()
        np.bitwise_and(kept, _PERIOD_MASK, out=positions)
        kept >>= _PERIOD_BITS
    return positions, kept


def _order(
    owners: Integers, times: Integers, rows: Integers, first_row: int, entities: int
) -> dict[str, Integers]:
    """All that the order of rows tells, from rows that are grouped by owner."""
    fields = ("rows", "first", "last", "first_row")
    by_entity = {field: _blank(field, entities) for field in fields}
    continues = owners[1:] == owners[:-1]
    if len(owners):
        edges = np.flatnonzero(np.r_[True, ~continues, True])
        opens, present = edges[:-1], owners[edges[:-1]]
        by_entity["rows"][present] = np.diff(edges)
        by_entity["first"][present] = times[opens]
        by_entity["last"][present] = times[edges[1:] - 1]
        by_entity["first_row"][present] = first_row + rows[opens]
    backward = np.flatnonzero(continues & (times[1:] < times[:-1])) + 1
    by_entity["backward"] = np.bincount(owners[backward], minlength=entities)
    by_entity["first_backward_row"] = _least(owners[backward], first_row + rows[backward], entities)
    return by_entity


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
        back_rows = np.where(goes_back, later["first_row"], later["first_backward_row"])
        later = later | {"backward": later["backward"] + goes_back, "first_backward_row": back_rows}
    is_new = so_far["rows"][place] == 0
    for field, values in later.items():
        earlier = so_far[field][place]
        if field == "first":
            so_far[field][place] = np.where(is_new, values, earlier)
        elif field == "last":
            so_far[field][place] = np.where(later["rows"] > 0, values, earlier)
        else:
            so_far[field][place] = (np.minimum if field in _EARLIEST else np.add)(earlier, values)


def _union(starts: Integers, ends: Integers, entities: int) -> tuple[Integers, Integers, Integers]:
    """Join spans that touch, given their starts and their ends each sorted on its own.

    Also gives the first period at which each entity's spans overlap.
    """
    apart = starts[1:] - ends[:-1]
    repeats = starts[1:][apart <= 0]
    first_repeat = _least(repeats >> _PERIOD_BITS, repeats & _PERIOD_MASK, entities)
    opens, closes = np.ones((2, len(starts)), bool)
    opens[1:] = closes[:-1] = apart > 1
    return starts[np.flatnonzero(opens)], ends[np.flatnonzero(closes)], first_repeat


def _renumbered(keys: Integers, place: Place) -> Integers:
    if isinstance(place, slice):
        return keys
    return place[keys >> _PERIOD_BITS] << _PERIOD_BITS | keys & _PERIOD_MASK


def _among(keys: Integers, others: Integers) -> Integers:
    return keys[np.isin(keys, others)] if len(others) else others
