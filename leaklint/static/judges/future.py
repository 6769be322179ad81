"""A value that reads the future arrives at a feature."""

from collections.abc import Iterator

from leaklint.names import is_label_name, is_time_name, suggests, words_of
from leaklint.options.check import CheckOptions
from leaklint.static.flow.facts import Cause, Hop, Kind, Table, Timing
from leaklint.static.flow.ledger import FEATURES, Arrival, Ledger, Sink
from leaklint.static.judges import repairs
from leaklint.static.judges.verdict import (
    Note,
    Repair,
    Verdict,
    calls_to,
    feature_of,
    how_far,
    subject_of,
    trail_of,
)
from leaklint.static.parsing import Site

# Under these names, a lead is the return that a model is to predict.
_NEXT_RETURN = ("ret", "return", "returns")
_WHAT_IT_DOES = {
    "future-shift": "reads {}",
    "unsorted": "reads {}, because the rows run from newest to oldest",
    "centered-window": "looks both ways, and so reads {}",
    "backward-fill": "fills gaps from {}",
    "whole-history": "takes in {}",
    "snapshot-join": "takes its values from {}",
    "lagged-label": "is made from labels that read {}",
    "post-outcome": "is filled in after the outcome",
}


def reads_ahead(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    label_sites = {
        cause.site for cause, seen in ledger.arrivals.items() if any(map(_serves_label, seen))
    }
    for cause in ledger.causes:
        if not _looks_ahead(cause, ledger):
            continue
        arrivals = [arrival for arrival in ledger.arrivals[cause] if arrival.taint.leaks]
        labels = [arrival for arrival in arrivals if _serves_label(arrival)]
        features = [a for a in arrivals if _is_feature(a, labels, ledger)]
        if features:
            yield from _verdicts(cause, features, labels, ledger)
        elif kept := _kept_unexplained(cause, arrivals, labels):
            yield _at_cause(kept, ledger)
        elif _is_plain_lead(cause):
            yield from _without_feature(cause, label_sites, ledger)


def _looks_ahead(cause: Cause, ledger: Ledger) -> bool:
    if not cause.ahead.positive or cause.kind in (Kind.RESAMPLED, Kind.IN_SAMPLE):
        return False
    table = cause.rows.table
    if table.timing < cause.needs:
        return False
    if cause.kind is Kind.FITTED and cause.rows.role in ("test", "valid") and not cause.is_read:
        return False  # judged as a fit on held-out rows
    if cause.rule == "post-outcome" and cause.guarded:
        return any(suggests("lending", name) for name in table.known_columns)
    if cause.rule == "backward-fill" and table.origin == "file":
        return table.timing > Timing.UNKNOWN
    if cause.kind in (Kind.STATISTIC, Kind.FITTED) and cause.rows.role == "train":
        is_whole_file = (
            all(cut.only_named for cut in cause.rows.cuts if cut.role)
            and table.timing is Timing.SERIES
        )
        return (
            cause.per_period
            or _encodes_target(cause, ledger)
            or (bool(cause.keys) and is_whole_file)
        )
    return True


def _kept_unexplained(cause: Cause, seen: list[Arrival], labels: list[Arrival]) -> Arrival | None:
    """Some faults have no use but to make a feature, so it is enough that their result is kept."""
    table = cause.rows.table
    if labels or cause.context.purpose == "label" or table.timing is not Timing.SERIES:
        return None
    is_per_entity = cause.kind is Kind.STATISTIC and not set(cause.keys).isdisjoint(table.entity)
    is_fill = cause.rule == "backward-fill" or cause.fills_gaps
    if not (_is_coefficient(cause) or (not cause.context.purpose and (is_fill or is_per_entity))):
        return None
    stored = (a for a in seen if a.sink is Sink.COLUMN and not a.taint.possible)
    kept = [a for a in stored if _is_on_series(a) and not suggests("score", a.name)]
    return next((a for a in kept if not suggests("forward", a.name)), None)


def _is_coefficient(cause: Cause) -> bool:
    """Of a regression over a whole series, such as a hedge ratio."""
    rows = cause.rows
    is_whole = not (rows.local or rows.role == "train" or any(map(is_time_name, rows.within)))
    ends_early = any(cut.dated and cut.upper is not None for cut in rows.cuts)
    return cause.kind is Kind.FITTED and cause.is_read and is_whole and not ends_early


def _is_on_series(arrival: Arrival) -> bool:
    return not arrival.rows.summary and arrival.rows.table.timing is Timing.SERIES


def _encodes_target(cause: Cause, ledger: Ledger) -> bool:
    """A rate per key, made from the very labels that it will sit beside."""
    is_target = not cause.subjects.isdisjoint(ledger.targets[cause.context.entry])
    return (
        bool(cause.keys) and not cause.whole_frame and (is_target or cause.rule == "lagged-label")
    )


def _serves_label(arrival: Arrival) -> bool:
    """Whether this arrival shows that the cause is there to make a label."""
    cause = arrival.taint.cause
    is_named = suggests("forward", arrival.name) and suggests("returns", arrival.name)
    if is_named and arrival.sink is Sink.COLUMN and cause.rule == "future-shift":
        return not arrival.taint.possible and any(
            hop.name != arrival.name for hop in arrival.taint.trail if hop.name
        )
    if arrival.sink is not Sink.LABEL or (cause.whole_frame and cause.rule != "future-shift"):
        return False
    return cause.rule == "future-shift" or not arrival.taint.possible


def _is_feature(arrival: Arrival, labels: list[Arrival], ledger: Ledger) -> bool:
    taint, cause, sink = arrival.taint, arrival.taint.cause, arrival.sink
    if sink not in FEATURES:
        return False
    has_model = arrival.context.entry in ledger.with_model
    if sink is not Sink.MODEL and cause.rule == "future-shift" and _is_a_date(arrival):
        return False  # as the date on which a label closes is
    is_live = sink is Sink.MODEL and not has_model and cause.rows.table.time_column is None
    if is_live and cause.kind is Kind.STATISTIC and not _has_steps(cause.rows.table, ledger):
        return False  # nothing shows that the rows to be scored are of more than one date
    if _is_coefficient(cause):
        may_be_formation = cause.rows.table.origin == "parameter" and sink is Sink.MODEL
        is_used = _is_on_series(arrival) and sink is not Sink.RETURNED and not may_be_formation
        return is_used and not taint.possible
    if cause.kind is Kind.FITTED:  # on all rows, with no split in sight
        is_handed_on = sink is Sink.SAVED or (
            sink is Sink.TABLE and not (has_model or cause.guarded)
        )
        return (sink is Sink.SIGNAL and not labels) or (
            is_handed_on and cause.rule != "fit-on-test"
        )
    if cause.kind is Kind.PEEK and sink is not Sink.SIGNAL and not _is_column(arrival, ledger):
        return sink is Sink.MODEL and _passes_label(arrival, ledger)
    is_sure = sink is Sink.MODEL or (sink is Sink.INPUTS and not has_model)
    if is_sure and not taint.possible:
        return sink is Sink.MODEL or not _is_label_column(arrival) or _was("chosen", arrival)
    if cause.kind is Kind.STORED and (taint.possible or not _was_reused(arrival)):
        return False
    if cause.rule == "post-outcome" and has_model and sink is not Sink.SAVED:
        return False  # the model shows what its inputs are
    if has_model and _is_of_dates(cause) and _is_consulted(cause, ledger):
        return False  # as the date on which a label closes is, to choose the training rows
    return _is_feature_in_a_table(arrival, labels)


def _is_a_date(arrival: Arrival) -> bool:
    return words_of(feature_of(arrival) or "")[-1:] in (("date",), ("timestamp",))


def _has_steps(table: Table, ledger: Ledger) -> bool:
    return any(cause.kind is Kind.STEP and cause.rows.table is table for cause in ledger.causes)


def _is_of_dates(cause: Cause) -> bool:
    return bool(cause.subjects) and all(
        is_time_name(each) or suggests("sequence", each) for each in cause.subjects
    )


def _is_consulted(cause: Cause, ledger: Ledger) -> bool:
    return any(arrival.sink is Sink.SCORE for arrival in ledger.arrivals[cause])


def _is_feature_in_a_table(arrival: Arrival, labels: list[Arrival]) -> bool:
    """A table may hold labels, the steps towards them and scores, besides its features."""
    cause, name = arrival.taint.cause, feature_of(arrival) or ""
    if _is_label_column(arrival) or (suggests("score", name) and arrival.sink is not Sink.SIGNAL):
        return False
    if lag := _lag_of_label(arrival):
        if arrival.rows.table is not cause.rows.table and cause.kind is Kind.STORED:
            return False  # a series of average outcomes, such as a factor's returns
        serves_label = any(lag in label.taint.trail for label in labels)
        return not serves_label and not arrival.taint.possible and not suggests("forward", name)
    if name in cause.subjects and cause.rule != "future-shift":  # the column was overwritten
        return cause.context.purpose != "label"
    is_next_date = _is_of_dates(cause) and suggests("forward", name)
    if labels or cause.context.purpose == "label" or is_next_date:
        return False
    return arrival.sink is Sink.SIGNAL or not _is_openly_forward(arrival)


def _passes_label(arrival: Arrival, ledger: Ledger) -> bool:
    """Whether a sequence that is cut in a loop runs on past the position of its label."""
    peeks = [
        c for c in ledger.causes if c.kind is Kind.PEEK and c.context == arrival.taint.cause.context
    ]
    labels = [c.ahead for c in peeks if any(a.sink is Sink.LABEL for a in ledger.arrivals[c])]
    reach = arrival.taint.reach
    return not reach.unknowns and all((reach - ahead).positive for ahead in labels)


def _is_column(arrival: Arrival, ledger: Ledger) -> bool:
    return any(other.sink is Sink.COLUMN for other in ledger.arrivals[arrival.taint.cause])


def _is_label_column(arrival: Arrival) -> bool:
    named = [hop for hop in arrival.taint.trail if hop.name]
    return is_label_name(arrival.name) or bool(
        named and named[-1].kind == "labelled" and not _lag_of_label(arrival)
    )


def _is_openly_forward(arrival: Arrival) -> bool:
    """`next_close` may be a label in any table. Among features, only `fwd_return` is taken so."""
    cause, names = arrival.taint.cause, _names_of(arrival)
    if _is_plain_lead(cause) and all(n.lower() in _NEXT_RETURN for n in names):
        return True
    return any(
        suggests("forward", name) and (arrival.sink is not Sink.TABLE or suggests("returns", name))
        for name in (names[0], names[-1])
    )


def _names_of(arrival: Arrival) -> list[str]:
    """The first name that the value was given, and the last."""
    first = next((hop.name for hop in arrival.taint.trail if hop.name), "")
    return [first, feature_of(arrival) or ""]


def _was(kind: str, arrival: Arrival) -> bool:
    return any(hop.kind == kind for hop in arrival.taint.trail)


def _was_reused(arrival: Arrival) -> bool:
    """Whether a stored column was made into something, and not just carried along."""
    if arrival.taint.cause.rule == "lagged-label":
        return _was("lagged", arrival)
    return arrival.sink in (Sink.INPUTS, Sink.TABLE) and len(arrival.taint.trail) > 1


def _lag_of_label(arrival: Arrival) -> Hop | None:
    """The first step back in time that a value took once it was a label."""
    is_label = arrival.taint.cause.context.purpose == "label"
    for hop in arrival.taint.trail:
        if hop.kind == "lagged" and is_label:
            return hop
        is_label = is_label or hop.kind == "labelled" or suggests("forward", hop.name)
    return None


def _verdicts(
    cause: Cause, features: list[Arrival], labels: list[Arrival], ledger: Ledger
) -> Iterator[Verdict]:
    features.sort(key=lambda a: (a.taint.possible, a.sink is not Sink.MODEL, len(a.taint.trail)))
    is_label = bool(labels) or cause.context.purpose == "label" or cause.kind is Kind.STORED
    if not is_label or cause.rule not in ("future-shift", "lagged-label") or cause.keys:
        yield _at_cause(features[0], ledger)
        return
    misuses = {_misuse(arrival, labels).site: arrival for arrival in reversed(features)}
    for arrival in misuses.values():
        yield _misused_label(arrival, _misuse(arrival, labels))


def _at_cause(arrival: Arrival, ledger: Ledger) -> Verdict:
    cause, reach = arrival.taint.cause, arrival.taint.reach
    rule = "whole-history" if cause.kind is Kind.FITTED else cause.rule
    if cause.kind is Kind.STATISTIC and _encodes_target(cause, ledger):
        rule = "lagged-label"
    does = _WHAT_IT_DOES.get(rule, "reads {}").format(how_far(reach))
    site, what = cause.site, cause.site.code
    if rule == "post-outcome":
        read, *later = arrival.taint.trail
        is_as_read = all(hop.kind == "chosen" for hop in later)
        site, what = later[-1].site if later and is_as_read else site, read.name
    message = f"`{what}` {does}, and {subject_of(arrival)} {arrival.sink.value}."
    trail = trail_of(arrival, _WHAT_IT_DOES.get(rule, "reads {}").format(how_far(cause.ahead)))
    if rule == "unsorted" and cause.rows.ordered_at:
        trail = (Note(cause.rows.ordered_at, "sorted from newest to oldest"), *trail)
    repair = _repair(cause, ledger) if rule == cause.rule else None
    return Verdict(
        rule, site, message, arrival.context, trail, None, feature_of(arrival), reach, repair
    )


def _repair(cause: Cause, ledger: Ledger) -> Repair | None:
    """None for a helper's step that also makes a label, which the repair would spoil."""
    for other in ledger.causes if cause.context.calls else ():
        is_same_step = other is not cause and other.site == cause.site
        if is_same_step and any(map(_serves_label, ledger.arrivals[other])):
            return None
    return repairs.look_back(cause)


def _misuse(arrival: Arrival, labels: list[Arrival]) -> Hop:
    """Where a sound label went wrong: at a lag, where it was reused, or where inputs are chosen."""
    trail = arrival.taint.trail
    towards_label = {hop for label in labels for hop in label.taint.trail}
    own = [hop for hop in trail if hop not in towards_label and hop.kind != "labelled"]
    for kind in ("lagged", "stored"):
        if found := next((hop for hop in own if hop.kind == kind and _is_new(hop, trail)), None):
            return found
    chosen = [hop for hop in trail if hop.kind == "chosen"]
    return chosen[-1] if chosen else Hop("chosen", arrival.site)


def _is_new(hop: Hop, trail: tuple[Hop, ...]) -> bool:
    """A lag, or a column made from another. The first name of a value is no reuse of it."""
    if hop.kind == "lagged":
        return True
    earlier = trail[: trail.index(hop)]
    return any(each.name for each in earlier) and not any(each.kind == "chosen" for each in earlier)


def _misused_label(arrival: Arrival, misuse: Hop) -> Verdict:
    reach, name = arrival.taint.reach, subject_of(arrival)
    if misuse.kind == "chosen":
        message = f"{name} reads {how_far(reach)} to make a label, but is left among the inputs."
    else:
        message = f"{name} is made from a label, and still reads {how_far(reach)}."
    trail = trail_of(arrival, f"reads {how_far(arrival.taint.cause.ahead)}")
    message = message[0].upper() + message[1:]
    feature = feature_of(arrival)
    return Verdict(
        "lagged-label", misuse.site, message, arrival.context, trail, None, feature, reach
    )


def _is_plain_lead(cause: Cause) -> bool:
    is_shift = cause.kind is Kind.STEP and cause.rule == "future-shift" and cause.has("counts_rows")
    return is_shift and cause.context.purpose != "label"


def _without_feature(cause: Cause, label_sites: set[Site], ledger: Ledger) -> Iterator[Verdict]:
    """A negative shift outside a label function needs to show that it is harmless."""
    arrivals = ledger.arrivals[cause]
    live = [arrival for arrival in arrivals if arrival.taint.leaks]
    stored = [arrival for arrival in live if arrival.sink is Sink.COLUMN]
    is_undone = any(not arrival.taint.leaks for arrival in arrivals)
    if is_undone and not any(map(_serves_label, live)):
        return
    names = [hop.name for arrival in live for hop in arrival.taint.trail]
    is_harmless = (
        cause.site in label_sites
        or cause.context.purpose == "score"
        or any(arrival.sink is Sink.SCORE for arrival in live)
        or any(suggests("forward", name) or name.lower() in _NEXT_RETURN for name in names)
        or not stored
    )
    said = f"`{cause.site.code}` reads {how_far(cause.ahead)}"
    trail = calls_to(cause)
    if is_harmless:
        message = f"{said}. It was not seen to reach a feature."
        yield Verdict(cause.rule, cause.site, message, cause.context, trail, "info")
    else:
        message = f"{said}, and nothing shows that {subject_of(stored[0])} is only a label."
        feature, repair = feature_of(stored[0]), _repair(cause, ledger)
        yield Verdict(
            cause.rule,
            cause.site,
            message,
            cause.context,
            trail,
            None,
            feature,
            cause.ahead,
            repair,
        )
