"""One value for "this or that", where two branches meet."""

from leaklint.static.flow.facts import Column, Order, mixed
from leaklint.static.flow.reading import main_of
from leaklint.static.flow.values import Const, Data, Mapping, Seq, Value


def either(first: Value, second: Value, depth: int = 2) -> Value:
    """Taints of both are kept. Of two claims about the rows, the more innocent one is."""
    if first is second:
        return first
    if isinstance(first, Data) and isinstance(second, Data):
        return _either_data(first, second)
    if isinstance(first, Seq) and isinstance(second, Seq):
        return _either_list(first, second, depth)
    best = max(first, second, key=_informativeness)
    if isinstance(best, Const) and first != second:
        return Const(best.value, certain=False)
    return best


def _informativeness(value: Value) -> int:
    if isinstance(value, Const):
        return 0 if value.value is None else 2
    if isinstance(value, Data):
        return 5 if value.columns or value.own.taints or value.series else 1
    return 3 if isinstance(value, Seq | Mapping) else 4


def _either_list(first: Seq, second: Seq, depth: int) -> Seq:
    names = all(isinstance(item, Const) for item in first.items + second.items)
    if len(first.items) == len(second.items) and depth and not names:
        pairs = zip(first.items, second.items, strict=True)
        return Seq([either(a, b, depth - 1) for a, b in pairs], first.open or second.open)
    if not names:
        return max(first, second, key=lambda items: len(items.items))
    merged = {item.value: item for item in first.items + second.items if isinstance(item, Const)}
    return Seq(list(merged.values()), open=True)


def _either_data(first: Data, second: Data) -> Data:
    if _is_empty(first) != _is_empty(second):
        return second if _is_empty(first) else first
    main = main_of([first, second])
    other = second if main is first else first
    if other.rows.table is not main.rows.table:  # a summary of these rows is not put beside them
        other = other.mapped(Column.awake)
    rows = main.rows
    if other.rows.table is rows.table:
        if other.rows.order is Order.SORTED:
            rows = rows._replace(order=Order.SORTED)
        if len(other.rows.within) > len(rows.within):
            rows = rows._replace(within=other.rows.within)
    result = main.on(rows)
    result.amount, result.grouped = main.amount, main.grouped
    result.own = _either_column(main.own, other.own)
    for name in main.columns.keys() - other.columns.keys() if other.columns else ():
        result.columns[name] = _perhaps(main.columns[name])
    for name, column in other.columns.items():
        known = main.columns.get(name)
        result.columns[name] = _either_column(known, column) if known else _perhaps(column)
    return result


def _is_empty(data: Data) -> bool:
    """As `pd.Series(dtype=float)` is, which code gives back when it has no data."""
    is_bare = (
        not data.own.taints
        and not data.own.current
        and not any(c.taints or c.current for c in data.columns.values())
    )
    return (data.series or data.closed) and data.rows.table.origin == "unknown" and is_bare


def _perhaps(column: Column) -> Column:
    """A column that one branch dropped, as with `if "target" in frame`, may well be gone."""
    return column.doubted()


def _either_column(first: Column, second: Column) -> Column:
    if first is second or not second.taints:
        return first
    return first.with_taints(mixed([first, second]).taints)
