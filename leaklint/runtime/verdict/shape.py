"""Findings for a future that decides which rows or columns come out."""

import numpy as np

from leaklint.figures import counted
from leaklint.findings import Finding
from leaklint.runtime.inputs.structure import calendar_parts
from leaklint.runtime.probing.bench import Record
from leaklint.runtime.probing.controls import Proof
from leaklint.runtime.probing.stage import Stage
from leaklint.runtime.subject import Subject
from leaklint.runtime.verdict.leaks import finding, replay, shown_cutoff

# A category that first shows this far into the data was new, and not just slow to turn up.
_LATE = 0.03
_MOST_NAMED = 20


def row_findings(subject: Subject, records: list[Record], proof: Proof) -> list[Finding]:
    """Rows that only wait for a label, or for a column that is already accused, are no news."""
    is_explained = bool(proof.leaks)

    def rows(record: Record) -> int:
        change = record.outcome.rows
        return change.selected + (0 if is_explained else change.trimmed)

    worst = max(
        records,
        key=lambda record: (bool(rows(record)), record.stage.is_whole, rows(record)),
        default=None,
    )
    if worst is None or not rows(worst) or proof.has_noisy_rows or proof.has_rounded_rows:
        return []
    message = (
        f"The future decides which rows come out: {counted(rows(worst), 'past row')} came or went "
        f"when the data after {shown_cutoff(worst)} changed."
    )
    evidence = {
        "cutoff": shown_cutoff(worst),
        "rows": rows(worst),
        "replay": replay(subject, worst),
    }
    return [finding(subject, "future-rows", message, reads_future=True, evidence=evidence)]


def column_findings(subject: Subject, records: list[Record], proof: Proof) -> list[Finding]:
    latest: dict[str, Record] = {}
    for record in sorted(records, key=lambda record: record.probe.cutoff):
        difference = record.outcome.difference
        # In a window of the data, any category may be slow to turn up.
        if record.stage.is_whole:
            latest |= dict.fromkeys(sorted(difference.absent | difference.added), record)
    latest = {
        name: record
        for name, record in latest.items()
        if name not in proof.noisy | proof.leaks.keys() and not _is_excused(name, record)
    }
    is_late = any(_share_of_time(record) >= _LATE for record in latest.values())
    findings = [_column_finding(subject, *item, is_late=is_late) for item in latest.items()]
    invented = [
        f for f in findings if f.feature not in latest[str(f.feature)].stage.reference.columns
    ]
    return [f for f in findings if len(invented) <= _MOST_NAMED or f not in invented[1:]]


def _share_of_time(record: Record) -> float:
    inputs = record.stage.inputs
    period = inputs.period_of(record.probe.cutoff)
    return float(period / len(inputs.decisions)) if period > 2 else 0.0


def _is_excused(name: str, record: Record) -> bool:
    """Dummies for the months were always going to come; an indicator may need more history."""
    stage = record.stage
    column = stage.reference.columns.get(name)
    if column is not None and _is_of_calendar(name, stage):
        return True
    is_dummy = (
        column is not None
        and not np.nan_to_num(column.numbers[stage.reference.times <= record.probe.cutoff]).any()
    )
    return record.is_short and not is_dummy


def _is_of_calendar(name: str, stage: Stage) -> bool:
    """Whether the column marks one weekday, hour or month, or a quarter."""
    every = max(len(stage.reference) // 50_000, 1)
    is_set = np.nan_to_num(stage.reference.columns[name].numbers[::every]) != 0
    for part in calendar_parts(stage.reference.times[::every], stage.inputs.clock):
        marked = np.unique(part[is_set])
        if (
            len(marked) <= 3
            and len(np.unique(part)) <= 53
            and not np.isin(part[~is_set], marked).any()
        ):
            return True
    return False


def _column_finding(subject: Subject, name: str, record: Record, *, is_late: bool) -> Finding:
    cutoff, is_absent = shown_cutoff(record), name in record.outcome.difference.absent
    message = (
        f"The future decides which columns come out: '{name}' "
        f"{'is gone' if is_absent else 'appears'} when the data after {cutoff} changes."
    )
    details = {"reads_future": True} if is_late else {"severity": "info"}
    evidence = {"cutoff": cutoff, "replay": replay(subject, record)}
    return finding(subject, "future-columns", message, feature=name, evidence=evidence, **details)
