"""Which columns or index levels date the rows of a table, and tell its series apart."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError, did_you_mean
from leaklint.names import is_as_of_name, is_entity_name, is_label_name, is_time_name, words_of
from leaklint.panel.clock import holds_dates
from leaklint.panel.codes import Codes

ROWS_TO_INFER_FROM = 200_000
_MOST_CANDIDATES = 8
_CALENDAR_PARTS = {"day": 31, "month": 12, "week": 53, "quarter": 4, "hour": 24, "minute": 60}


@dataclass(frozen=True)
class Keys:
    """Names for `key_values`. `sentence` tells the user what they are and which were inferred."""

    time: Hashable
    entity: tuple[Hashable, ...]
    sentence: str


def level_names(frame: pd.DataFrame) -> list[Hashable]:
    """The index levels' names; unnamed ones go by `index` or `level_0`, as in `reset_index`."""
    names = frame.index.names
    if len(names) == 1:
        return ["index" if names[0] is None else names[0]]
    return [f"level_{place}" if name is None else name for place, name in enumerate(names)]


def key_names(frame: pd.DataFrame) -> list[Hashable]:
    return list(dict.fromkeys([*frame.columns, *level_names(frame)]))


def key_values(frame: pd.DataFrame, name: Hashable) -> Any:
    """The Series or Index of that name. A column comes before an index level."""
    if name in frame.columns and name not in _outer_levels(frame):
        column = frame[name]
        if isinstance(column, pd.DataFrame):
            raise InputError(f"The table has {column.shape[1]} columns named '{name}'.")
        return column
    return frame.index.get_level_values(level_names(frame).index(name))


def _outer_levels(frame: pd.DataFrame) -> list[Hashable]:
    """Where columns have several levels, a plain name can only mean a level of the index."""
    return level_names(frame) if frame.columns.nlevels > 1 else []


def single_names(frame: pd.DataFrame) -> list[Hashable]:
    """The names that `key_values` accepts."""
    repeated = set(frame.columns[frame.columns.duplicated()])
    return [name for name in key_names(frame) if name not in repeated]


def find_name(wanted: Hashable, names: Iterable[Hashable], what: str = "column") -> Hashable:
    """The one name that the user means, whatever its case or the spaces around it."""
    names = list(names)
    if wanted in names:
        return wanted
    alike = [name for name in names if folded(name) == folded(wanted)]
    if len(alike) == 1:
        return alike[0]
    listing = ", ".join(map(str, names[:20])) + (", ..." if len(names) > 20 else "")
    hint = did_you_mean(wanted, names) or f" The columns are: {listing}."
    raise InputError(f"There is no {what} '{wanted}'.{hint}")


def combined_codes(columns: Sequence[Any], rows: int) -> Codes:
    """Number each distinct combination from 0, as they appear. Missing is a value like others."""
    codes = np.zeros(rows, np.intp)
    for place, values in enumerate(columns):
        own, distinct = pd.factorize(values, use_na_sentinel=False)
        codes = pd.factorize(codes * len(distinct) + own)[0] if place else own
    return codes


def entity_codes(frame: pd.DataFrame, entity: Sequence[Hashable]) -> Codes:
    """A number from 0 for each row's entity: all 0 for one series."""
    return combined_codes([key_values(frame, name) for name in entity], len(frame))


def resolve_keys(
    frame: pd.DataFrame,
    time: Hashable | None = None,
    entity: Sequence[Hashable] | None = None,
    *,
    exclude: Iterable[Hashable] = (),
) -> Keys:
    """Check the keys that were given and infer those that are None. `entity=()` is one series.

    The columns in `exclude`, such as labels, are never chosen.
    """
    names, excluded = key_names(frame), set(exclude)
    sample = frame.iloc[:ROWS_TO_INFER_FROM]
    if frame.index.names == [None] and frame.index.dtype.kind in "iu":
        excluded |= {"index"} - set(frame.columns)
    free = [name for name in single_names(frame) if name not in excluded]
    ids = None if entity is None else tuple(find_name(n, names, "entity column") for n in entity)
    if time is None:
        clock = _infer_time(sample, [name for name in free if name not in (ids or ())], ids)
    else:
        only_unnamed_dates = frame.index.names == [None] and holds_dates(frame.index)
        is_known = any(folded(name) == folded(time) for name in names)
        stands_in = only_unnamed_dates and not is_known and is_time_name(str(time))
        clock = "index" if stands_in else find_name(time, names, "time column")
    if ids is None:
        ids = _infer_entity(sample, [name for name in free if name != clock], clock)
    if clock in ids:
        raise InputError(f"'{clock}' cannot be both the time and the entity.")
    whose = "the entity is " + " + ".join(f"'{name}'" for name in ids) if ids else "one series"
    marks = [" (inferred)" if given is None else "" for given in (time, entity)]
    return Keys(clock, ids, f"Time is '{clock}'{marks[0]}; {whose}{marks[1]}.")


def folded(name: Hashable) -> str:
    return str(name).strip().casefold()


def _infer_time(
    frame: pd.DataFrame, names: list[Hashable], entity: tuple[Hashable, ...] | None
) -> Hashable:
    dated = [name for name in names if _is_dated(key_values(frame, name), name)]
    counted = [name for name in names if _counts_time(key_values(frame, name), name)]
    candidates = list(dict.fromkeys(dated + counted))
    if not candidates:  # under any name, whole numbers that all read as YYYYMM are months
        whole = [name for name in names if key_values(frame, name).dtype.kind in "iu"]
        candidates = [name for name in whole if holds_dates(key_values(frame, name).array)]
    if not candidates:
        raise InputError("Cannot tell which column holds the time. Name it with `--time COL`.")
    if len(candidates) == 1:
        return candidates[0]
    ids = entity or [name for name in names if is_entity_name(str(name))][:1]
    owners = entity_codes(frame, ids)

    def fitness(name: Hashable) -> tuple[Any, ...]:
        values = key_values(frame, name)
        distinct_share = (combined_codes([owners, values], len(frame)).max(initial=0) + 1) / max(
            len(frame), 1
        )
        return (
            pd.isna(values).mean() < 0.02,
            round(distinct_share, 1),
            name in dated,
            name not in frame.columns,
            not is_label_name(str(name)) and "end" not in words_of(str(name)),
            is_time_name(str(name)),
            len(words_of(str(name))) == 1,
            not is_as_of_name(str(name)),
        )

    return max(candidates, key=fitness)


def _is_dated(values: Any, name: Hashable) -> bool:
    """Numbers such as 200906 are dates only under a name that says so."""
    is_number = pd.api.types.is_numeric_dtype(values.dtype)
    return (not is_number or is_time_name(str(name))) and holds_dates(values.array)


def _counts_time(values: Any, name: Hashable) -> bool:
    if not is_time_name(str(name)) or values.dtype.kind not in "iufm":
        return False
    most = _CALENDAR_PARTS.get(folded(name))
    return values.nunique() > 1 and not (most and values.dtype.kind != "m" and values.max() == most)


def _infer_entity(
    frame: pd.DataFrame, names: list[Hashable], time: Hashable
) -> tuple[Hashable, ...]:
    """The fewest id-like columns that leave one row per period; failing that, the likeliest."""
    times = combined_codes([key_values(frame, time)], len(frame))
    likely = {n: None for n in names if n not in frame.columns or is_entity_name(str(n))}
    unlikely = [name for name in names if name not in likely and not is_label_name(str(name))]
    named, others = _repeating(frame, list(likely), "iufOUS"), _repeating(frame, unlikely, "iuOUS")

    def distinct_share(columns: Iterable[Codes]) -> float:
        return (combined_codes([times, *columns], len(frame)).max(initial=0) + 1) / max(
            len(frame), 1
        )

    if distinct_share([]) < 0.9:
        for pool in (named, named | others):
            for size in (1, 2, 3):
                for choice in combinations(pool, size):
                    if distinct_share(pool[name] for name in choice) > 0.98 and (
                        named.keys() >= set(choice) or _persists([pool[n] for n in choice], times)
                    ):
                        return choice
            if named and distinct_share(named.values()) > 0.75:
                break
    return (max(named, key=lambda name: named[name].max()),) if named else ()


def _repeating(frame: pd.DataFrame, names: list[Hashable], kinds: str) -> dict[Hashable, Codes]:
    """Codes of the first few columns that could be ids: neither constant nor new in each row."""
    found: dict[Hashable, Codes] = {}
    for name in names:
        if len(found) == _MOST_CANDIDATES:
            break
        if (values := key_values(frame, name)).dtype.kind not in kinds:
            continue
        try:
            codes = combined_codes([values], len(frame))
        except (TypeError, NotImplementedError):  # lists and other nested values
            continue
        if 0 < codes.max(initial=0) < 0.9 * len(frame) - 1 and not _is_dated(values, name):
            found[name] = codes
    return found


def _persists(columns: list[Codes], times: Codes) -> bool:
    """Whether the columns make series of some length, and not just distinct rows by chance."""
    series = combined_codes(columns, len(times)).max() + 1
    return bool(series <= 10 * np.bincount(times).max() and series * 2 <= len(times))
