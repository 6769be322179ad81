"""Steps along rows that are not one entity's unbroken history, in order."""

from collections.abc import Iterator

from leaklint.catalog import Severity
from leaklint.names import is_entity_name, is_time_name, suggests
from leaklint.options.check import CheckOptions
from leaklint.static.flow.facts import Cause, Kind, Order, Rows, Table, Timing
from leaklint.static.flow.ledger import FEATURES, Arrival, Ledger, Sink
from leaklint.static.flow.naming import horizon_in
from leaklint.static.judges import repairs
from leaklint.static.judges.verdict import Note, Verdict, calls_to, feature_of
from leaklint.static.parsing import Site


def used_steps(ledger: Ledger, with_scores: bool = False) -> Iterator[tuple[Cause, Arrival]]:
    """Each step whose result is kept, and where. One that is only shown or asserted is left out."""
    for cause in ledger.causes:
        if cause.kind is not Kind.STEP or cause.rows.table.timing < cause.needs:
            continue
        if cause.context.purpose == "score" and not cause.has("temporal"):
            continue
        kept = (a for a in ledger.arrivals[cause] if a.sink not in (Sink.SCORE, Sink.HELD_OUT))
        if arrival := next((a for a in kept if _counts(a, with_scores)), None):
            yield cause, arrival


def _counts(arrival: Arrival, with_scores: bool) -> bool:
    """A column such as `drawdown` may be a score, or a feature if it is handed on with them."""
    return not suggests("score", arrival.name) or (with_scores and arrival.sink in FEATURES)


def entity_of(table: Table, options: CheckOptions) -> tuple[str, ...]:
    """The keys that make a table a panel."""
    if options.entity == () or table.entity:
        return () if options.entity == () else table.entity
    is_given = table.origin == "parameter" and bool(table.mentioned)
    is_named = all(key in table.mentioned for key in options.entity or ())
    return options.entity or () if is_given or is_named else ()


def ungrouped(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    groupings = {
        (c.rows.table, frozenset(c.rows.within)) for c in ledger.causes if c.kind is Kind.STEP
    }
    for cause, arrival in used_steps(ledger, with_scores=True):
        rows = cause.rows
        entity = entity_of(rows.table, options)
        if rows.within and not _steps_across_one_date(cause):
            entity = _forgotten_keys(rows, (rows.table, frozenset(rows.sorted_by)) in groupings)
        is_unclaimed = rows.order is Order.UNCLAIMED and rows.table.origin != "made"
        if not entity or cause.guarded or is_unclaimed:
            continue
        keys = " and ".join(f"`{key}`" for key in entity if "{" not in key) or "entity"
        message = f"`{cause.site.code}` is not grouped by {keys}, so it reads other entities' rows."
        trail = calls_to(cause)
        if rows.ordered_at and rows.order is Order.SORTED:
            trail = (Note(rows.ordered_at, "the rows are a panel"), *trail)
        repair = None if rows.within else repairs.add_group(cause, entity)
        feature = feature_of(arrival)
        yield Verdict(
            "ungrouped",
            cause.site,
            message,
            cause.context,
            trail,
            None,
            feature,
            repair=repair,
        )


def _steps_across_one_date(cause: Cause) -> bool:
    """Grouped by the panel's own time, a row's neighbours are other entities."""
    rows = cause.rows
    is_panel = rows.order is Order.SORTED and any(map(is_entity_name, rows.sorted_by))
    return is_panel and cause.has("temporal") and rows.within == (rows.table.time,)


def _forgotten_keys(rows: Rows, is_grouped_by_all_elsewhere: bool) -> tuple[str, ...]:
    """Keys that the rows are sorted by, but not grouped by. An outer one may be a mere category."""
    keys = rows.sorted_by
    missing = tuple(key for key in keys if key not in rows.within and not is_time_name(key))
    is_wider = all(key in keys or suggests("category", key) for key in rows.within)
    if rows.order is not Order.SORTED or not is_wider or "{" in "".join(keys):
        return ()
    return missing if is_grouped_by_all_elsewhere else ()


def _at_fault(cause: Cause, disturbed_at: Site) -> Site:
    """A sound helper in another file is not to blame for the rows that it is given."""
    is_elsewhere = disturbed_at.block.source is not cause.site.block.source
    return disturbed_at if is_elsewhere and cause.context.calls else cause.site


def unsorted(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """Once for each disorder, and for each panel that is never sorted."""
    warned: set[Table] = set()
    reported: set[tuple[Site, str]] = set()
    for cause, arrival in used_steps(ledger):
        rows, table = cause.rows, cause.rows.table
        if cause.has("by_date") or (cause.guarded and not rows.within):
            continue
        entity = entity_of(table, options) or tuple(filter(is_entity_name, rows.within))
        keys = (*entity, time) if (time := options.time or table.time_column) else ()
        feature = feature_of(arrival)
        dates = ledger.dates[cause.context.entry]
        is_by_date = rows.order is Order.BY_VALUE and not dates.isdisjoint(rows.sorted_by)
        if _is_disordered(cause, entity) and not is_by_date and rows.ordered_at:
            if (rows.ordered_at, cause.context.entry) in reported:
                continue
            reported.add((rows.ordered_at, cause.context.entry))
            message = f"`{cause.site.code}` depends on row order, but the rows {rows.order.value}."
            trail = (Note(rows.ordered_at, f"the rows {rows.order.value}"), *calls_to(cause))
            repair = repairs.add_sort(rows.ordered_at, keys, ledger, rows)
            # The pieces of one series, such as a file for each year, are often listed in order.
            may_be_in_order = rows.order is Order.STACKED and not rows.within
            severity: Severity = "warning" if may_be_in_order else "error"
            site = _at_fault(cause, rows.ordered_at)
            trail = trail if site == cause.site else trail[:1]
            yield Verdict(
                "unsorted", site, message, cause.context, trail, severity, feature, repair=repair
            )
        elif rows.order is Order.UNKNOWN and entity and table.site and table not in warned:
            if (cause.api and cause.api.does == "fill") or any(map(is_time_name, rows.within)):
                continue
            warned.add(table)
            if not table.is_order_checked:
                yield _never_sorted(cause, keys, ledger, feature)


def _is_disordered(cause: Cause, entity: tuple[str, ...]) -> bool:
    order, table = cause.rows.order, cause.rows.table
    if cause.api and cause.api.does == "fill" and order is not Order.SHUFFLED:
        return False
    if order is Order.BY_VALUE:
        by_measure = bool(cause.rows.within) and suggests("measure", cause.rows.sorted_by[-1])
        has_time = table.time_column is not None or (by_measure and cause.has("temporal"))
        return has_time and not any(map(is_time_name, cause.rows.within))
    return order in (Order.SHUFFLED, Order.STACKED, Order.AS_TEXT) and table.timing > Timing.UNKNOWN


def _never_sorted(
    cause: Cause, keys: tuple[str, ...], ledger: Ledger, feature: str | None
) -> Verdict:
    table = cause.rows.table
    assert table.site
    from_file = table.origin == "file"
    origin = "read here" if from_file else "given by a caller that is not in sight"
    message = f"`{cause.site.code}` depends on row order, and nothing sorts or asserts it."
    return Verdict(
        "unsorted",
        cause.site,
        message,
        cause.context,
        (Note(table.site, origin), *calls_to(cause)),
        "warning" if from_file else "info",
        feature,
        repair=repairs.add_sort(table.site, keys, ledger, cause.rows) if from_file else None,
    )


def row_gaps(ledger: Ledger, options: CheckOptions) -> Iterator[Verdict]:
    """Once for each filter."""
    reported: set[tuple[Site, str]] = set()
    for cause, arrival in used_steps(ledger):
        holes = cause.rows.holes
        if (
            not holes
            or (holes, cause.context.entry) in reported
            or not (cause.has("counts_rows") or (cause.spans_rows and _names_a_period(arrival)))
            or cause.rows.order is Order.SHUFFLED
        ):
            continue
        is_of_dates = any(map(is_time_name, cause.subjects))  # it measures the gaps themselves
        if cause.rows.table.timing is Timing.SERIES and not is_of_dates and not cause.guarded:
            reported.add((holes, cause.context.entry))
            message = f"`{cause.site.code}` counts rows, but a filter has removed some periods."
            trail: tuple[Note, ...] = (Note(holes, "removes single periods"), *calls_to(cause))
            site = _at_fault(cause, holes)
            trail = trail if site == cause.site else trail[:1]
            yield Verdict(
                "row-gaps", site, message, cause.context, trail, None, feature_of(arrival)
            )


def _names_a_period(arrival: Arrival) -> bool:
    """A window over the last rows that remain is sound, unless it is called `sales_12m`."""
    return horizon_in(feature_of(arrival) or "") is not None
