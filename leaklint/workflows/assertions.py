"""The structural checks of `leaklint data`, as assertions for use inside a pipeline.

Each takes a pandas or polars frame, raises `LeakError` on a fault, and otherwise returns the
frame, so that it fits in `pipe`. Keys that are left out are inferred. No config is read.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import pandas as pd

from leaklint.errors import InputError, LeakError
from leaklint.figures import counted
from leaklint.findings import Report
from leaklint.options.data import DataOptions
from leaklint.panel.calendar import INFER, entity_argument
from leaklint.panel.executor import Executor
from leaklint.panel.keys import find_name, key_names, resolve_keys
from leaklint.panel.reading import as_pandas
from leaklint.tables.as_of import check_dates
from leaklint.tables.calendar import check_calendar
from leaklint.tables.dating import own_dates
from leaklint.tables.labels import check_labels, check_splits
from leaklint.tables.order import duplicate_keys, unsorted
from leaklint.tables.roles import Roles
from leaklint.tables.scan import Plan, Tally
from leaklint.tables.source import Table
from leaklint.tables.structure import side_datings
from leaklint.tables.timeline import read_timeline

Frame = TypeVar("Frame")
Entity = str | Sequence[str] | None


def assert_sorted_panel(
    frame: Frame, time: str | None = None, entity: Entity = INFER, *, unique: bool = True
) -> Frame:
    """Time never goes backwards within an entity, nor repeats unless `unique` is False."""

    def check(plan: Plan, tally: Tally) -> Report:
        assert tally.histories is not None
        repeats = duplicate_keys(tally.histories, plan.roles, plan.clock) if unique else []
        return Report([*unsorted(tally.histories, plan.roles), *repeats])

    _require(check, frame, DataOptions(time=time, entity=entity_argument(entity)))
    return frame


def assert_no_calendar_gaps(
    frame: Frame, time: str | None = None, entity: Entity = INFER, *, frequency: str | None = None
) -> Frame:
    """No period is missing between an entity's first row and its last."""

    def check(plan: Plan, tally: Tally) -> Report:
        assert tally.histories is not None
        return check_calendar(plan, tally, tally.histories)

    options = DataOptions(time=time, entity=entity_argument(entity), frequency=frequency)
    _require(check, frame, options)
    return frame


def assert_split_gaps(
    frame: Frame,
    time: str | None = None,
    *,
    split: str = "split",
    horizon: float | None = None,
    label_end: str | None = None,
    entity: Entity = INFER,
    frequency: str | None = None,
    decision_time: str = "end",
) -> Frame:
    """Each split's label windows close by the next split's first decision.

    The window is `horizon` periods long, or ends on the date in `label_end`.
    """
    if horizon is None and label_end is None:
        raise InputError("assert_split_gaps needs the label window: `horizon` or `label_end`.")
    options = DataOptions(
        time=time,
        entity=entity_argument(entity) or (),
        split=split,
        horizon=horizon,
        label_end=label_end,
        frequency=frequency,
        decision_time=decision_time,
    )

    def check(plan: Plan, tally: Tally) -> Report:
        # With one split so far, as in the early part of a table, nothing can overlap.
        return replace(check_splits(plan, tally), doubts=check_labels(plan, tally).doubts)

    _require(check, frame, options)
    return frame


def assert_point_in_time(
    frame: Frame,
    time: str | None = None,
    *,
    as_of: str | Iterable[str] | Mapping[str, str] = (),
    tables: Mapping[str, Any] | None = None,
    entity: Entity = INFER,
    decision_time: str = "end",
) -> Frame:
    """No value is dated after its row's decision time.

    `as_of` names the frame's as-of columns, or maps each of `tables` to its own. Left out, they
    are recognised by name.
    """
    if not isinstance(as_of, Mapping):
        as_of = {name: name for name in ([as_of] if isinstance(as_of, str) else as_of)}
    options = DataOptions(
        time=time,
        entity=entity_argument(entity) if tables else (),
        as_of=dict(as_of),
        tables=dict(tables or {}),
        decision_time=decision_time,
    )
    _require(check_dates, frame, options, with_dates=True)
    return frame


def _require(
    check: Callable[[Plan, Tally], Report],
    frame: Any,
    options: DataOptions,
    *,
    with_dates: bool = False,
) -> None:
    table = Table.of_frame(_needed_columns(frame, options))
    if not table.rows:
        return
    names = key_names(table.preview)
    split, label_end = (
        name and find_name(name, names) for name in (options.split, options.label_end)
    )
    others = [split, label_end, *options.as_of.values()]
    keys = resolve_keys(table.preview, options.time, options.entity, exclude=others)
    follows_entities = not with_dates and split is None
    roles = Roles(
        time=keys.time,
        entity=keys.entity,
        has_histories=follows_entities,
        split=split,
        label_end=label_end,
    )
    plan = Plan(roles, options, read_timeline(table, keys.time, options, Executor()))
    if with_dates:
        plan = _with_as_of_dates(plan, table)
    tally = plan.tally(table.parts[0])
    report = check(plan, tally)
    if keyless := table.rows - (
        tally.histories.rows if tally.histories else plan.timeline.rows.sum()
    ):
        report.doubts.append(f"Found {counted(keyless, 'row')} with no time or no entity.")
    if report.status != "clean":
        raise LeakError(" ".join([*(f.message for f in report.findings), *report.doubts]), report)


def _with_as_of_dates(plan: Plan, table: Table) -> Plan:
    declared = plan.options.as_of.values()
    own = [d for d in own_dates(table.preview, plan.roles, plan.clock, plan.options) if d.is_as_of]
    joined, undated = side_datings(table, plan.roles, plan.clock, plan.options)
    if undated or not (own or joined):
        raise InputError(" ".join(undated) or "No as-of column was found. Name it with `as_of`.")
    own = [d for d in own if d.is_declared] if declared else own
    return replace(plan, datings=[*own, *joined])


def _needed_columns(frame: Any, options: DataOptions) -> pd.DataFrame:
    """Converting only the keys of a wide polars frame saves most of the time."""
    is_only_keys = (
        options.time and options.entity and not (options.as_of or options.tables or options.split)
    )
    if is_only_keys and hasattr(type(frame), "collect_schema"):
        names = frame.collect_schema().names()
        frame = frame.select(
            find_name(name, names) for name in (options.time, *(options.entity or ()))
        )
    return as_pandas(frame)
