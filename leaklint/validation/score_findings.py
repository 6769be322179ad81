"""Sets a model's score under the user's folds beside its score under purged ones."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from leaklint.figures import Table
from leaklint.findings import Finding, Report
from leaklint.validation.overlap import Overlap
from leaklint.validation.scoring import (
    Score,
    Scorer,
    memory_settings,
    searched_settings,
    with_settings,
)
from leaklint.validation.splitters import Split, purged_folds
from leaklint.validation.study import Study
from leaklint.validation.windows import Windows

_PURGED_FOLDS = 5
_STANDARD_ERRORS = 3
_FEWEST_FOLDS_FOR_SPREAD = 3


@dataclass(frozen=True)
class Comparison:
    name: str
    own: Score
    purged: Score

    @property
    def inflation(self) -> float:
        return self.own.mean - self.purged.mean

    @property
    def own_error(self) -> float:
        """Too few folds borrow their spread from the purged ones."""
        has_spread = self.own.folds >= _FEWEST_FOLDS_FOR_SPREAD
        return (self.own if has_spread else self.purged).deviation / math.sqrt(self.own.folds)

    @property
    def noise(self) -> float:
        """The largest difference between the two scores that chance would explain."""
        purged_error = self.purged.deviation / math.sqrt(self.purged.folds)
        return _STANDARD_ERRORS * math.hypot(self.own_error, purged_error)


def audit_scores(
    study: Study, model: Any, overlap: Overlap, windows: Windows, folds_are_faulty: bool
) -> Report:
    own = [fold.split for fold in overlap.kept]
    purged = _purged(windows)
    if not purged:
        return Report(doubts=["The model was not scored: purging leaves nothing to train on."])
    with study.running("The model failed"):
        settings = searched_settings(model, study.options.seed)
        base = model.estimator if settings else model
        scorer = Scorer(study, base, getattr(model, "scoring", None) if settings else None)
        candidates = {_spelled(each): with_settings(base, each) for each in settings or [{}]}

    def compare(name: str, candidate: Any, *, permuted: bool = False) -> Comparison:
        scores = (scorer.score(candidate, folds, permuted=permuted) for folds in (own, purged))
        return Comparison(name, *scores)

    tried = [compare(name, candidate) for name, candidate in candidates.items()]
    if not all(each.own.folds and each.purged.folds for each in tried):
        return Report(doubts=[f"The model has no {scorer.name} score on these folds."])
    chosen = max(tried, key=lambda each: each.own.mean)
    rows = {"model": chosen}
    linear, purged_linear = scorer.linear_score(own), scorer.linear_score(purged)
    if linear and purged_linear:
        rows["linear"] = Comparison("linear baseline", linear, purged_linear)
    rows["permuted"] = compare("permuted features", candidates[chosen.name], permuted=True)
    which = "your" if len(own) == len(overlap.folds) else f"{len(own)} of your"
    report = _score_report(study, scorer.name, rows, which)
    if folds_are_faulty and chosen.inflation > chosen.noise:
        report.findings.append(_inflated(chosen, scorer.name))
        if not settings:
            others = memory_settings(base, min(len(train) for train, _ in own + purged))
            tried += [compare(_spelled(each), with_settings(base, each)) for each in others]
    if len(tried) > 1:
        _judge_tuning(report, tried, scorer.name, folds_are_faulty, is_searched=bool(settings))
    if settings:
        report.unchecked.append("The search was run on the audited folds, not on its own `cv`.")
    report.findings += _above_ceiling(chosen, scorer.name, study.options.ceiling)
    return report


def _purged(windows: Windows) -> list[Split]:
    count = min(_PURGED_FOLDS, len(np.unique(windows.first)))
    return [(train, test) for train, test in purged_folds(windows, count) if len(train)]


def _spelled(settings: dict[str, Any]) -> str:
    values = {name: f"{v:.4g}" if isinstance(v, float) else v for name, v in settings.items()}
    return ", ".join(f"{name}={value}" for name, value in values.items()) or "your model"


def _score_report(study: Study, scoring: str, rows: dict[str, Comparison], folds: str) -> Report:
    scores = {key: {"folds": c.own.mean, "purged": c.purged.mean} for key, c in rows.items()}
    note = "Permuted features show what chance scores. Purged folds are contiguous in time."
    return Report(
        checked=[
            f"The model was scored by {scoring} with {len(study.features):,} features, on {folds} "
            f"folds and on {rows['model'].purged.folds} purged ones."
        ],
        metrics={"scoring": scoring, "scores": scores},
        figures=[_table(f"Scores ({scoring})", "model", list(rows.values()), note)],
    )


def _table(title: str, first_column: str, rows: list[Comparison], note: str) -> Table:
    return Table(
        title,
        [first_column, "your folds", "purged folds", "difference"],
        [
            [c.name, f"{c.own.mean:.3f}", f"{c.purged.mean:.3f}", f"{c.inflation:+.3f}"]
            for c in rows
        ],
        note,
    )


def _inflated(model: Comparison, scoring: str) -> Finding:
    message = (
        f"These folds inflate the model's {scoring} by {model.inflation:.3f}: it scores "
        f"{model.own.mean:.3f} on them, and {model.purged.mean:.3f} on purged folds."
    )
    evidence = {"inflation": round(model.inflation, 4), "noise": round(model.noise, 4)}
    return Finding.of("inflated-score", "splits", message, evidence=evidence)


def _judge_tuning(
    report: Report,
    tried: list[Comparison],
    scoring: str,
    folds_are_faulty: bool,
    *,
    is_searched: bool,
) -> None:
    chosen = max(tried, key=lambda each: each.own.mean)
    rightly = max(tried, key=lambda each: each.purged.mean)
    note = f"Your folds choose {chosen.name}; purged folds choose {rightly.name}."
    report.figures.append(_table(f"Tuning ({scoring})", "setting", tried, note))
    report.metrics["tuning"] = {
        "chosen": chosen.name,
        "chosen_when_purged": rightly.name,
        "scores": {c.name: {"folds": c.own.mean, "purged": c.purged.mean} for c in tried},
    }
    # When all settings tie on purged folds, their winner is luck. So compare leads, not winners.
    rival = min(tried, key=lambda each: each.inflation)
    lead, true_lead = chosen.own.mean - rival.own.mean, chosen.purged.mean - rival.purged.mean
    if folds_are_faulty and lead - true_lead > chosen.noise and true_lead < lead / 2:
        message = (
            f"Tuning on these folds {'chooses' if is_searched else 'would choose'} {chosen.name}, "
            f"which leads {rival.name} by {lead:.3f} in {scoring}. On purged folds the lead is "
            f"{true_lead:.3f}."
        )
        report.findings.append(Finding.of("misled-tuning", "splits", message))


def _above_ceiling(model: Comparison, scoring: str, ceiling: float | None) -> list[Finding]:
    if ceiling is None or model.own.mean <= ceiling:
        return []
    message = f"The model's {scoring} is {model.own.mean:.3f}, above the ceiling of {ceiling:g}."
    if model.purged.mean > ceiling:
        message += f" On purged folds it is still {model.purged.mean:.3f}, so suspect the features."
    is_certain = model.own.mean - ceiling > _STANDARD_ERRORS * model.own_error
    message += "" if is_certain else " The excess is small enough to be chance."
    severity = "error" if is_certain else "warning"
    return [Finding.of("above-ceiling", "splits", message, severity=severity)]
