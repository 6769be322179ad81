"""A finding for each column that reads the future, with all that explains it."""

import shlex
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from leaklint import catalog
from leaklint.figures import MovedRows, counted, percent
from leaklint.findings import Finding, Place, Step
from leaklint.names import is_label_name
from leaklint.panel.keys import key_values
from leaklint.runtime.explaining.reach import Reach
from leaklint.runtime.explaining.witness import Witness, cell_of
from leaklint.runtime.inputs.tables import Inputs, Table
from leaklint.runtime.probing.bench import Record
from leaklint.runtime.subject import Subject

_BARS = 120


@dataclass(frozen=True, kw_only=True)
class Leak:
    """`shown` is the probe to quote, and `source` one that changed a single table."""

    name: str
    shown: Record
    reach: Reach
    source: Record | None = None
    witness: Witness | None = None
    trail: tuple[Step, ...] = ()
    is_unsorted: bool = False
    is_ungrouped: bool = False
    late_joins: int | None = None
    late_joins_are_all: bool = False

    @property
    def table(self) -> str | None:
        return self.source.probe.only if self.source else None

    @property
    def rule(self) -> str:
        inputs = self.shown.stage.inputs
        if self.is_unsorted:
            return "unsorted"
        if self.is_ungrouped and not (self.witness and _is_own_future(self.witness)):
            return "ungrouped"
        if self.source and self.source.probe.columns:
            return "lagged-label"
        if self.table not in (None, inputs.main_name):
            return "future-as-of"
        return "future-read" if self.reach.periods else "current-period"


def finding(
    subject: Subject, rule: str, message: str, at: Place | None = None, **details: Any
) -> Finding:
    place = {key: value for key, value in asdict(at or subject.place).items() if key != "note"}
    return Finding.of(rule, "audit", message, target=subject.name, **place, **details)


def leak_finding(subject: Subject, leak: Leak) -> Finding:
    shown, inputs = leak.shown, leak.shown.stage.inputs
    moved, past = shown.moves[leak.name].count, shown.outcome.difference.compared
    cutoff = shown_cutoff(shown)
    evidence: dict[str, Any] = {
        "cutoff": cutoff,
        "rows_moved": moved,
        "share_moved": float(f"{moved / past:.3g}"),
        "reach": "whole sample" if leak.reach.is_whole_sample else leak.reach.periods,
    }
    if leak.reach.warm_up_rows:
        evidence["warm_up_rows"] = leak.reach.warm_up_rows
    if leak.late_joins is not None:
        evidence["rows_joined_early"] = leak.late_joins
    if source := _source(leak):
        evidence["source"] = source
    if leak.witness:
        evidence["witness"] = _witness_sentence(leak.witness, leak.name)
    evidence["replay"] = replay(subject, shown)
    sample = "" if shown.stage.is_whole else " in a sample"
    event = (
        f"the data after {cutoff}" if not inputs.decides_at_start else f"the data from {cutoff} on"
    )
    message = (
        f"{_claim(leak, source)} {moved:,} of {counted(past, 'past row')}{sample} "
        f"({percent(moved / past)}) moved when {event} changed."
    )
    return finding(
        subject,
        leak.rule,
        message,
        leak.trail[0] if leak.trail else None,
        feature=leak.name,
        reads_future=True,
        trail=leak.trail if len(leak.trail) > 1 else (),
        evidence=evidence,
        values=_witness_values(leak.witness, leak.name) if leak.witness else {},
        help=_help(leak),
    )


def _help(leak: Leak) -> str:
    advice = catalog.rule(leak.rule).help
    if leak.rule == "future-read" and is_label_name(leak.name):
        return f"If '{leak.name}' is a label, declare it with `--label`. If not: {advice}"
    return advice


def shown_cutoff(record: Record) -> str:
    return record.stage.inputs.clock.show(record.probe.cutoff)


def replay(subject: Subject, record: Record) -> str:
    cutoff = shown_cutoff(record)
    if not subject.replay:
        return f"leaklint.audit(..., cutoffs=[{cutoff!r}], quick=True)"
    return shlex.join([*subject.replay, "--cutoff", cutoff, "--quick"])


def _claim(leak: Leak, source: str | None) -> str:
    name, reach = f"'{leak.name}'", leak.reach
    if leak.rule == "unsorted":
        return f"{name} depends on the order of rows, and they are not in time order."
    if leak.rule == "ungrouped":
        return f"{name} runs across entities, and so reads later rows of another entity."
    if leak.rule == "future-as-of" and leak.late_joins:
        rows = ("" if leak.late_joins_are_all else "at least ") + counted(leak.late_joins, "row")
        return f"In {name}, {rows} joined data from '{leak.table}' that was not yet available."
    origin = f", from {source}" if source else ""
    if leak.rule == "lagged-label":
        origin += ", a label whose window is still open"
    warm_up = (
        f", in warm-up rows only (the first {reach.warm_up_rows})" if reach.warm_up_rows else ""
    )
    return f"{name} reads {reach.text}{origin}{warm_up}."


def _source(leak: Leak) -> str | None:
    if leak.source is None or leak.table is None:
        return None
    inputs = leak.source.stage.inputs
    frame, is_main = inputs.tables[leak.table].frame, leak.table == inputs.main_name
    columns = leak.witness.change.columns if leak.witness else leak.source.probe.columns or ()
    if 0 < len(columns) <= 3:
        return " and ".join(
            f"'{'' if is_main else leak.table + '.'}{frame.columns[n]}'" for n in columns
        )
    return None if is_main else f"'{leak.table}'"


def _changed_table(witness: Witness) -> Table:
    return witness.stage.inputs.tables[str(witness.change.probe.only)]


def _is_own_future(witness: Witness) -> bool:
    entity = witness.stage.reference.entities[witness.row]
    return bool((_changed_table(witness).entities[witness.change.rows] == entity).all())


def _witness_sentence(witness: Witness, name: str) -> str:
    """Rows are counted from 0, as `iloc` counts them."""
    table, change, stage = _changed_table(witness), witness.change, witness.stage
    clock, row = stage.inputs.clock, int(change.rows[0])
    rows = f"row {table.origins[row]} of '{change.probe.only}' ({clock.show(table.known[row])})"
    if len(change.rows) > 1:
        rows += f" and {len(change.rows) - 1:,} more"
    columns = [f"'{table.frame.columns[n]}'" for n in change.columns]
    action = (
        f"change {', '.join(columns) if len(columns) < 4 else 'the values'} in"
        if columns
        else "delete"
    )
    when, own = clock.show(stage.reference.times[witness.row]), _input_rows(witness)
    moved = f"'{name}' at {when}"
    if len(own) == 1:
        moved = f"'{name}' in row {stage.inputs.main.origins[own[0]]} ({when})"
    return f"{action} {rows}, and {moved} moves{'' if stage.is_whole else ' (in a sample)'}"


def _input_rows(witness: Witness) -> np.ndarray:
    main, output = witness.stage.inputs.main, witness.stage.reference
    is_same = (main.known == output.times[witness.row]) & (
        main.entities == output.entities[witness.row]
    )
    return np.flatnonzero(is_same)


def _witness_values(witness: Witness, name: str) -> dict[str, Any]:
    inputs, output = witness.stage.inputs, witness.stage.reference
    values: dict[str, Any] = {}
    changed_entity = _changed_table(witness).entities[witness.change.rows[0]]
    for role, entity in (
        ("entity", output.entities[witness.row]),
        ("changed_entity", changed_entity),
    ):
        if (id_ := _entity_id(inputs, entity)) and id_ not in values.values():
            values[role] = id_
    if len(witness.change.columns) == 1:
        values |= {
            "input_before": cell_of(inputs, witness.change),
            "input_after": witness.input_after,
        }
    return values | {
        "output_before": output.columns[name].cell(witness.row),
        "output_after": witness.output_after,
    }


def _entity_id(inputs: Inputs, entity: int) -> str:
    rows = np.flatnonzero(inputs.main.entities == entity)[:1]
    keys = (key_values(inputs.main.frame, name).array for name in inputs.keys.entity)
    return ", ".join(str(key[row]) for key in keys for row in rows)


def moved_rows_figure(leak: Leak) -> MovedRows:
    stage, cutoff = leak.shown.stage, leak.shown.probe.cutoff
    clock, times = stage.inputs.clock, stage.reference.times
    periods = stage.inputs.period_of(
        times[(times <= cutoff) & (times >= stage.inputs.decisions[0])]
    )
    first = int(periods.min(initial=stage.inputs.period_of(cutoff)))
    width = (int(stage.inputs.period_of(cutoff)) - first) // _BARS + 1
    rows = np.bincount((periods - first) // width, minlength=1)
    moved = (stage.inputs.period_of(times[leak.shown.moves[leak.name].rows]) - first).clip(
        0
    ) // width
    return MovedRows(
        leak.name,
        clock.plotted(cutoff),
        clock.plotted(stage.inputs.main.known.max()),
        [clock.plotted(stage.inputs.decisions[first + bar * width]) for bar in range(len(rows))],
        rows.tolist(),
        np.bincount(moved, minlength=len(rows)).tolist(),
    )
