"""What the folds' measures mean: findings, and the code that would put them right."""

from leaklint.figures import Listing, percent
from leaklint.findings import Finding
from leaklint.validation.overlap import Overlap
from leaklint.validation.phrases import periods
from leaklint.validation.study import Study

_REMEDY = """\
from leaklint import PurgedKFold, WalkForward

cv = PurgedKFold(5, time={time}, {window})
# or, to train on the past alone:
cv = WalkForward(5, time={time}, {window})
"""


def fold_findings(study: Study, overlap: Overlap, gap_needed: int) -> list[Finding]:
    findings = []
    if repeated := overlap.total("also_trained_on"):
        message = (
            f"{percent(overlap.share('also_trained_on'))} of test rows are also among their "
            "fold's training rows."
        )
        findings.append(Finding.of("rows-in-both", "splits", message, evidence={"rows": repeated}))
    if overlap.is_scattered:
        findings.append(_scattered(study, overlap, gap_needed))
    elif overlap.total("overlapping"):
        findings.append(_no_gap(study, overlap, gap_needed))
    if all(fold.is_backward for fold in overlap.folds):
        message = "Every fold trains only on rows that come after its test rows."
        findings.append(Finding.of("backward-folds", "splits", message))
    return findings


def remedy(study: Study, horizon: float | None, *, by_label_end: bool) -> Listing:
    def values(name: object) -> str:
        if name in study.table.columns:
            return f"data[{name!r}]"
        is_level = study.table.index.nlevels > 1
        return f"data.index.get_level_values({name!r})" if is_level else "data.index"

    window = f"horizon={horizon:g}" if horizon is not None else "horizon=LABEL_PERIODS"
    if by_label_end and study.options.label_end:
        window = f"label_end={values(study.values(study.options.label_end).name)}"
    code = _REMEDY.format(time=values(study.keys.time), window=window)
    return Listing("Folds that keep label windows apart", code)


def _scattered(study: Study, overlap: Overlap, gap_needed: int) -> Finding:
    later = f"{percent(overlap.share('before_training'))} are predicted from later data"
    evidence = _evidence(overlap, gap_needed)
    if overlap.total("overlapping_own_entity"):
        message = f"The folds ignore time: {_overlap_clause(study, overlap)}, and {later}."
        return Finding.of("shuffled-cv", "splits", message, evidence=evidence)
    message = (
        f"The folds ignore time: test rows lie among the training dates, and {later}. "
        "No entity's own label windows were seen to overlap, but what is common to a date, or "
        "changes slowly, can still reach the model."
    )
    return Finding.of("shuffled-cv", "splits", message, severity="warning", evidence=evidence)


def _no_gap(study: Study, overlap: Overlap, gap_needed: int) -> Finding:
    clock, is_stated = study.clock, study.options.states_window
    left = f"share a {clock.unit}"
    if overlap.nearest:
        left = f"have {periods(overlap.nearest - 1, clock)} between them"
    needed = (
        f"a gap of {periods(gap_needed, clock)}" if gap_needed else "at least a cut between dates"
    )
    message = (
        f"Training and test rows {left}, but the labels {'' if is_stated else 'seem to '}need "
        f"{needed}: {_overlap_clause(study, overlap)}."
    )
    # An estimated window is a suspicion, but rows of one date overlap whatever the window.
    severity = "error" if is_stated or not overlap.nearest else "warning"
    evidence = _evidence(overlap, gap_needed)
    return Finding.of("no-gap", "splits", message, severity=severity, evidence=evidence)


def _overlap_clause(study: Study, overlap: Overlap) -> str:
    share, own = (percent(overlap.share(n)) for n in ("overlapping", "overlapping_own_entity"))
    clause = f"{share} of test rows have a label window that overlaps a training row's"
    return f"{clause} ({own} in the same entity)" if study.keys.entity and own != share else clause


def _evidence(overlap: Overlap, gap_needed: int) -> dict[str, float]:
    return {
        "overlap_share": overlap.share("overlapping"),
        "overlapping_rows": overlap.total("overlapping"),
        "test_rows": overlap.total("test_rows"),
        "gap_needed": gap_needed,
    }
