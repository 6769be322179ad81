"""Runs every check that a table and its options allow, and says what that leaves open."""

from contextlib import nullcontext
from dataclasses import replace

from leaklint.errors import InputError
from leaklint.findings import Report
from leaklint.options.data import DataOptions
from leaklint.panel.cluster import dask_client
from leaklint.panel.executor import Executor
from leaklint.tables.roles import Roles, assign_roles, describe
from leaklint.tables.source import FramePart, Table, open_table
from leaklint.tables.structure import check_structure, scan_table
from leaklint.tables.suspicion import check_columns


def audit_table(options: DataOptions) -> Report:
    if options.data is None:
        raise InputError("There is no table to check. Give its path as `data`.")
    table = open_table(options.data, options, in_parts=options.scheduler is not None)
    roles = assign_roles(table.preview, options)
    is_spread = options.scheduler and not isinstance(table.parts[0], FramePart)
    with dask_client(str(options.scheduler)) if is_spread else nullcontext() as client:
        report, roles = _check(table, roles, options, Executor(client))
    if not report.checked and not report.findings:
        report.doubts.append("Nothing in this table could be checked.")
    named = f"{table.name}: " if table.path else ""
    report.checked[:0] = [*table.notes, named + describe(roles, options)]
    if options.scheduler and not is_spread:
        report.checked.append("Only Parquet is spread over Dask, so this table was checked here.")
    report.findings = [replace(f, target=table.name, path=table.path) for f in report.findings]
    report.metrics["rows"] = table.rows
    return report


def _check(
    table: Table, roles: Roles, options: DataOptions, executor: Executor
) -> tuple[Report, Roles]:
    scan = scan_table(table, roles, options, executor)
    if scan is None:
        entity = roles.entity if options.entity else ()
        roles = replace(roles, time=None, entity=entity, has_histories=False)
        report = _undated(options)
    else:
        roles = scan.plan.roles
        report = check_structure(table, scan)
    if not roles.has_histories and roles.time is not None:
        report.unchecked.append(
            "The rows do not form series, so order, keys and calendar were not checked. If they "
            "should, name the `--entity`."
        )
    proven = {finding.feature for finding in report.findings}
    suspicions = check_columns(table, roles, scan, proven, options, executor)
    return Report.joined([report, suspicions]), roles


def _undated(options: DataOptions) -> Report:
    """Asking for a check of dates, and not getting it, is more than a blind spot."""
    gap = "No dates were checked. Name the column that dates each decision with `--time`."
    asked = (options.split, options.data_end, options.outcome, options.as_of, options.tables)
    return Report(doubts=[gap]) if any(asked) else Report(unchecked=[gap])
