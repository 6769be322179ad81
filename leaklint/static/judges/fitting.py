"""Something learned from rows that are meant to be held out."""

import re
from collections.abc import Iterator

from leaklint.options.check import CheckOptions
from leaklint.static.flow.facts import Cause, Kind, Rows, Timing
from leaklint.static.flow.ledger import FEATURES, Ledger, Sink
from leaklint.static.flow.naming import role_named
from leaklint.static.hearsay import Question
from leaklint.static.judges.splits import pairs_of_cuts
from leaklint.static.judges.verdict import Note, Verdict, calls_into, calls_to, trail_of
from leaklint.static.parsing import Site

_WHAT_IT_DOES = {
    "fit-before-split": "learns from all the rows, and some of them are then held out",
    "whole-history": "takes in all of each entity's rows, and the later ones are then held out",
    "fit-on-test": "fits the model on all the rows, and some of them are then used to test it",
    "resample-before-split": "resamples all the rows, and some of them are then held out",
}


def before_split(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    split_at: dict[Cause, Site] = {}
    for _, late, context in pairs_of_cuts(ledger):
        is_split = late.role or context.entry in ledger.with_model or late.of.table.timing
        for taint in late.taints if is_split else ():
            if not taint.latent and taint.cause.rows.covers(late.of):
                split_at.setdefault(taint.cause, late.site)
    tests = [cut for cut, _ in ledger.cuts if cut.role == "test"]
    for fit in ledger.fits:
        for cut in tests if fit.chooses and not fit.cause.rows.role else ():
            is_its_own = cut.is_fold and fit.cause.rule == "fit-on-test"
            if fit.cause.rows.covers(cut.of) and not is_its_own:
                split_at.setdefault(fit.cause, cut.site)
    for cause in ledger.causes:
        if cause.kind not in (Kind.FITTED, Kind.RESAMPLED, Kind.STATISTIC):
            continue
        if cause.rule == "fit-on-test" and cause.is_read:
            continue  # a regression that is run for its coefficients
        site = _held_out_at(cause, ledger) or split_at.get(cause)
        if site and not (cause.kind is Kind.STATISTIC and _is_for_label(cause, ledger)):
            rule = _rule_for_statistic(cause) if cause.kind is Kind.STATISTIC else cause.rule
            trail = (
                *calls_to(cause),
                Note(cause.site, "sees all the rows"),
                Note(site, "held out"),
            )
            message = f"`{cause.site.code}` {_WHAT_IT_DOES[rule]}."
            yield Verdict(rule, cause.site, message, cause.context, trail)


def saved_before_split(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """One script preprocesses all the rows and saves them, and another one splits them."""
    if ledger.has_training_rows:
        return
    resampled = (cause for cause in ledger.causes if cause.kind is Kind.RESAMPLED)
    for cause in (*(fit.cause for fit in ledger.fits), *resampled):
        saved = (a for a in ledger.arrivals[cause] if a.sink is Sink.SAVED)
        is_clustering = cause.api is not None and cause.api.name == "fit_predict"
        if is_clustering or cause.rows.table.timing is Timing.SERIES:  # that is `whole-history`
            continue
        if cause.rule != "fit-on-test" and (arrival := next(saved, None)):
            does = "resamples" if cause.kind is Kind.RESAMPLED else "learns from"
            message = f"`{cause.site.code}` {does} all the rows, which another script splits."
            trail = trail_of(arrival, "sees all the rows")
            asked = Question("split")
            yield Verdict(cause.rule, cause.site, message, cause.context, trail, only_if=asked)


def _rule_for_statistic(cause: Cause) -> str:
    """Splitting first would not cure a statistic of an entity's own life."""
    is_per_entity = not set(cause.keys).isdisjoint(cause.rows.table.entity)
    return "whole-history" if is_per_entity else "fit-before-split"


def _held_out_at(cause: Cause, ledger: Ledger) -> Site | None:
    for arrival in ledger.arrivals[cause]:
        if arrival.sink is Sink.HELD_OUT and cause.kind is Kind.RESAMPLED:
            if any(
                cut.role and cut not in cause.rows.cuts and not cut.only_named
                for cut in arrival.rows.cuts
            ):
                return arrival.site
        elif arrival.sink is Sink.HELD_OUT and not arrival.taint.latent:
            is_whole = cause.rows.table is arrival.rows.table
            later = arrival.rows.cuts[len(cause.rows.cuts) if is_whole else 0 :]
            # Without training rows, `valid` more likely means "not missing".
            is_validated = cause.rows.role != "train" and ledger.has_training_rows
            wanted = ("test", "valid") if is_validated else ("test",)
            if cause.rows.covers(arrival.rows) and any(cut.role in wanted for cut in later):
                return arrival.site
    return None


def _is_for_label(cause: Cause, ledger: Ledger) -> bool:
    """A threshold that defines the label, such as a median return, is not preprocessing."""
    sinks = {arrival.sink for arrival in ledger.arrivals[cause] if not arrival.taint.possible}
    return (
        Sink.LABEL in sinks
        and Sink.MODEL not in sinks
        and not (cause.whole_frame and sinks & FEATURES)
    )


def fit_on_test(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    for cause, _, _ in ledger.fits:
        role, named = cause.rows.role, [cut for cut in cause.rows.cuts if cut.role]
        if not ledger.has_training_rows and all(cut.only_named for cut in named):
            continue  # `test` has other meanings
        if not _names_held_out_rows(cause) or cause.is_read:
            continue
        if role == "test" or (role == "valid" and cause.rule == "fit-before-split"):
            message = f"`{cause.site.code}` is fitted on the held-out rows."
            trail = _trail(cause, cause.rows)
            yield Verdict("fit-on-test", cause.site, message, cause.context, trail)


def _names_held_out_rows(cause: Cause) -> bool:
    """Whether the call, or one that led to it, says so. A role that was only inherited may err."""
    codes = (site.expression for site in (*cause.context.calls[-4:], cause.site))
    names = (name for code in codes for name in re.findall(r"\w+", code))
    is_dated = any(cut.role and cut.lower is not None for cut in cause.rows.cuts[-1:])
    return is_dated or any(role_named(name) in ("test", "valid") for name in names)


def tuned_on_test(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """Test rows that are watched are at fault if they are scored, or if no others are."""
    scored = {_identity(rows) for rows in ledger.predicted if rows.role == "test"}
    for cause, watched, _ in ledger.fits:
        for rows in (rows for rows in watched if rows.role == "test"):
            is_fold = any(cut.is_fold for cut in rows.cuts)
            if _identity(rows) in scored or not (scored or is_fold):
                message = "The model is tuned or stopped early on the rows that then judge it."
                trail = _trail(cause, rows)
                yield Verdict("fit-on-test", cause.site, message, cause.context, trail)


def chosen_on_test(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """The rows are a mere validation set, unless the winner is then scored on them."""
    for site, context, rows, predictions in ledger.choices.values():
        later = (each for each in ledger.predicted[predictions:] if each.role == "test")
        is_fold = any(cut.is_fold for cut in rows.cuts)
        if not is_fold and any(_has_same_bounds(rows, each) for each in later):
            message = f"`{site.code}` chooses a model by its score on the rows that then judge it."
            yield Verdict("fit-on-test", site, message, context, calls_into(site, context))


def traded_in_sample(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """Unless the later rows are then cut off, to be judged by themselves."""
    cut_off = {t.cause for cut, _ in ledger.cuts if cut.lower or cut.role for t in cut.taints}
    for cause in ledger.causes:
        if cause.kind is not Kind.IN_SAMPLE or cause.rows.table.timing < cause.needs:
            continue
        traded = [a for a in ledger.arrivals[cause] if a.sink is Sink.SIGNAL]
        if traded and cause not in cut_off:
            message = f"`{cause.site.code}` also predicts its training rows, and they are traded."
            trail = trail_of(traded[0], "takes in the training rows")
            yield Verdict(cause.rule, cause.site, message, cause.context, trail)


def threshold_on_test(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    for site, context, rows, _ in ledger.thresholds:
        if not any(cut.is_fold for cut in rows.cuts):
            message = f"`{site.code}` chooses a threshold by its score on the test rows."
            yield Verdict("fit-on-test", site, message, context, calls_into(site, context))


def _has_same_bounds(one: Rows, other: Rows) -> bool:
    """Inputs and labels are often cut apart, by the same positions."""
    first, second = one.cuts[-1], other.cuts[-1]
    is_alike = first.lower is not None and (first.lower, first.upper) == (
        second.lower,
        second.upper,
    )
    return first is second or (is_alike and one.table is other.table)


def _identity(rows: Rows) -> tuple[object, ...]:
    """The same code cuts the same rows, wherever it stands."""
    *earlier, last = rows.cuts
    return rows.table, *earlier, last.site.code


def _trail(cause: Cause, rows: Rows) -> tuple[Note, ...]:
    held_out = next(cut for cut in reversed(rows.cuts) if cut.role)
    return (Note(held_out.site, "held out"), *calls_to(cause))
