"""Splits that ignore time, or that leave too short a gap for the label."""

from collections.abc import Hashable, Iterator

from leaklint.names import is_entity_name, is_time_name, suggests, words_of
from leaklint.options.check import CheckOptions
from leaklint.static.flow.amounts import ONE, ZERO, Amount
from leaklint.static.flow.builtins import LENGTH
from leaklint.static.flow.facts import Cause, Cut, Kind, Order, Table, Timing
from leaklint.static.flow.ledger import Folding, Ledger, Sink
from leaklint.static.flow.reading import DAYS_IN
from leaklint.static.hearsay import Question
from leaklint.static.judges.order import entity_of
from leaklint.static.judges.splits import pairs_of_cuts
from leaklint.static.judges.verdict import Note, Verdict, calls_into, calls_to, periods

_SCHEMES = {
    "shuffled": "splits time-ordered rows at random",
    "blocks": "uses plain k-fold on time-ordered rows, so later rows help predict earlier ones",
    "groups": "deals periods out to folds, so each test period's neighbours are trained on",
}
# Months and years differ in length, so a gap in days may fall this far short of a horizon.
_SLACK_DAYS = 4


def shuffled_folds(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    for folding in ledger.foldings:
        rows = folding.rows
        by_period = folding.scheme == "groups" and is_time_name(folding.groups)
        if rows.summary or any(map(is_time_name, rows.within)):
            continue  # one row per entity, or one date
        if folding.scheme == "blocks" and folding.train and ledger.predicted and not ledger.fits:
            continue  # the folds are mere batches for a model that is already fitted
        if by_period or folding.scheme in ("shuffled", "blocks"):
            is_shown = by_period or _is_in_time(rows.table)
            if is_shown or _may_be_in_time(rows.table):
                message = f"`{folding.site.code}` {_SCHEMES[folding.scheme]}."
                asked = None if is_shown else Question("series", sorted(rows.table.known_columns))
                trail = calls_to(folding)
                yield Verdict(
                    "shuffled-cv",
                    folding.site,
                    message,
                    folding.context,
                    trail,
                    only_if=asked,
                )


def _is_in_time(table: Table) -> bool:
    """It has dated observations, or else a plain `year` or `week` beside a key."""
    names = {name.lower() for name in table.known_columns}
    is_panel = not names.isdisjoint({*DAYS_IN, "time", "season"}) and any(
        map(is_entity_name, table.known_columns - {"id", "Id", "ID", "name", "Name"})
    )
    observed = (suggests("observed", name) for name in table.known_columns)
    return table.timing is Timing.SERIES or is_panel or any(observed)


def _may_be_in_time(table: Table) -> bool:
    return bool(table.timing or any(each.origin != "unknown" for each in table.lineage()))


def split_across_entities(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """Rows that are sorted by entity and then by time are cut by position, as if by time alone."""
    by_hand = [
        (early.site, context, early.of)
        for early, late, context in pairs_of_cuts(ledger)
        if not early.dated and early.role and late.role
    ]
    by_library = [(f.site, f.context, f.rows) for f in ledger.foldings if f.scheme == "forward"]
    seen: set[tuple[Table, str]] = set()
    for site, context, rows in (*by_hand, *by_library):
        outer = [key for key in rows.sorted_by if is_entity_name(key)]
        if rows.order is not Order.SORTED or not outer or rows.within or not rows.ordered_at:
            continue
        if (rows.table, context.entry) not in seen:
            seen.add((rows.table, context.entry))
            message = (
                f"`{site.code}` splits by position, but the rows are sorted by `{outer[0]}` first, "
                "so the held-out dates are trained on."
            )
            trail = (Note(rows.ordered_at, "sorted by entity"), *calls_into(site, context))
            yield Verdict("shuffled-cv", site, message, context, trail)


def shuffled_cuts(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """Rows, or their positions, are shuffled and then cut in two."""
    paired = {late for _, late, _ in pairs_of_cuts(ledger)}
    tested_on_later_rows = {
        context.entry
        for cut, context in ledger.cuts
        if cut.role == "test" and cut.lower and cut.of.order is not Order.SHUFFLED
    }
    for cut, context in ledger.cuts:
        rows = cut.of
        if cut.role == "train" and context.entry in tested_on_later_rows:
            continue  # a bag or a batch of the training rows
        is_split = not cut.by_value and (cut in paired or (cut.role and cut.role != rows.role))
        if (
            is_split
            and rows.order is Order.SHUFFLED
            and rows.ordered_at
            and rows.table.timing is Timing.SERIES
        ):
            message = f"`{rows.ordered_at.code}` shuffles time-ordered rows, which are then split."
            trail = (
                *calls_into(rows.ordered_at, context),
                Note(rows.ordered_at, "shuffled"),
                Note(cut.site, "split"),
            )
            yield Verdict("shuffled-cv", rows.ordered_at, message, context, trail)


def gap_between_folds(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    for folding in ledger.foldings:
        horizon, gap = _horizon(folding, options), folding.gap
        if folding.scheme != "forward" or horizon is None or gap is None:
            continue
        if folding.train and folding.train.trimmed:
            continue
        site, context = folding.site, folding.context
        if (horizon - ONE - gap).positive:
            yield Verdict("no-gap", site, _too_short(horizon, gap), context, calls_to(folding))
        elif _counts_panel_rows(folding, gap, horizon, options):
            message = f"A gap of {gap} rows is far less than {periods(horizon)} on a panel."
            yield Verdict("gap-in-rows", site, message, context, calls_to(folding))


def _counts_panel_rows(
    folding: Folding, gap: Amount, horizon: Amount, options: CheckOptions
) -> bool:
    """A gap that is some multiple of the horizon may well allow for the number of entities."""
    is_panel = bool(entity_of(folding.rows.table, options)) and not folding.rows.within
    is_in_periods = gap == horizon or not (gap.unknowns or (gap - horizon.times(3)).positive)
    return is_panel and gap.positive and is_in_periods


def _horizon(folding: Folding, options: CheckOptions) -> Amount | None:
    known = folding.horizon or (folding.train.horizon if folding.train else None)
    return known or (Amount(options.horizon) if options.horizon else None)


def _too_short(horizon: Amount, gap: Amount) -> str:
    left = f"the gap is only {periods(gap)}" if gap.positive else "there is no gap"
    return f"The label reads {periods(horizon)} ahead, but {left} before the held-out rows."


def gap_between_cuts(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    reported: set[Hashable] = set()  # inputs and labels are often cut apart, at the same places
    for early, late, context in pairs_of_cuts(ledger):
        horizon = early.label_horizon or early.horizon or late.horizon
        if horizon and (trim := early.trimmed) and _trims_panel_rows(trim, horizon, options):
            message = f"A gap of {horizon} rows is far less than {periods(horizon)} on a panel."
            yield Verdict(
                "gap-in-rows", trim.site, message, context, calls_into(trim.site, context)
            )
        if (
            horizon is None
            or early.trimmed
            or (early.of.order is Order.SHUFFLED and not early.dated)
        ):
            continue
        leads = [taint.cause for taint in early.taints if taint.leaks]
        if not early.label_horizon and not any(_is_label(cause, ledger) for cause in leads):
            continue
        assert early.upper is not None and late.lower is not None
        start, end = (at + LENGTH if at.negative else at for at in (late.lower, early.upper))
        gap = start - end
        unit = _days_per_period(early) if early.dated else 1
        if gap in (horizon, horizon - ONE, horizon + ONE):  # the times are counts of periods
            continue
        slack = Amount(_SLACK_DAYS if unit > 7 else 0)
        split = (early.of.table, early.upper, late.lower, context, early.site.block)
        is_short = not gap.negative and ((horizon - ONE).times(unit) - gap - slack).positive
        if is_short and split not in reported:
            reported.add(split)
            in_periods = Amount(round(gap.number / unit), gap.times(1 / unit).unknowns)
            trail = (
                *calls_into(early.site, context),
                Note(early.site, "trained on"),
                Note(late.site, "held out"),
            )
            yield Verdict("no-gap", early.site, _too_short(horizon, in_periods), context, trail)


def gap_for_a_stored_label(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """The label is read from a file, and only the script that made it shows how far it reads."""
    by_hand = [
        (early.site, context, early.of)
        for early, late, context in pairs_of_cuts(ledger)
        if early.upper == late.lower and early.role == "train" and not early.trimmed
        if (early.label_horizon or early.horizon or late.horizon) in (None, ONE)
    ]
    by_library = [
        (f.site, f.context, f.rows)
        for f in ledger.foldings
        if f.scheme == "forward" and f.gap == ZERO and _horizon(f, options) in (None, ONE)
        if not (f.train and f.train.trimmed)
    ]
    stored = {  # a name such as `forward_return` is taken to read one period, for want of a number
        arrival.taint.trail[0].name
        for cause in ledger.causes
        if cause.kind is Kind.STORED and cause.ahead == ONE and not options.horizon
        for arrival in ledger.arrivals[cause]
        if arrival.sink is Sink.LABEL
    }
    seen: set[tuple[Table, str]] = set()
    for site, context, rows in (*by_hand, *by_library):
        labels = sorted(ledger.targets[context.entry] | stored)
        if labels and (rows.table, context.entry) not in seen:
            seen.add((rows.table, context.entry))
            message = (
                "Another script makes the label from several periods ahead, "
                "but there is no gap before the held-out rows."
            )
            asked = Question("horizon", labels)
            yield Verdict(
                "no-gap", site, message, context, calls_into(site, context), only_if=asked
            )


def _trims_panel_rows(trim: Cut, horizon: Amount, options: CheckOptions) -> bool:
    is_panel = bool(entity_of(trim.of.table, options)) and not trim.of.within
    return is_panel and not trim.dated and trim.upper == horizon.times(-1) and horizon != ONE


def _is_label(cause: Cause, ledger: Ledger) -> bool:
    is_named = any(suggests("forward", arrival.name) for arrival in ledger.arrivals[cause])
    is_used = any(arrival.sink is Sink.LABEL for arrival in ledger.arrivals[cause])
    return cause.kind is Kind.STORED or is_named or is_used


def _days_per_period(cut: Cut) -> float:
    """By the name of the time column, or from bounds that are whole months."""
    for word in words_of(cut.key):
        if word in DAYS_IN:
            return DAYS_IN[word]
    return DAYS_IN["month"] if cut.key == "period" else 1
