"""The checks that give suspicion: columns that know more about the label than they should."""

from collections.abc import Collection, Hashable
from dataclasses import replace

import numpy as np

from leaklint.findings import Finding, Report
from leaklint.names import is_label_name, suggests
from leaklint.options.data import DataOptions
from leaklint.panel.clock import MISSING
from leaklint.panel.codes import Flags
from leaklint.panel.executor import Executor
from leaklint.panel.windows import known_times
from leaklint.tables.columns import is_set
from leaklint.tables.roles import Roles
from leaklint.tables.source import Table
from leaklint.tables.structure import Scan
from leaklint.tables.suspicion.sample import Sample, draw_sample
from leaklint.tables.suspicion.screening import Screening
from leaklint.tables.suspicion.shifts import LastRows
from leaklint.tables.suspicion.suspects import suspect


def check_columns(
    table: Table,
    roles: Roles,
    scan: Scan | None,
    proven: Collection[str | None],
    options: DataOptions,
    executor: Executor,
) -> Report:
    """The columns that are `proven` to be late are not named a second time."""
    features = roles.features(table.preview)
    report = Report()
    if not roles.labels:
        report.unchecked.append("Give `--label` to screen the features for what they give away.")
        # Only nulls can tell anything then, and a large table need not be read for the rest.
        features = [name for name in features if roles.entity and table.preview[name].hasnans]
    if not features:
        return report
    sample = draw_sample(table, roles, features, scan, options.date_format, executor)
    if sample.frame.empty:
        return report
    if roles.labels and not sample.is_whole_table:
        report.checked.append(f"Statistics use {len(sample.frame):,} of {table.rows:,} rows.")
    unproven = [name for name in features if str(name) not in proven]
    if sample.ordinals is not None and sample.has_whole_entities:
        report.findings += _null_at_end(sample, unproven, roles)
    if roles.labels and sample.ordinals is None:  # in a history they are as of their own month
        report.findings += _known_by_name(unproven, sample)
    for label in roles.labels:
        named = {*proven, *(finding.feature for finding in report.findings)}
        screening = Screening(
            sample,
            label,
            _is_open(sample, roles, scan),
            _horizon(sample, scan, options),
            options,
        )
        screened = screening.run(features, {name for name in features if str(name) in named})
        report = Report.joined([report, screened])
    report.findings = list({finding.feature: finding for finding in report.findings}.values())
    return report


def _null_at_end(sample: Sample, features: list[Hashable], roles: Roles) -> list[Finding]:
    """With no label declared, a column that looks like one is only mentioned."""
    findings = []
    last_rows = LastRows(sample)
    for name in features:
        if finding := last_rows.null_in(name):
            may_be_label = not roles.labels and sample.frame[name].astype(str).nunique() <= 3
            if may_be_label or is_label_name(str(name)):
                finding = replace(finding, severity="info")
            findings.append(finding)
    return findings


def _known_by_name(features: list[Hashable], sample: Sample) -> list[Finding]:
    """Some fields of well-known loan files are too sparse for any statistic to show."""
    claim = "is a field that the source fills in or updates after the decision."
    known = [name for name in features if suggests("post-outcome", str(name))]
    return [suspect("post-outcome", name, claim) for name in known if sample.frame[name].count()]


def _is_open(sample: Sample, roles: Roles, scan: Scan | None) -> Flags:
    """Rows whose outcome is already known would make the honest current state look like a leak."""
    if roles.outcome is None or scan is None or roles.outcome in scan.plan.dated_marks:
        return np.ones(len(sample.frame), bool)
    return ~is_set(sample.frame, roles.outcome)


def _horizon(sample: Sample, scan: Scan | None, options: DataOptions) -> float | None:
    """The declared horizon, or the usual number of periods until the label's end date."""
    if options.horizon or scan is None or (column := scan.plan.roles.label_end) is None:
        return options.horizon
    clock = scan.plan.clock
    ends = known_times(sample.frame[column], column, clock, options.date_format)
    starts = clock.starts[scan.plan.timeline.periods(sample.frame)]
    # Counted on the clock itself, so that weekends and holidays take no time.
    is_inside = (ends != MISSING) & (ends <= clock.starts[-1])
    if not is_inside.any():
        return None
    places = [np.interp(t[is_inside], clock.starts, clock.ordinals) for t in (starts, ends)]
    periods = float(np.median(places[1] - places[0]))
    is_whole_periods = clock.grain not in ("D", "instant")
    return max(float(np.floor(periods)) if is_whole_periods else periods, 1.0)
