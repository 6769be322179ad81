"""What to change in a plan after a trial that failed, or that left outputs lifeless."""

import re
from collections.abc import Iterator
from dataclasses import replace

from leaklint.names import is_entity_name, is_time_name
from leaklint.outline import INDEX, ColumnUse
from leaklint.runtime.synthetic.plan import ColumnPlan, Kind, Plan, Spelling, column_plan
from leaklint.runtime.synthetic.trials import Trial

_SPELLINGS: tuple[Spelling, ...] = ("datetime", "period", "text", "count", "yyyymm", "date")
_KINDS: tuple[Kind, ...] = ("number", "count", "text", "date", "flag")
_INVENTED_TIMES = (INDEX, "period", "date")
_MOST_SUSPECTS = 6


def remedies(plan: Plan, trial: Trial, used: set[str]) -> Iterator[Plan]:
    """The likeliest first. `used` holds the columns that the code is known to name."""
    if not trial.error:
        yield from _livelier(plan)
        return
    yield from _with_lacking(plan, trial, used)
    error = trial.error.rpartition("\n")[2]
    by_message = [
        (r"NaN|\bNA\b|nan|null|missing|finite|length|shape|align", [replace(plan, regular=True)]),
        (r"sort|monoton|order", [replace(plan, time_major=not plan.time_major)]),
        (r"Index|level", list(_reindexed(plan))),
        (r"[Pp]eriod|[Dd]ate|[Tt]ime", list(_respelled(plan))),
    ]
    yield from (p for pattern, plans in by_message if re.search(pattern, error) for p in plans)
    yield from _retyped(plan, trial)
    yield from (candidate for _, plans in by_message for candidate in plans)
    yield from _livelier(plan)


def _with_lacking(plan: Plan, trial: Trial, used: set[str]) -> Iterator[Plan]:
    def likeness(name: str) -> float:
        columns = set(plan.tables[name].columns)
        return len(columns & set(trial.seen)) / len(columns)

    for name in sorted(plan.tables, key=likeness, reverse=True):
        table = plan.tables[name]
        if any(column in table.index for column in trial.lacking):
            yield plan.with_table(name, replace(table, index=()))
        changed = plan
        for column in trial.lacking:
            if column not in changed.tables[name].columns:
                changed = _with_column(changed, name, column, used)
        if changed is not plan:
            yield changed
        if re.search("[Ll]evel", trial.error or "") and trial.lacking:
            table = changed.tables[name]
            yield changed.with_table(name, replace(table, index=(*table.entity, table.time or "")))


def _with_column(plan: Plan, name: str, column: str, used: set[str]) -> Plan:
    """A key that the survey missed takes the place of the one that was invented for it."""
    table, guess = plan.tables[name], column_plan(ColumnUse(column))
    if name != plan.main_name:
        is_key = column in plan.main.entity
        links = table.links | ({column: column} if is_key else {})
        time = table.time or (column if column == plan.main.time else None)
        layout = "panel" if time != table.time else table.layout
        table = replace(table, links=links, entity=tuple(links), time=time, layout=layout)
    elif is_time_name(column) and table.time in _INVENTED_TIMES and table.time not in used:
        columns = {own: found for own, found in table.columns.items() if own != table.time}
        table, guess = replace(table, columns=columns, time=column, index=()), ColumnPlan("date")
    elif is_entity_name(column) and not table.entity:
        table = replace(table, entity=(column,))
    return plan.with_table(name, table.with_column(column, guess))


def _respelled(plan: Plan) -> Iterator[Plan]:
    for spelling in _SPELLINGS:
        yield replace(plan, spelling=spelling)
    for name, table in plan.tables.items():
        if table.time:
            zoned = replace(table.columns[table.time], dtype="datetime64[ns, UTC]")
            plan = plan.with_table(name, table.with_column(table.time, zoned))
    yield plan


def _reindexed(plan: Plan) -> Iterator[Plan]:
    for name, table in plan.tables.items():
        time = (table.time,) if table.time else ()
        for index in ((), time, (*table.entity, *time), (*time, *table.entity)):
            yield plan.with_table(name, replace(table, index=index))


def _retyped(plan: Plan, trial: Trial) -> Iterator[Plan]:
    """Columns that the failing lines name come first, then those that are not numbers."""
    words = f"{trial.code} {trial.error}"
    suspects = [
        (name, column, found)
        for name, table in plan.tables.items()
        for column, found in table.columns.items()
        if column != table.time and column not in table.links
        if re.search(rf"\b{re.escape(column)}\b", words) or found.kind in ("text", "date")
    ]
    suspects.sort(key=lambda suspect: suspect[1] not in words)
    for kind in _KINDS:
        for name, column, found in suspects[:_MOST_SUSPECTS]:
            is_id = column in plan.tables[name].entity
            if found.kind != kind and not (is_id and kind not in ("count", "text")):
                retyped = ColumnPlan(kind, fixed=found.fixed)
                yield plan.with_table(name, plan.tables[name].with_column(column, retyped))


def _livelier(plan: Plan) -> Iterator[Plan]:
    yield replace(plan, regular=True)
    yield replace(plan, events=not plan.events)
    yield replace(plan, stretch=3)
    yield replace(plan, spelling="period" if plan.spelling == "datetime" else "datetime")
    for frequency in ("D", "M", "h"):
        yield replace(plan, frequency=frequency)
    if not plan.main.entity:
        panel = replace(plan.main, entity=("entity_id",)).with_column(
            "entity_id", ColumnPlan("text")
        )
        yield plan.with_table(plan.main_name, panel)
    time = () if plan.main.index else (plan.main.time or "",)
    yield plan.with_table(plan.main_name, replace(plan.main, index=time))
