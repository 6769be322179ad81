"""Computing a value from several others, which is how a summary gets back onto the rows."""

from collections.abc import Iterable

from leaklint.static.flow.facts import Cause, Column, Hop, Kind, Rows, Timing, mixed
from leaklint.static.flow.reading import CONSTANT, as_data, main_of, number
from leaklint.static.flow.values import Data, Value
from leaklint.static.parsing import Site

# When rows are turned back, lined up or summarised.
_WOKEN_OTHERWISE = (Kind.STEP, Kind.OFFSET, Kind.PEEK)


def combine(values: Iterable[Value], site: Site) -> Data:
    """The result of any row-by-row computation."""
    parts = [data for data in map(as_data, values) if data.own is not CONSTANT or data.columns]
    if not parts:
        return number(None)
    main = main_of(parts)
    others = [part for part in parts if part is not main]

    def with_others(name: str, column: Column) -> Column:
        beside = [_matching(other, name if main.columns else None) for other in others]
        return mixed([column, *[spread_over(other, main.rows, site) for other in beside]])

    columns = {name: with_others(name, column) for name, column in main.columns.items()}
    own = main.own if main.closed else with_others("", main.own)
    result = Data(main.rows, own, columns, main.name, main.closed, main.series)
    result.positions = main.positions
    return result


def _matching(other: Data, name: str | None) -> Column:
    """Two frames are combined column by column."""
    if name is None or not other.columns or other.series:
        return other.flat()
    return other.columns.get(name, other.own)


def spread_over(column: Column, rows: Rows, site: Site) -> Column:
    """A column's facts once it is put beside these rows. Latent taints wake, or fall away."""
    if not column.taints or rows.summary or _is_blank(rows):
        return column
    if not any(taint.latent for taint in column.taints):
        return column
    taints = []
    for taint in column.taints:
        if taint.latent and _reaches_back(taint.cause, rows):
            taints.append(taint._replace(latent=False).hop(Hop("spread", site)))
        elif not taint.latent or _stays_latent(taint.cause, rows):
            taints.append(taint)
    return column.with_taints(taints)


def _stays_latent(cause: Cause, rows: Rows) -> bool:
    is_lookup_table = bool(cause.keys) and rows.table.timing < cause.rows.table.timing
    return cause.per_period or cause.kind in _WOKEN_OTHERWISE or is_lookup_table


def _reaches_back(cause: Cause, rows: Rows) -> bool:
    """Whether a summary takes in rows later than those that it is put beside."""
    basis = cause.rows
    if cause.kind in _WOKEN_OTHERWISE:
        return False
    if cause.has("compares") and cause.whole_frame:  # a matrix, with no row per row
        return False
    if cause.per_period:
        return basis.table is rows.table and basis.covers(rows)
    if basis.spans(rows) or (basis.role, rows.role) == ("test", "train"):
        return True
    ends_early = any(cut.upper is not None or cut.role for cut in basis.cuts)
    if ends_early or basis.table is rows.table or not cause.keys:
        return False
    if basis.table in rows.table.lineage():
        return True
    if _one_period(rows):
        return False
    if cause.kind is Kind.JOIN:
        return rows.table.timing >= Timing.DATED
    return rows.table.timing is basis.table.timing is Timing.SERIES


def _one_period(rows: Rows) -> bool:
    return rows.table.time_column in rows.within


def _is_blank(rows: Rows) -> bool:
    """Rows such as those of `np.arange(n)`, which belong to no table yet."""
    table = rows.table
    return table.origin == "unknown" and not table.mentioned and table.timing is Timing.UNKNOWN
