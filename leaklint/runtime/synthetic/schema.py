"""A table's structure as a file that may be committed, and such a file as a plan."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import numpy as np
import pandas as pd
import yaml

from leaklint.catalog import parse_yaml
from leaklint.errors import InputError
from leaklint.files import shown_path
from leaklint.outline import INDEX, ColumnUse
from leaklint.panel.clock import Clock, holds_dates
from leaklint.panel.keys import combined_codes, entity_codes
from leaklint.runtime.synthetic.plan import (
    ColumnPlan,
    Kind,
    Layout,
    Plan,
    Spelling,
    TablePlan,
    column_plan,
)

VERSION = 1
_MOST_VALUES = 30
_HEADER = "# The structure of a table, from which `leaklint audit` makes up data like it.\n"


def schema_text(
    frame: pd.DataFrame, clock: Clock | None, entity: tuple[Any, ...], *, with_values: bool
) -> str:
    """`frame` has its keys as columns, and its index levels' names in `attrs["index"]`."""
    owners = entity_codes(frame, entity)
    schema: dict[str, Any] = {"schema": VERSION, "entity": list(map(str, entity))}
    schema |= {"time": clock.name if clock else None, "index": frame.attrs["index"]}
    if clock:
        periods_filled = len(frame) / max((owners.max() + 1) * len(clock.ends), 1)
        is_dense = clock.frequency is not None and periods_filled > 0.05
        schema["frequency"] = (
            str(clock.frequency) if clock.frequency and clock.is_calendar else None
        )
        schema["time-type"] = _spelling(frame[clock.name], clock)
        schema["layout"] = (
            "fixed" if owners.max() + 1 == len(frame) else "panel" if is_dense else "history"
        )
        schema["order"] = "time" if entity and (np.diff(clock.codes) >= 0).all() else "entity"
    schema["columns"] = {
        str(name): _described(
            values, owners if entity else None, with_values and name not in entity
        )
        for name, values in frame.items()
    }
    return _HEADER + yaml.safe_dump(
        schema, sort_keys=False, allow_unicode=True, default_flow_style=None, width=100
    )


def _spelling(times: "pd.Series[Any]", clock: Clock) -> Spelling:
    if isinstance(times.dtype, pd.PeriodDtype):
        return "period"
    if times.dtype.kind in "iuf":
        return {"M": "yyyymm", "D": "yyyymmdd"}.get(clock.grain, "count")  # type: ignore[return-value]
    if times.dtype.kind == "M":
        return "datetime"
    return "text" if isinstance(clock.labels[0], str) else "date"


def _described(values: "pd.Series[Any]", owners: Any, with_values: bool) -> dict[str, Any]:
    known = values.dropna()
    try:
        distinct = pd.Index(known.unique())
    except (TypeError, NotImplementedError):  # lists and other nested values
        return {"kind": "text", "dtype": "object"}
    described: dict[str, Any] = {"kind": _kind(known, distinct), "dtype": str(values.dtype)}
    if len(known) < len(values):
        described["missing"] = max(round(1 - len(known) / len(values), 2), 0.01)
    if owners is not None and combined_codes([owners, values], len(values)).max() == owners.max():
        described["fixed"] = True
    if described["kind"] == "text":
        described["distinct"] = min(len(distinct), _MOST_VALUES)
    if with_values and described["kind"] in ("text", "count") and len(distinct) <= _MOST_VALUES:
        described["values"] = sorted(distinct.tolist(), key=str)
    return described


def _kind(known: "pd.Series[Any]", distinct: pd.Index) -> Kind:
    if pd.api.types.is_bool_dtype(distinct.dtype) or distinct.inferred_type == "boolean":
        return "flag"
    if not pd.api.types.is_numeric_dtype(known.dtype):
        return "date" if len(known) and holds_dates(known.array) else "text"
    if len(distinct) <= 2 and distinct.isin([0, 1]).all():
        return "binary"
    is_whole = bool((distinct.to_numpy(float) % 1 == 0).all())
    if is_whole and len(distinct) <= 100:
        return "count"
    return "signed" if distinct.min() < 0 else "number"


def with_schemas(plan: Plan, paths: tuple[str, ...]) -> Plan:
    """A file describes the table that its name starts with, or else the main table."""
    named = {Path(path).name.partition(".")[0]: path for path in paths}
    others = [path for name, path in named.items() if name not in plan.tables]
    for name in plan.tables:
        if path := named.get(name) or (others[0] if others and name == plan.main_name else None):
            try:
                plan = _applied(plan, name, _read(path))
            except (KeyError, TypeError, ValueError, AttributeError) as error:
                reason = (
                    error
                    if isinstance(error, InputError)
                    else "It is not as `leaklint init` writes it."
                )
                raise InputError(f"Cannot use the schema {shown_path(path)}. {reason}") from None
    return plan


def _read(path: str) -> Mapping[str, Any]:
    try:
        schema = parse_yaml(Path(path).read_text(encoding="utf-8-sig"))
    except (OSError, yaml.YAMLError) as error:
        raise InputError(f"{getattr(error, 'strerror', None) or 'It is not valid YAML'}.") from None
    if schema["schema"] != VERSION:
        raise InputError(
            f"Its format is version {schema['schema']}, and this leaklint reads {VERSION}."
        )
    return schema


def _applied(plan: Plan, name: str, schema: Mapping[str, Any]) -> Plan:
    guess, time = plan.tables[name], schema["time"]
    columns = {
        str(c): _column(str(c), d, guess.columns.get(c)) for c, d in schema["columns"].items()
    }
    entity, index = tuple(schema["entity"]), tuple(schema["index"])
    if not {*entity, *index, *([time] if time else [])} <= set(columns):
        raise InputError("It names a key that is not among its columns.")
    if name != plan.main_name:
        links = {key: key for key in columns if key in plan.main.entity}
        links = links or {key: own for key, own in guess.links.items() if key in columns}
        layout = _one_of(schema.get("layout", "fixed"), Layout)
        return plan.with_table(name, TablePlan(columns, layout, time, tuple(links), links, index))
    if not time:
        raise InputError("The main table needs a time column.")
    return replace(
        _moved_home(plan, columns).with_table(
            name, TablePlan(columns, "panel", time, entity, {}, index)
        ),
        spelling=_one_of(schema["time-type"], Spelling),
        frequency=plan.frequency or schema.get("frequency"),
        time_major=schema.get("order") == "time",
    )


def _moved_home(plan: Plan, main_columns: dict[str, ColumnPlan]) -> Plan:
    """A column that was guessed to be a side table's belongs to the main one, if that has it."""
    for name, side in list(plan.tables.items())[1:]:
        keys = {side.time, INDEX, *side.links}
        own = {c: found for c, found in side.columns.items() if c in keys or c not in main_columns}
        plan = plan.with_table(name, replace(side, columns=own))
    return plan


def _column(name: str, described: Mapping[str, Any], guess: ColumnPlan | None) -> ColumnPlan:
    guess = guess or column_plan(ColumnUse(name))
    kind = _one_of(described["kind"], Kind)
    # A name tells a price or a part of the date from other numbers.
    kind = guess.kind if guess.kind in ("price", "part") and kind in ("number", "count") else kind
    literals = tuple(value for value in guess.values if isinstance(value, str) == (kind == "text"))
    return ColumnPlan(
        kind,
        values=tuple(described.get("values", literals)),
        listed="values" in described or guess.listed,
        fixed=bool(described.get("fixed")),
        missing=min(float(described.get("missing", 0)), 0.9),
        distinct=min(int(described.get("distinct", 4)), _MOST_VALUES),
        dtype=described.get("dtype"),
        date_format=guess.date_format,
    )


def _one_of(value: Any, choices: Any) -> Any:
    if value not in get_args(choices):
        raise InputError(f"'{value}' is not one of {', '.join(get_args(choices))}.")
    return value
