"""Uses of the current row that are already too late."""

from collections.abc import Iterator

from leaklint.names import is_entity_name, is_label_name, is_time_name, suggests, words_of
from leaklint.options.check import CheckOptions
from leaklint.static.flow.amounts import ZERO
from leaklint.static.flow.facts import Cause, Column, Kind
from leaklint.static.flow.ledger import FEATURES, Arrival, Ledger, Sink
from leaklint.static.hearsay import Question
from leaklint.static.judges.verdict import Note, Verdict, calls_to, feature_of, subject_of, trail_of


def _ending_now(ledger: Ledger) -> Iterator[tuple[Cause, list[Arrival]]]:
    """Windows, differences and running totals, and where they arrive without a lag."""
    for cause in ledger.causes:
        is_window = cause.api and cause.api.does not in ("fill", "shift")
        if cause.kind is Kind.STEP and is_window and not cause.has("counts"):
            arrivals = ledger.arrivals[cause]
            yield cause, [a for a in arrivals if a.taint.reach == ZERO and a.sink in FEATURES]


def _led(ledger: Ledger) -> set[str]:
    """The columns that are shifted ahead, and so are not predicted on their own row."""
    leads = (c for c in ledger.causes if c.rule == "future-shift" and c.ahead.positive)
    return {name for cause in leads for name in cause.subjects}


def target_in_window(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    led = _led(ledger)
    # Code that lags a column before it takes a window knows that its current row comes too late.
    windows = (cause for cause in ledger.causes if cause.has("pending") or cause.has("full_window"))
    too_late = {name for cause in windows for name in cause.lagged_subjects}
    too_late = {name for name in too_late if _may_be_target(name) and not suggests("price", name)}
    for cause, arrivals in _ending_now(ledger):
        if not arrivals or cause.whole_frame or _is_the_target(cause, ledger):
            continue
        if any(a.sink in FEATURES and a.taint.reach.negative for a in ledger.arrivals[cause]):
            continue  # it is lagged, or cut into sequences, before it is used
        inputs = [a for a in arrivals if a.sink in (Sink.MODEL, Sink.INPUTS)]
        arrival = (inputs or arrivals)[0]
        entry = arrival.context.entry
        columns = {name for name in cause.subjects if name in cause.rows.table.mentioned}
        declared = {name for name in columns - led if name in options.label or is_label_name(name)}
        is_window = cause.api and cause.api.does == "window"
        if len(columns) == 1 and is_window and entry not in ledger.with_model:
            declared |= (columns - led) & too_late
        targets = declared or (cause.subjects & ledger.targets[entry] if inputs else set())
        elsewhere = frozenset() if targets else _possible_targets(cause, arrival, ledger) - led
        if (
            (targets or elsewhere)
            and arrival.sink is not Sink.SIGNAL
            and not is_label_name(arrival.name)
        ):
            target = min(targets or elsewhere).strip("{}")
            does = f"includes the current row of `{target}`, which is being predicted"
            yield Verdict(
                "target-in-window",
                cause.site,
                f"`{cause.site.code}` {does}.",
                arrival.context,
                trail_of(arrival, does),
                feature=feature_of(arrival),
                only_if=Question("target", sorted(elsewhere)) if elsewhere else None,
            )


def _possible_targets(cause: Cause, arrival: Arrival, ledger: Ledger) -> frozenset[str]:
    """With no model in sight, another script may predict the column. Prices are rarely so used."""
    if arrival.context.entry in ledger.with_model or len(cause.subjects) > 1:
        return frozenset()
    return frozenset(filter(_may_be_target, cause.subjects))


def _may_be_target(name: str) -> bool:
    return not suggests("market", name) and not suggests("returns", name)


def target_in_inputs(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """An input that is computed from the target on its own row, with no window at all."""
    for name, column, site, context in ledger.inputs:
        targets = (column.current - {name}) & ledger.targets[context.entry]
        has_window = any(t.reach == ZERO and t.cause.subjects & targets for t in column.taints)
        if targets and column.made_at and not has_window and not is_label_name(name):
            message = f"`{name}` is computed from `{min(targets)}` on the row being predicted."
            trail = (Note(site, f"`{name}` {Sink.MODEL.value}"),)
            yield Verdict("target-in-window", column.made_at, message, context, trail, feature=name)


def target_in_table(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """The same, where the model is in another script. Only a column that is also lagged counts."""
    lags = (cause for cause in ledger.causes if cause.has("counts_rows") and cause.ahead.negative)
    lagged = {name for cause in lags for name in cause.subjects} - _led(ledger)
    for name, column, site, context in ledger.handed_on:
        sources = set(filter(_may_be_target, column.current & lagged))
        is_target = name in lagged or is_label_name(name) or context.entry in ledger.with_model
        if is_target or not sources or not column.made_at or not _mixes_periods(column):
            continue
        message = f"`{name}` is computed from `{min(sources)}` on the row being predicted."
        trail = (Note(site, f"`{name}` {Sink.TABLE.value}"),)
        yield Verdict(
            "target-in-window",
            column.made_at,
            message,
            context,
            trail,
            feature=name,
            only_if=Question("target", sorted(sources)),
        )


def _mixes_periods(column: Column) -> bool:
    """A mere change of scale, such as a logarithm, may be the form in which it is predicted."""
    is_mixed = bool(column.taints) or "pooled" in column.traits
    return is_mixed and not any(taint.reach == ZERO for taint in column.taints)


def _is_the_target(cause: Cause, ledger: Ledger) -> bool:
    return any(arrival.sink is Sink.LABEL for arrival in ledger.arrivals[cause])


def current_period(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    for cause, arrivals in _ending_now(ledger) if options.decision_time == "start" else ():
        features = [arrival for arrival in arrivals if not is_label_name(arrival.name)]
        if features and cause.context.purpose is None and not _is_the_target(cause, ledger):
            arrival, does = features[0], "includes the period at whose start the decision is made"
            message = f"`{cause.site.code}` {does}, and {subject_of(arrival)} {arrival.sink.value}."
            trail = trail_of(arrival, does)
            yield Verdict(
                "current-period",
                cause.site,
                message,
                arrival.context,
                trail,
                None,
                feature_of(arrival),
            )


def current_values(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """A column that is shifted or rolled somewhere changes with time: its own row is too late."""
    steps = [cause for cause in ledger.causes if cause.kind is Kind.STEP and not cause.whole_frame]
    changing = {name for cause in steps for name in cause.subjects if not _is_known_early(name)}
    for name, column, site, context in ledger.features:
        used = column.current & changing
        has_window = any(taint.reach == ZERO or taint.leaks for taint in column.taints)
        if used and not has_window and not is_label_name(name) and name not in options.label:
            message = f"`{name}` uses this period's `{min(used)}`, but the decision comes first."
            trail = (Note(site, f"`{name}` is a feature"),)
            yield Verdict(
                "current-period", column.made_at or site, message, context, trail, feature=name
            )


def _is_known_early(name: str) -> bool:
    return is_time_name(name) or is_entity_name(name) or "age" in words_of(name) or "{" in name


def same_bar_trade(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """It is a trade if the product is scored, and not used as a feature."""
    for cause in ledger.causes:
        sinks = {a.sink for a in ledger.arrivals[cause]} if cause.kind is Kind.TRADE else set()
        if Sink.SCORE in sinks and sinks.isdisjoint({Sink.MODEL, Sink.INPUTS, Sink.TABLE}):
            message = f"In `{cause.site.code}`, a signal earns the return of its own bar."
            yield Verdict(cause.rule, cause.site, message, cause.context, calls_to(cause))
