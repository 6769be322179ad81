"""Uses of the current row that are already too late."""

from collections.abc import Iterator

from leaklint.names import is_label_name
from leaklint.options.check import CheckOptions
from leaklint.static.flow.amounts import ZERO
from leaklint.static.flow.facts import Cause, Kind
from leaklint.static.flow.ledger import FEATURES, Arrival, Ledger, Sink
from leaklint.static.judges.verdict import Note, Verdict, feature_of, subject_of, trail_of


def _ending_now(ledger: Ledger) -> Iterator[tuple[Cause, list[Arrival]]]:
    """Windows, differences and running totals, and where they arrive without a lag."""
    for cause in ledger.causes:
        if cause.kind is Kind.STEP and cause.api and cause.api.does not in ("fill", "shift"):
            arrivals = ledger.arrivals[cause]
            yield cause, [a for a in arrivals if a.taint.reach == ZERO and a.sink in FEATURES]


def target_in_window(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    for cause, arrivals in _ending_now(ledger):
        for arrival in arrivals:
            targets = cause.subjects & ledger.targets[arrival.context.entry]
            is_input = arrival.sink in (Sink.MODEL, Sink.INPUTS) and not cause.whole_frame
            if targets and is_input and not _is_the_target(cause, ledger):
                does = f"includes the current row of `{min(targets)}`, which is being predicted"
                message = f"`{cause.site.code}` {does}."
                trail = trail_of(arrival, does)
                yield Verdict(
                    "target-in-window",
                    cause.site,
                    message,
                    arrival.context,
                    trail,
                    None,
                    feature_of(arrival),
                )
                break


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


def same_bar_trade(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    for trade in ledger.trades:
        message = f"`{trade.signal}` earns the return of the same bar that it was computed from."
        trail = tuple(Note(site, "called from here") for site in trade.context.calls)
        yield Verdict(
            "same-bar-trade", trade.site, message, trade.context, trail, None, trade.signal
        )
