"""A value that reads the future arrives at a feature."""

from collections.abc import Iterator

from leaklint.names import suggests
from leaklint.options.check import CheckOptions
from leaklint.static.flow.facts import Cause, Hop, Kind, Timing
from leaklint.static.flow.ledger import Arrival, Ledger, Sink
from leaklint.static.judges import repairs
from leaklint.static.judges.uses import (
    NEXT_RETURN,
    is_a_date,
    is_coefficient,
    is_feature,
    is_on_series,
    is_plain_lead,
    serves_label,
)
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
        cause.site for cause, seen in ledger.arrivals.items() if any(map(serves_label, seen))
    }
    for cause in ledger.causes:
        if not _looks_ahead(cause, ledger):
            continue
        arrivals = [arrival for arrival in ledger.arrivals[cause] if arrival.taint.leaks]
        labels = [arrival for arrival in arrivals if serves_label(arrival)]
        features = [a for a in arrivals if is_feature(a, labels, ledger)]
        if features:
            yield from _verdicts(cause, features, labels, ledger)
        elif kept := _kept_unexplained(cause, arrivals, labels):
            yield _at_cause(kept, ledger)
        elif is_plain_lead(cause):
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
    is_rank = cause.api is not None and cause.api.name == "rank"
    is_for_features = not cause.context.purpose and (is_fill or is_per_entity or is_rank)
    if not (is_coefficient(cause) or is_for_features):
        return None
    stored = (a for a in seen if a.sink is Sink.COLUMN and not a.taint.possible)
    kept = [a for a in stored if is_on_series(a) and not suggests("score", a.name)]
    return next((a for a in kept if not suggests("forward", a.name)), None)


def _encodes_target(cause: Cause, ledger: Ledger) -> bool:
    """A rate per key, made from the very labels that it will sit beside."""
    is_target = not cause.subjects.isdisjoint(ledger.targets[cause.context.entry])
    return (
        bool(cause.keys) and not cause.whole_frame and (is_target or cause.rule == "lagged-label")
    )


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
        if is_same_step and any(map(serves_label, ledger.arrivals[other])):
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


def _without_feature(cause: Cause, label_sites: set[Site], ledger: Ledger) -> Iterator[Verdict]:
    """A negative shift outside a label function needs to show that it is harmless."""
    arrivals = ledger.arrivals[cause]
    live = [arrival for arrival in arrivals if arrival.taint.leaks]
    stored = [arrival for arrival in live if arrival.sink is Sink.COLUMN]
    is_undone = any(not arrival.taint.leaks for arrival in arrivals)
    if is_undone and not any(map(serves_label, live)):
        return
    names = [hop.name for arrival in live for hop in arrival.taint.trail]
    is_harmless = (
        cause.site in label_sites
        or cause.context.purpose == "score"
        or any(arrival.sink is Sink.SCORE for arrival in live)
        or any(suggests("forward", name) or name.lower() in NEXT_RETURN for name in names)
        or all(map(is_a_date, stored))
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
