"""The schema that `leaklint init --data` writes, for auditing where the data cannot go."""

from pathlib import Path
from typing import Any

import pandas as pd

from leaklint.errors import InputError
from leaklint.names import is_as_of_name, is_entity_name
from leaklint.options.panel import PanelOptions
from leaklint.outline import INDEX
from leaklint.panel.clock import read_clock
from leaklint.panel.keys import resolve_keys
from leaklint.panel.reading import read_table, table_name
from leaklint.runtime.inputs.tables import has_default_index
from leaklint.runtime.synthetic.schema import schema_text


def describe_table(path: str | Path, options: PanelOptions, *, with_values: bool) -> str:
    """Names, types, keys and null rates. `with_values` adds the values of short code lists."""
    frame = read_table(path, options)
    if not len(frame):
        raise InputError(f"{table_name(path)} has no rows.")
    is_keyed = not has_default_index(frame) and (
        any(frame.index.names) or frame.index.dtype.kind not in "iu"
    )
    levels = [str(name or INDEX) for name in frame.index.names] if is_keyed else []
    frame = frame.rename_axis(levels).reset_index(drop=levels[0] in frame) if levels else frame
    frame = frame.rename(columns=str)
    frame.attrs["index"] = levels
    time, entity = _keys(frame, options)
    clock = None
    if time is not None:
        clock = read_clock(
            frame[time], time, date_format=options.date_format, frequency=options.frequency
        )
    return schema_text(frame, clock, entity, with_values=with_values)


def _keys(frame: pd.DataFrame, options: PanelOptions) -> tuple[Any, tuple[Any, ...]]:
    """A side table may lack the configured keys, or have one row per entity and no time."""
    time = options.time if options.time in frame else None
    entity = options.entity if set(options.entity or ()) <= set(frame.columns) else None
    ids = list(entity or [name for name in frame.columns if is_entity_name(name)][:1])
    if ids and not frame.duplicated(ids).any():
        return next((name for name in frame.columns if is_as_of_name(name)), None), tuple(ids)
    keys = resolve_keys(frame, time, entity, exclude=options.label)
    return keys.time, keys.entity
