"""Findings on label windows: across splits, past the end of the data, and after the outcome."""

import math
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from leaklint.errors import InputError
from leaklint.figures import counted
from leaklint.findings import Finding, Report
from leaklint.panel.codes import look_up
from leaklint.panel.history import NEVER, Histories
from leaklint.tables.scan import NO_SPLIT, Plan, Tally

MOST_SPLITS = 50
_NOT_SPLITS = {
    NO_SPLIT,
    *["none", "-", "-1", "gap", "embargo", "purged", "unused", "excluded", "drop"],
}
_NO_WINDOW = "Give the label window with `--horizon` or `--label-end`."


def check_labels(plan: Plan, tally: Tally) -> Report:
    """Whether the rows have the labels and windows that the other checks rely on."""
    report, roles = Report(), plan.roles
    unlabelled, endless = tally.faults["unlabelled"], tally.faults.get("endless")
    if roles.labels and unlabelled.rows == unlabelled.among:
        report.doubts.append(f"The label '{roles.labels[0]}' is empty in every row.")
    if endless and endless.rows:
        blind_spots = report.doubts if endless.rows > endless.among / 2 else report.unchecked
        blind_spots.append(
            f"'{roles.label_end}' is empty in {counted(endless.rows, 'scored row')}."
        )
    if roles.closed is not None and plan.data_end is None:
        report.unchecked.append("Give `--data-end` to look for labels whose window is still open.")
    return report


def check_splits(plan: Plan, tally: Tally) -> Report:
    if plan.roles.split is None or tally.spans is None:
        return Report()
    spans = tally.spans.rename("rows").reset_index()
    spans = spans[~spans["split"].astype(str).str.lower().isin(_NOT_SPLITS)]
    if spans["split"].nunique() > MOST_SPLITS:
        raise InputError(
            f"'{plan.roles.split}' has over {MOST_SPLITS} values, too many for splits."
        )
    splits = sorted(spans.groupby("split"), key=lambda split: split[1]["period"].mean())
    if len(splits) < 2:
        return Report(doubts=[f"'{plan.roles.split}' does not hold two splits to compare."])
    report = Report()
    for one, other in combinations(splits, 2):
        if finding := _overlap(one, other, plan) or _overlap(other, one, plan):
            report.findings.append(finding)
    if plan.has_windows:
        report.checked.append(
            f"Compared the label windows of {len(splits)} splits with each other."
        )
    elif not report.findings:
        report.doubts.append(f"The gaps between splits were not measured. {_NO_WINDOW}")
    return report


def _overlap(
    earlier: tuple[Any, pd.DataFrame], later: tuple[Any, pd.DataFrame], plan: Plan
) -> Finding | None:
    """The labels of one split that are still open at the next decision of another."""
    (name, spans), (later_name, later_spans) = earlier, later
    clock, periods = plan.clock, spans["period"].to_numpy()
    later_periods = np.unique(later_spans["period"])
    following = look_up(later_periods, np.searchsorted(later_periods, periods), -1)
    is_open = (spans["end"].to_numpy() > look_up(plan.decisions, following, NEVER)) | (
        following == periods
    )
    if not is_open.any():
        return None
    rows = int(spans["rows"][is_open].sum())
    gap = int((clock.ordinals[following] - clock.ordinals[periods])[is_open].min())
    fault = (
        f"the gap between them is only {counted(gap, clock.unit)}"
        if gap
        else "they share the same dates"
    )
    horizon = plan.options.horizon
    length = f" ({counted(math.ceil(horizon), clock.unit)})" if horizon else ""
    return Finding.of(
        "no-gap",
        "data",
        f"The label window{length} of {counted(rows, 'row')} in the split '{name}' reaches into "
        f"'{later_name}': {fault}.",
        feature=str(plan.roles.split),
        evidence={
            "rows": rows,
            "gap": gap,
            "first": clock.show(clock.ends[periods[is_open].min()]),
            "windows_end": clock.show(spans["end"][is_open].max()),
        },
    )


def check_maturity(plan: Plan, tally: Tally) -> Report:
    if (data_end := plan.data_end) is None:
        return Report()
    if not plan.has_windows:
        return Report(doubts=[f"Labels were not compared with the end of the data. {_NO_WINDOW}"])
    end = plan.clock.show(data_end)
    rows = _immature_rows(plan, tally, data_end)
    if rows is None:
        return Report(
            doubts=[
                f"Some label windows run past {end}. Name the column that marks an ended entity "
                "with `--closed`, to tell whether those labels are final."
            ]
        )
    report = Report(checked=[f"Compared each label window with the end of the data, {end}."])
    if rows:
        message = (
            f"Found a label in {counted(rows, 'row')} whose window runs past the end of the data, "
            f"{end}, while the entity is still open."
        )
        label = str(plan.roles.labels[0]) if plan.roles.labels else None
        evidence = {"rows": rows, "data_end": end}
        report.findings.append(
            Finding.of("immature-label", "data", message, feature=label, evidence=evidence)
        )
    return report


def _immature_rows(plan: Plan, tally: Tally, data_end: int) -> int | None:
    """None if that depends on which entities have ended, and the table does not say."""
    unfinished, histories = tally.faults["immature"].rows, tally.histories
    if not unfinished or plan.options.label_kind == "return":
        return unfinished if histories is None else _unfinished_while_open(histories)
    if histories is None:
        return None if plan.roles.closed is None else unfinished
    if histories.by_entity["closed"].any():
        return _unfinished_while_open(histories)
    # An extract of scored rows has lost the rows that mark an ending. Open entities then show
    # as those that last to the end, unless so few do that they may be the ones just ending.
    last = len(plan.clock.ends) - 1
    is_crowded = plan.timeline.rows[last] >= 0.5 * plan.timeline.rows[_last_mature(tally, data_end)]
    if plan.clock.ends[last] >= data_end or is_crowded:
        return int(histories.by_entity["unfinished"][histories.latest_periods() == last].sum())
    return 0


def _unfinished_while_open(histories: Histories) -> int:
    return int(histories.by_entity["unfinished"][histories.by_entity["closed"] == 0].sum())


def _last_mature(tally: Tally, data_end: int) -> int:
    assert tally.spans is not None
    spans = tally.spans.reset_index()
    return int(spans["period"][spans["end"] <= data_end].to_numpy().max(initial=0))


def check_outcomes(plan: Plan, tally: Tally) -> Report:
    if (hits := tally.faults.get("happened")) is None:
        return Report()
    outcome = str(plan.roles.outcome)
    report = Report(checked=[f"Looked for scored rows on which '{outcome}' had already happened."])
    if hits.rows:
        message = (
            f"'{outcome}' had already happened in {hits.rows:,} of "
            f"{counted(hits.among, 'scored row')}, so there was nothing left to predict."
        )
        evidence = {"rows": hits.rows, "first_row": hits.first_row + 1}
        report.findings.append(
            Finding.of("known-outcome", "data", message, feature=outcome, evidence=evidence)
        )
    return report
