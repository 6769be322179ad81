"""What a value that reads ahead is used as: a label, a feature, or neither."""

from leaklint.names import is_label_name, is_time_name, suggests, words_of
from leaklint.static.flow.facts import Cause, Hop, Kind, Table, Timing
from leaklint.static.flow.ledger import FEATURES, Arrival, Ledger, Sink
from leaklint.static.judges.verdict import (
    feature_of,
)

# Under these names, a lead is the return that a model is to predict.
NEXT_RETURN = ("ret", "return", "returns")


def serves_label(arrival: Arrival) -> bool:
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


def is_feature(arrival: Arrival, labels: list[Arrival], ledger: Ledger) -> bool:
    taint, cause, sink = arrival.taint, arrival.taint.cause, arrival.sink
    if sink not in FEATURES:
        return False
    has_model = arrival.context.entry in ledger.with_model
    if sink is not Sink.MODEL and cause.rule == "future-shift" and is_a_date(arrival):
        return False  # as the date on which a label closes is
    is_live = sink is Sink.MODEL and not has_model and cause.rows.table.time_column is None
    if is_live and cause.kind is Kind.STATISTIC and not _has_steps(cause.rows.table, ledger):
        return False  # nothing shows that the rows to be scored are of more than one date
    if is_coefficient(cause):
        may_be_formation = cause.rows.table.origin == "parameter" and sink is Sink.MODEL
        is_used = is_on_series(arrival) and sink is not Sink.RETURNED and not may_be_formation
        return is_used and not taint.possible
    if cause.kind is Kind.FITTED:  # on all rows, with no split in sight
        is_handed_on = sink is Sink.SAVED or (
            sink is Sink.TABLE and not (has_model or cause.guarded)
        )
        return (sink is Sink.SIGNAL and not labels) or (
            is_handed_on and cause.rule != "fit-on-test"
        )
    if cause.kind is Kind.PEEK and sink is not Sink.SIGNAL and not _is_column(arrival, ledger):
        is_statistic_of_a_window = cause.rows.local and sink is Sink.TABLE and not labels
        return is_statistic_of_a_window or _passes_label(arrival, ledger)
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


def is_a_date(arrival: Arrival) -> bool:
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
    is_input = arrival.sink is Sink.MODEL or (arrival.sink is Sink.INPUTS and bool(labels))
    return is_input and not reach.unknowns and all((reach - ahead).positive for ahead in labels)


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
    if is_plain_lead(cause) and all(n.lower() in NEXT_RETURN for n in names):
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


def is_plain_lead(cause: Cause) -> bool:
    is_shift = cause.kind is Kind.STEP and cause.rule == "future-shift" and cause.has("counts_rows")
    return is_shift and cause.context.purpose != "label"


def is_coefficient(cause: Cause) -> bool:
    """Of a regression over a whole series, such as a hedge ratio."""
    rows = cause.rows
    is_whole = not (rows.local or rows.role == "train" or any(map(is_time_name, rows.within)))
    ends_early = any(cut.dated and cut.upper is not None for cut in rows.cuts)
    return cause.kind is Kind.FITTED and cause.is_read and is_whole and not ends_early


def is_on_series(arrival: Arrival) -> bool:
    return not arrival.rows.summary and arrival.rows.table.timing is Timing.SERIES
