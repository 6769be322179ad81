"""The checks that give proof: order, keys, calendar, as-of dates and label windows."""

from dataclasses import dataclass

from leaklint.errors import InputError
from leaklint.figures import counted
from leaklint.findings import Report
from leaklint.names import is_entity_name, is_time_name
from leaklint.options.data import DataOptions
from leaklint.panel.clock import Clock
from leaklint.panel.executor import Executor
from leaklint.panel.gaps import find_gaps, is_regular
from leaklint.panel.history import Histories
from leaklint.panel.reading import read_table
from leaklint.tables.as_of import check_dates
from leaklint.tables.calendar import check_calendar
from leaklint.tables.columns import require_flag
from leaklint.tables.dating import Dating, lookups, own_dates, vague_dates
from leaklint.tables.events import find_event
from leaklint.tables.labels import check_labels, check_maturity, check_outcomes, check_splits
from leaklint.tables.order import duplicate_keys, unsorted
from leaklint.tables.roles import Roles, as_records, is_dated
from leaklint.tables.scan import Plan, Tally
from leaklint.tables.source import Table
from leaklint.tables.timeline import Timeline, read_timeline
from leaklint.tables.wording import entities_in


@dataclass(frozen=True, eq=False)
class Scan:
    """A table's tally under the roles that turned out to fit it. `undated` are side tables."""

    plan: Plan
    tally: Tally
    undated: list[str]


def scan_table(table: Table, roles: Roles, options: DataOptions, executor: Executor) -> Scan | None:
    """None for records that no column dates."""
    if roles.time is None:
        return None
    timeline = read_timeline(table, roles.time, options, executor)
    if not roles.has_histories or roles.entity or _is_one_series(timeline):
        scan = _scan_as(table, roles, timeline, options, executor)
        histories = scan.tally.histories
        is_guessed = options.entity is None
        if histories is None or not is_guessed or _form_series(histories, scan.plan, table):
            return scan
    return scan_table(table, as_records(roles, table.preview, options), options, executor)


def check_structure(table: Table, scan: Scan) -> Report:
    """`checked` holds a sentence only for a check that could have failed."""
    plan, tally = scan.plan, scan.tally
    checks = (check_dates, check_labels, check_splits, check_maturity, check_outcomes)
    reports = [_check_histories(table, plan, tally), *(check(plan, tally) for check in checks)]
    vague = vague_dates(plan.datings, table.preview, plan.clock, plan.options)
    return Report.joined([*reports, Report(unchecked=[*scan.undated, *vague])])


def side_datings(
    table: Table, roles: Roles, clock: Clock, options: DataOptions
) -> tuple[list[Dating], list[str]]:
    """The lookups in the side tables, and a sentence for each table that has no dates."""
    datings: list[Dating] = []
    undated = []
    for name, source in options.tables.items():
        found = lookups(name, read_table(source, options), table.preview, roles, clock, options)
        datings += found
        if not found:
            undated.append(
                f"The table '{name}' has no as-of column: its values could be from any date."
            )
    return datings, undated


def _scan_as(
    table: Table, roles: Roles, timeline: Timeline, options: DataOptions, executor: Executor
) -> Scan:
    joined, undated = side_datings(table, roles, timeline.clock, options)
    datings = [*own_dates(table.preview, roles, timeline.clock, options), *joined]
    marks = [name for name in (roles.closed, roles.outcome) if name is not None]
    dated_marks = tuple(name for name in marks if is_dated(table.preview, name))
    for name in marks:
        if name not in dated_marks:
            require_flag(table.preview, name)
    event = find_event(table.preview, roles) if options.label_kind == "event" else None
    plan = Plan(roles, options, timeline, datings, dated_marks, event)
    return Scan(plan, executor.reduce(table.parts, plan.tally, Tally.merged), undated)


def _is_one_series(timeline: Timeline) -> bool:
    """A faulty series repeats a few times, or comes twice. Records crowd onto their dates."""
    repeats = timeline.rows.sum() - len(timeline.rows)
    return bool(timeline.rows.max() <= 2 or repeats <= max(2, 0.05 * timeline.rows.sum()))


def _form_series(histories: Histories, plan: Plan, table: Table) -> bool:
    """Whether inferred keys make series, faulty or not, and are not just a state that loans share.

    One fault at a time is a finding. With no calendar, no order and no unique keys, all at once,
    the likelier story is that these are not the keys.
    """
    repeats = histories.repeated_rows
    steps = histories.rows - histories.entities - repeats
    is_calendar_part = any(is_time_name(str(name)) for name in plan.roles.entity)
    if not steps or is_calendar_part or (repeats and steps < histories.entities / 2):
        return False
    gaps = find_gaps(histories, plan.clock)
    has_calendar = is_regular(histories, gaps, plan.clock)
    if repeats <= max(2, 0.02 * histories.rows):
        return has_calendar or not 0.1 < histories.backward_steps / (steps + repeats) < 0.9
    is_dense = has_calendar and len(gaps) <= 0.15 * steps and steps >= 3 * histories.entities
    return is_dense and repeats <= 0.6 * histories.rows and not _has_row_ids(table, plan.roles)


def _has_row_ids(table: Table, roles: Roles) -> bool:
    named = (name for name in roles.features(table.preview) if is_entity_name(str(name)))
    return any(table.preview[name].astype(str).is_unique for name in named)


def _check_histories(table: Table, plan: Plan, tally: Tally) -> Report:
    histories, roles = tally.histories, plan.roles
    if histories is None:
        return Report()
    if not histories.rows:
        raise InputError(f"No row has both its time and its entity, '{roles.entity[0]}'.")
    report = Report()
    if keyless := table.rows - histories.rows:
        blind_spots = report.doubts if keyless > table.rows / 2 else report.unchecked
        blind_spots.append(f"Left out {counted(keyless, 'row')} with no time or no entity.")
    if histories.rows == histories.entities:
        if histories.entities > 1:
            report.checked.append(f"Each of the {histories.entities:,} entities has one row.")
        return report
    whose = f" of {entities_in(histories)}" if roles.entity else ""
    first, last = (plan.clock.show(plan.clock.ends[at]) for at in (0, -1))
    report.checked.append(
        f"Checked the order and keys of {counted(histories.rows, 'row')}{whose}, "
        f"from {first} to {last}."
    )
    report.findings += [*unsorted(histories, roles), *duplicate_keys(histories, roles, plan.clock)]
    return Report.joined([report, check_calendar(plan, tally, histories)])
