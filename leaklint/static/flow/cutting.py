"""Choosing rows: by a mask, a slice, a list of positions or a loop's current row."""

from typing import Any

from leaklint.names import is_entity_name, is_label_name, suggests
from leaklint.static.flow import naming
from leaklint.static.flow.amounts import ONE, ZERO, Amount
from leaklint.static.flow.builtins import EVERY_ROW, is_length
from leaklint.static.flow.columns import is_time
from leaklint.static.flow.facts import Column, Cut, Kind, Order, Rows, Taint, Test, Timing, mixed
from leaklint.static.flow.ledger import Sink
from leaklint.static.flow.reading import amount_of, day_of, horizon_of, literal
from leaklint.static.flow.run import Run
from leaklint.static.flow.spreading import spread_over
from leaklint.static.flow.values import Data, Slice, Value
from leaklint.static.parsing import Site

_OPPOSITE = {
    Order.SORTED: Order.DESCENDING,
    Order.DESCENDING: Order.SORTED,
    Order.UNKNOWN: Order.REVERSED,
    Order.REVERSED: Order.UNKNOWN,
}


def cut_rows(run: Run, data: Data, site: Site, **facts: Any) -> Data:
    whole = data.flat()
    cut = Cut(site, data.rows, horizon=horizon_of(whole), taints=whole.taints, **facts)
    run.ledger.cuts.append((cut, run.context))
    if data.rows.cuts and cut.upper is not None and cut.lower is None:
        data.rows.cuts[-1].trimmed = cut
    part = data.on(data.rows.cut(cut))
    if cut.role in ("test", "valid"):
        run.arrive(Sink.HELD_OUT, part, site)
    return part


def filter_rows(run: Run, data: Data, mask: Data, site: Site) -> Data:
    if mask.positions:
        return take_rows(run, data, mask, site)
    if picked := [t for t in mask.own.taints if t.latent and t.cause.has("picks_rows")]:
        return data.mapped(lambda c: c.with_taints([*c.taints, *picked]), mask.rows)
    run.arrive(Sink.SCORE, mask, site)
    facts: dict[str, Any] = {"role": mask.rows.role if mask.rows.role != data.rows.role else None}
    facts["latest"] = "latest" in mask.own.traits
    within, holes = data.rows.within, data.rows.holes
    for test in mask.own.tests or (Test(mask.name, "=="),) * suggests("state", mask.name):
        if test.operator == "==" and (role := naming.role_named(test.text)):
            facts["role"] = role
        elif test.operator == "==" and not _makes_holes(run, data, test):
            within += (test.column,)
            if test.bound and is_time(run, test.column):
                facts |= _bounds(test._replace(operator=">="))
        elif is_time(run, test.column) or test.dated:
            facts |= _bounds(test)
        elif _makes_holes(run, data, test):
            holes = site
    facts["timeless"] = not facts["role"] and _is_timeless(run, mask.own)
    kept = cut_rows(run, data, site, by_value=True, **facts).but(within=within, holes=holes)
    leads = [taint for taint in mask.own.taints if taint.leaks and taint.cause.kind is Kind.STEP]
    if data.series and leads:  # stored as a column, it is missing where the mask was false
        kept.own = mixed([kept.own, Column(tuple(leads))])
    if hindsight := _chosen_with_hindsight(data, mask, site):
        return kept.mapped(lambda column: mixed([column, Column(hindsight)]))
    return kept


def _is_timeless(run: Run, mask: Column) -> bool:
    names = {*mask.current, *(test.column for test in mask.tests)}
    if not names or any(test.dated or test.text == "?" for test in mask.tests):
        return False
    kinds = ("sequence", "calendar", "rows", "entity", "train", "valid", "test")
    return not any(
        "{" in name or is_time(run, name) or any(suggests(kind, name) for kind in kinds)
        for name in names
    )


def _chosen_with_hindsight(data: Data, mask: Data, site: Site) -> tuple[Taint, ...]:
    """Outliers, columns or a universe that are picked by a statistic of the whole history."""
    screens = any(taint.cause.has("compares") for taint in mask.own.taints)
    if data.rows.table.timing is not Timing.SERIES and not screens:
        return ()
    picked = spread_over(mask.own, data.rows, site).taints
    if "index" in mask.own.traits:  # the keys of a ranking, which may be of another table
        whole = (
            t for t in mask.own.taints if t.cause.rows.spans(data.rows) or not t.cause.rows.cuts
        )
        picked = tuple(taint._replace(latent=False) for taint in whole)
        mask.rows.table.note_timing(Timing.DATED)
    return tuple(
        taint
        for taint in picked
        if taint.cause.kind is Kind.STATISTIC
        and not taint.cause.has("grouped_only")
        and not any(test.operator == "==" for test in mask.own.tests)
    )


def _bounds(test: Test) -> dict[str, object]:
    bound = test.bound or Amount.named("?")
    key = "date" if test.dated and test.column == "year" else test.column
    if test.operator in ("<", "<="):
        return {"upper": bound + ONE if test.operator == "<=" else bound, "dated": True, "key": key}
    if test.operator in (">", ">="):
        return {"lower": bound + ONE if test.operator == ">" else bound, "dated": True, "key": key}
    return {"key": key}


def _makes_holes(run: Run, data: Data, test: Test) -> bool:
    """Whether a test drops single periods, and not whole entities or the ends of a series."""
    name = test.column
    if test.operator == "!=" and suggests("state", test.text):
        return True
    is_count = name.endswith("s") and test.bound == ZERO and test.operator in (">", "!=")
    if (
        name == "index"
        or is_time(run, name)
        or (is_entity_name(name) and not is_count)
        or name in data.rows.table.entity
    ):
        return False
    if (suggests("price", name) or is_label_name(name)) and (
        test.operator in ("notna", "<", "<=") or test.bound == ZERO
    ):
        return False
    if suggests("state", name) and test.text.lower() in ("", "ok", "good", "valid", "yes", "y"):
        return True
    column = data.columns.get(name)
    if test.operator == "notna":
        return column is not None and "stored" in column.traits
    is_number = test.bound is not None and not test.text
    return is_number and test.operator in ("<", "<=", ">", ">=", "!=")


def take_rows(run: Run, data: Data, positions: Data, site: Site) -> Data:
    """`data[positions]` has the order and the cuts that the positions were given."""
    picked, rows = positions.rows, data.rows
    if picked.table is not rows.table and rows.table not in picked.table.sources:
        picked.table.sources.append(rows.table)
    if picked.order is Order.SORTED:
        rows.table.note_timing(picked.table.timing)
    is_reordered = picked.order is Order.UNCLAIMED and picked.table is not rows.table
    if picked.within and picked.table is not rows.table:
        rows = rows._replace(within=(*rows.within, *picked.within))
    if is_reordered or picked.order not in (Order.UNKNOWN, Order.UNCLAIMED):
        rows = rows._replace(order=picked.order, ordered_at=picked.ordered_at)
    if "mask" in positions.own.traits:  # a random mask leaves the order as it was
        role = "train" if picked.role == "train" else None
        return cut_rows(run, data.on(rows), site, role=role).but(order=data.rows.order, holes=site)
    for cut in picked.cuts:
        if cut not in rows.cuts:
            rows = rows.cut(cut)
            cut.horizon = cut.horizon or horizon_of(data.flat())
    taken = data.on(rows)
    if rows.role in ("test", "valid"):
        run.arrive(Sink.HELD_OUT, taken, site)
    if positions.own.taints:
        return taken.mapped(lambda column: mixed([column, positions.own]))
    return taken


def slice_rows(run: Run, data: Data, rows: Slice, site: Site, by_label: bool = False) -> Data:
    if literal(rows.step) == -1:
        return reverse_rows(data, site)
    if rows.lower is None and rows.upper is None:
        return data.on(data.rows)
    is_dated = any(isinstance(literal(bound), str) for bound in (rows.lower, rows.upper))
    is_indexed = data.rows.index_keys or (
        data.rows.order is Order.SORTED and not data.rows.table.time
    )
    if is_dated or (by_label and is_indexed and not _follows_cursor(rows.upper)):
        data.rows.table.note_timing(Timing.SERIES)
        lower, upper = day_of(rows.lower), day_of(rows.upper, last=True)
        part = cut_rows(run, data, site, lower=lower, upper=upper and upper + ONE, dated=True)
        is_trailing = lower and upper and upper.unknowns and lower.unknowns == upper.unknowns
        return part.but(local=True) if is_trailing else part
    lower, upper = amount_of(rows.lower), amount_of(rows.upper)
    lower = None if lower == ZERO else lower
    if upper is not None and (past := upper.past_cursor) is not None:
        window = cut_rows(run, data, site, lower=lower, upper=upper)
        # A sequence that starts at the loop's row is followed by its label.
        starts_here = lower is not None and lower.past_cursor == ZERO
        starts_here &= getattr(rows.lower, "name", "") != EVERY_ROW
        found = at_cursor(run, window, (ZERO if starts_here else past) - ONE, site)
        return _until_summarised(run, found, past - ONE, site) if starts_here else found
    part = cut_rows(run, data, site, lower=lower, upper=upper)
    if lower and lower.positive and upper is None and not is_length(lower):
        # It is a shift by hand if it is written over earlier rows.
        cause = run.cause(
            Kind.OFFSET, "future-shift", site, data.rows, ahead=lower, needs=Timing.SERIES
        )
        part = part.mapped(lambda c: c.with_taints([*c.taints, Taint(cause, lower, latent=True)]))
    if any(bound and not bound.unknowns and abs(bound.number) < 3 for bound in (lower, upper)):
        return part.mapped(naming.without_alignment)
    return part


def _until_summarised(run: Run, window: Data, ahead: Amount, site: Site) -> Data:
    """A statistic of the rows from a loop's current one onwards reads ahead."""
    cause = run.cause(
        Kind.PEEK, "future-shift", site, window.rows, ahead=ahead, needs=Timing.SERIES
    )
    return window.mapped(lambda c: c.with_taints([*c.taints, Taint(cause, ahead, latent=True)]))


def _follows_cursor(bound: Value | None) -> bool:
    amount = amount_of(bound)
    return amount is not None and amount.past_cursor is not None


def at_cursor(run: Run, data: Data, offset: Amount, site: Site) -> Data:
    """The row, or the window that ends, `offset` rows past a loop's current one."""
    rows = data.rows._replace(local=True)
    if offset == ZERO:
        return data.on(rows)
    peeked: list[Taint] = []
    if offset.positive:
        facts = {"ahead": offset, "needs": Timing.SERIES}
        peeked = [Taint(run.cause(Kind.PEEK, "future-shift", site, data.rows, **facts), offset)]
    return data.mapped(
        lambda old: old.with_taints([*moved(old, offset).taints, *peeked]), rows
    ).mapped(naming.without_alignment)


def moved(column: Column, ahead: Amount) -> Column:
    return column.with_taints(t._replace(reach=t.reach + ahead) for t in column.taints)


def reverse_rows(data: Data, site: Site) -> Data:
    """Steps taken on reversed rows look ahead, which shows once the rows are turned back."""
    rows: Rows = data.rows
    order = _OPPOSITE.get(rows.order, rows.order)
    if order is Order.REVERSED and data.is_frame and rows.table.origin == "file":
        order = Order.SORTED  # a file is turned round because it came newest first
    if rows.order is not Order.REVERSED:
        return data.but(order=order, ordered_at=site)
    return data.mapped(
        lambda column: column.with_taints(
            t._replace(latent=False) if t.cause.rows.order is Order.REVERSED else t
            for t in column.taints
        ),
        rows._replace(order=order),
    )
