"""The table whose folds are audited, with its keys and label looked up."""

from collections.abc import Hashable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.options.splits import SplitsOptions
from leaklint.panel.clock import Clock, read_clock
from leaklint.panel.codes import Flags
from leaklint.panel.importing import user_code, user_traceback
from leaklint.panel.keys import Keys, entity_codes, find_name, key_names, key_values, resolve_keys
from leaklint.validation.windows import Positions


@dataclass(frozen=True, eq=False)
class Study:
    """`table` is what the splitter sees. `used` marks its rows that have a time and a label.

    `clock`, `entities`, what `values` returns and the folds' positions are of those rows alone.
    """

    table: pd.DataFrame
    options: SplitsOptions
    keys: Keys
    label: Hashable | None
    used: Flags
    undated: int
    clock: Clock
    entities: Positions
    features: list[Hashable]

    @cached_property
    def order(self) -> Positions:
        """The rows by entity, and then by time."""
        return np.argsort(self.entities * len(self.clock.ends) + self.clock.codes)

    def values(self, name: Hashable) -> Any:
        values = column(self.table, name)
        return values if len(self.entities) == len(values) else values[self.used]

    def running(self, doing: str) -> AbstractContextManager[None]:
        """Around the user's code, whose errors may quote cell values."""

        def describe(error: BaseException) -> str:
            if self.options.show_values:
                return user_traceback(error)
            trace = user_traceback(error, with_message=False)
            return f"{trace} (--show-values shows its message, which may quote the data)"

        return user_code(doing, describe)


def column(table: pd.DataFrame, name: Hashable) -> Any:
    return key_values(table, find_name(name, key_names(table)))


def read_study(table: pd.DataFrame, options: SplitsOptions) -> Study:
    if len(table) < 2:
        raise InputError("The table needs at least two rows to be split.")
    names = key_names(table)
    labels = [find_name(name, names, "label column") for name in options.label]
    roles = [*labels, *(find_name(n, names) for n in (options.label_end, options.fold) if n)]
    keys = resolve_keys(table, options.time, options.entity, exclude=roles)
    times = key_values(table, keys.time)
    dated = np.asarray(pd.notna(times))
    used = dated & np.asarray(pd.notna(key_values(table, labels[0]))) if labels else dated
    if not used.any():
        empty = labels[0] if dated.any() else keys.time
        raise InputError(f"No row can be split, because '{empty}' is missing in them.")
    clock = read_clock(
        times, keys.time, date_format=options.date_format, frequency=options.frequency
    )
    used = used & (clock.codes >= 0)
    if isinstance(options.groups, str):
        roles.append(find_name(options.groups, names, "groups column"))
    return Study(
        table=table,
        options=options,
        keys=keys,
        label=labels[0] if labels else None,
        used=used,
        undated=int(np.count_nonzero(clock.codes < 0)),
        # The calendar stays that of the whole table, of which the labelled rows may be a sample.
        clock=replace(clock, codes=clock.codes[used]),
        entities=entity_codes(table, keys.entity)[used],
        features=[find_name(name, table.columns, "feature") for name in options.feature]
        or _numeric_columns(table, besides={keys.time, *keys.entity, *roles}),
    )


def _numeric_columns(table: pd.DataFrame, besides: set[Hashable]) -> list[Hashable]:
    return [n for n, dtype in table.dtypes.items() if dtype.kind in "biuf" and n not in besides]
