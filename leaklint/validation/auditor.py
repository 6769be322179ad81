"""Audits a table's validation folds against its label windows."""

import math
from dataclasses import asdict
from statistics import median
from typing import Any

import pandas as pd

from leaklint.errors import InputError
from leaklint.figures import LabelAgreement, percent
from leaklint.findings import Finding, Report
from leaklint.options.splits import SplitsOptions
from leaklint.validation import pictures
from leaklint.validation.fold_findings import fold_findings, remedy
from leaklint.validation.folds import read_folds
from leaklint.validation.labels import LabelMemory, label_memory
from leaklint.validation.overlap import Overlap, measure_overlap
from leaklint.validation.phrases import periods
from leaklint.validation.series import Series
from leaklint.validation.study import Study, read_study
from leaklint.validation.windows import EntityWindows, Windows, label_windows

# An implied horizon is an estimate: alarms take it this much shorter, and a pass this much longer.
_HORIZON_MARGIN = 0.15
_PERSISTENT = 0.9
_LAGS_SPELLED = 6


def audit_folds(table: pd.DataFrame, cv: Any, model: Any, options: SplitsOptions) -> Report:
    """`cv` is None where the folds are in a column."""
    study = read_study(table, options)
    report = Report(checked=[study.keys.sentence])
    series = Series(study)
    memory = label_memory(study, series) if study.label is not None else None
    shortest, safest = _horizon_bounds(options, memory)
    windows = _windows(study, shortest)
    folds = read_folds(study, cv, report)
    by_entity = EntityWindows(windows, study.entities, study.order) if study.keys.entity else None
    overlap = measure_overlap(folds, windows, by_entity)
    if not overlap.folds:
        raise InputError("There is no fold with both training and test rows.")
    safe_windows = windows if safest == shortest else _windows(study, safest)
    gap_needed = safe_windows.longest - 1
    report.findings = fold_findings(study, overlap, gap_needed)
    _describe_folds(report, study, overlap, gap_needed)
    report.figures += [
        pictures.fold_table(overlap, study.clock),
        pictures.fold_timeline(overlap, study.clock),
    ]
    _judge_window(report, study, overlap, memory, safest)
    _describe_labels(report, study, memory)
    _describe_features(report, study, series)
    if understated := any(f.rule == "short-horizon" for f in report.findings):
        safest = _implied_bounds(memory)[1]
        safe_windows = label_windows(study.clock, horizon=safest)
    folds_are_faulty = bool(report.findings)
    if model is not None:
        from leaklint.validation.score_findings import audit_scores

        scores = audit_scores(study, model, overlap, safe_windows, folds_are_faulty)
        report = Report.joined([report, scores])
    if folds_are_faulty:
        report.figures.append(remedy(study, safest, by_label_end=not understated))
    return report


def _horizon_bounds(
    options: SplitsOptions, memory: LabelMemory | None
) -> tuple[float | None, float | None]:
    if options.states_window:
        return options.horizon, options.horizon
    return _implied_bounds(memory)


def _implied_bounds(memory: LabelMemory | None) -> tuple[int | None, int | None]:
    if memory is None or memory.horizon is None:
        return None, None
    margin = 0 if memory.horizon.is_integer() else _HORIZON_MARGIN * (memory.horizon - 1)
    return round(memory.horizon - margin), math.ceil(memory.horizon + margin)


def _windows(study: Study, horizon: float | None) -> Windows:
    options = study.options
    return label_windows(
        study.clock,
        horizon=horizon,
        label_end=study.values(options.label_end) if options.label_end else None,
        date_format=options.date_format,
        decision_time=options.decision_time,
    )


def _describe_folds(report: Report, study: Study, overlap: Overlap, gap_needed: int) -> None:
    count = len(overlap.folds)
    report.checked.append(
        f"{count:,} fold{'s' * (count > 1)} of {len(study.entities):,} rows. "
        f"{percent(overlap.share('overlapping')).capitalize()} of test rows have a label window "
        f"that overlaps a training row's, and {percent(overlap.share('before_training'))} are "
        "predicted from later data."
    )
    if unlabelled := len(study.table) - len(study.entities) - study.undated:
        report.checked.append(f"Rows without '{study.label}' were left out: {unlabelled:,}.")
    if study.undated:
        report.doubts.append(f"'{study.keys.time}' is missing in {study.undated:,} of the rows.")
    if overlap.empty:
        report.unchecked.append(f"Folds with no training or no test rows: {overlap.empty:,}.")
    if len(study.options.label) > 1:
        report.unchecked.append(f"Of the labels, only '{study.label}' was examined.")
    report.metrics |= {
        "rows": len(study.entities),
        "overlap_share": overlap.share("overlapping"),
        "same_entity_overlap_share": overlap.share("overlapping_own_entity"),
        "trained_on_later_share": overlap.share("before_training"),
        "gap": overlap.nearest - 1,
        "gap_needed": gap_needed,
        "folds": [asdict(fold) for fold in overlap.folds],
    }


def _judge_window(
    report: Report, study: Study, overlap: Overlap, memory: LabelMemory | None, safest: float | None
) -> None:
    """Say where the label window came from, and whether it can be trusted."""
    options, clock = study.options, study.clock
    advice = "Give `--horizon N` or `--label-end COL`."
    if options.states_window:
        report.checked.append(
            f"Label windows end at '{options.label_end}'."
            if options.label_end
            else f"Label windows last {periods(safest or 0, clock)}."
        )
        if clock.frequency is None and not options.label_end:
            report.unchecked.append(
                f"'{clock.name}' is irregular, so the horizon counted its distinct times. If it is "
                "meant in days or the like, give `--frequency D` or `--label-end COL`."
            )
        report.findings += _understated(study, overlap, memory, report.metrics["gap_needed"] + 1)
    elif memory is None or memory.horizon is None or safest is None:
        del report.metrics["gap_needed"]
        report.doubts.append(
            f"The label window is unknown, so it was taken as one period. {advice}"
        )
    else:
        estimate = (
            f"The label window was estimated from the labels, at {periods(memory.horizon, clock)}"
        )
        if overlap.nearest < safest and not report.findings:
            report.doubts.append(f"{estimate}: too near the folds' gap to tell. {advice}")
        else:
            report.unchecked.append(f"{estimate}. {advice}")


def _understated(
    study: Study, overlap: Overlap, memory: LabelMemory | None, declared: int
) -> list[Finding]:
    """Only where the folds suit the declared window, and not one that is plainly longer."""
    implied = _implied_bounds(memory)[0]
    if not memory or not memory.horizon or not implied:
        return []
    if implied < max(1.5 * declared, declared + 2) or not declared <= overlap.nearest < implied:
        return []
    message = (
        f"'{study.label}' stays alike as a window of about {periods(memory.horizon, study.clock)} "
        f"would make it, but the window given is {periods(declared, study.clock)}, and the folds "
        "leave room for no more."
    )
    evidence = {"implied_horizon": round(memory.horizon, 2), "declared_horizon": declared}
    return [Finding.of("short-horizon", "splits", message, evidence=evidence)]


def _describe_labels(report: Report, study: Study, memory: LabelMemory | None) -> None:
    if memory is None:
        report.unchecked.append(
            "Label agreement and effective sample size need `--label COL`."
            if study.label is None
            else f"Label agreement: '{study.label}' does not form series that vary."
        )
        return
    measure, spelling = ("agreement", ".0%") if memory.is_binary else ("correlation", ".2f")
    first = [f"{value:{spelling}}" for value in memory.by_lag[:_LAGS_SPELLED]]
    implies = (
        f"which implies a window of about {periods(memory.horizon, study.clock)}"
        if memory.horizon
        else "which no label window alone explains"
    )
    error = ".2%" if memory.is_binary else ".4f"
    report.checked += [
        f"Label {measure} at lags 1 to {len(first)} is {', '.join(first)} "
        f"(chance: {memory.chance:{spelling}}), {implies}.",
        f"The rows are worth about {memory.effective_rows:,.0f} independent labels, so the "
        f"standard error of a {'rate' if memory.is_binary else 'correlation'} is "
        f"{memory.standard_error:{error}}, against {memory.naive_standard_error:{error}} if all "
        "were independent.",
    ]
    report.figures.append(
        LabelAgreement(str(study.label), measure, memory.by_lag, memory.chance, memory.horizon)
    )
    report.metrics |= {
        f"label_{measure}": memory.by_lag,
        "implied_horizon": memory.horizon,
        "effective_rows": round(memory.effective_rows),
        "standard_error": memory.standard_error,
        "naive_standard_error": memory.naive_standard_error,
    }


def _describe_features(report: Report, study: Study, series: Series) -> None:
    numeric = [name for name in study.features if study.table[name].dtype.kind in "biuf"]
    measured = {str(name): series.persistence(name) for name in numeric} if series.exists else {}
    persistence = {name: value for name, value in measured.items() if value is not None}
    if persistence:
        slow = sum(value >= _PERSISTENT for value in persistence.values())
        report.metrics["persistence"] = persistence
        report.checked.append(
            f"Features that barely change from one {study.clock.unit} to the next "
            f"(autocorrelation of {_PERSISTENT} or more): {slow} of {len(persistence)}. "
            f"The median is {median(persistence.values()):.2f}."
        )
