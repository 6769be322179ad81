"""Square brackets on data, for reading and for assignment. `mode` is `loc`, `iloc` or empty."""

from dataclasses import replace

from leaklint.names import is_entity_name, suggests
from leaklint.static.flow import calls, naming
from leaklint.static.flow.amounts import CURSOR, ONE, ZERO, Amount
from leaklint.static.flow.builtins import LENGTH
from leaklint.static.flow.columns import choose_columns, is_time, read_column, store_column
from leaklint.static.flow.cutting import at_cursor, cut_rows, filter_rows, moved, slice_rows
from leaklint.static.flow.facts import CLEAN, Column, Hop, Kind, Taint, Timing, mixed
from leaklint.static.flow.reading import amount_of, as_data, literal, name_of, names_of, number
from leaklint.static.flow.run import Run
from leaklint.static.flow.spreading import spread_over
from leaklint.static.flow.values import Const, Data, Ref, Seq, Slice, Value, series
from leaklint.static.parsing import Site

_ALL_ROWS = Slice()


def read(run: Run, data: Data, keys: list[Value], mode: str, site: Site) -> Data:
    rows, columns = _rows_and_columns(data, keys, mode)
    if columns is not None:
        data = _read_columns(run, data, columns, site)
    return (
        data
        if rows == _ALL_ROWS and columns is not None
        else _read_rows(run, data, rows, mode, site)
    )


def _rows_and_columns(data: Data, keys: list[Value], mode: str) -> tuple[Value, Value | None]:
    if len(keys) > 1:
        if data.grouped:
            return _ALL_ROWS, Seq(keys)
        return keys[0], keys[-1]
    if mode or _chooses_rows(data, keys[0]):
        return keys[0], None
    return _ALL_ROWS, keys[0]


def _chooses_rows(data: Data, key: Value) -> bool:
    if isinstance(key, Const):
        return not isinstance(key.value, str) and not data.is_frame
    if not isinstance(key, Data):
        return isinstance(key, Slice)
    is_data = (
        key.positions
        or key.own.tests
        or (key.series and (key.own.current or key.own.taints or "index" in key.own.traits))
    )
    if is_data and ("stored" not in key.own.traits or _is_flag(key)):
        return True
    return data.series or _cursor_offset(key) is not None or suggests("rows", key.name)


def _is_flag(column: Data) -> bool:
    """`frame[frame["active"]]`, as against `frame[config.column]`."""
    table = column.rows.table
    return table.origin == "file" or (len(table.mentioned) > 1 and table.timing > Timing.UNKNOWN)


def _cursor_offset(key: Value) -> Amount | None:
    return key.amount.past_cursor if isinstance(key, Data) and key.amount else None


def _read_columns(run: Run, data: Data, key: Value, site: Site) -> Data:
    if isinstance(key, Seq) and not any(isinstance(literal(item), int) for item in key.items):
        return choose_columns(run, data, key, site)
    if isinstance(key, Ref) or isinstance(literal(key), str):
        return read_column(run, data, name_of(key), site)
    if isinstance(key, Data):
        found = read_column(run, data, f"{{{key.name}}}", site)
        return replace(found, series=not key.name.endswith("s"))
    return data.on(data.rows) if key == _ALL_ROWS else _by_position(data, key, site)


def _by_position(data: Data, key: Value, site: Site) -> Data:
    """Columns that the code adds come last, so `-1` and `:-1` can be told."""
    made = [name for name, column in data.columns.items() if data.closed or _is_made(column)]
    if made and literal(key) == -1:
        return series(data.rows, data.columns[made[-1]], made[-1])
    rest = data.on(data.rows)
    if made and isinstance(key, Slice) and literal(key.upper) == -1:
        del rest.columns[made[-1]]
        return rest.mapped(lambda column: column.hop(Hop("chosen", site)))
    if not data.columns:
        return rest.mapped(lambda column: _maybe(column) if _holds_label(column) else column)
    return Data(data.rows, _maybe(data.flat()))


def _is_made(column: Column) -> bool:
    return "stored" not in column.traits


def _holds_label(column: Column) -> bool:
    return any(taint.cause.kind in (Kind.STEP, Kind.STORED) for taint in column.taints)


def _maybe(column: Column) -> Column:
    return naming.without_alignment(column.doubted())


def _read_rows(run: Run, data: Data, key: Value, mode: str, site: Site) -> Data:
    if isinstance(key, Slice):
        return slice_rows(run, data, key, site, by_label=mode == "loc")
    if (offset := _cursor_offset(key)) is not None:
        return at_cursor(run, data, offset, site)
    if isinstance(key, Seq) and len(key.items) == 1 and (row := _cursor_offset(key.items[0])):
        start = Amount.named(CURSOR) + row
        return slice_rows(run, data, Slice(number(start), number(start + ONE)), site)
    if key == Const(-1) and mode == "iloc" and (data.series or _is_wide(data)):
        whole = Data(data.rows, data.own, name=data.name, series=True)
        return as_data(calls.call_method(run, whole, "last", [], {}, site))
    if isinstance(key, Const) and isinstance(key.value, int):
        return data.but(summary=True) if mode or data.series else data.on(data.rows)
    if data.rows.summary and isinstance(key, Data) and key.series and not key.rows.summary:
        return data.mapped(lambda column: spread_over(column, key.rows, site), key.rows)  # a lookup
    if isinstance(key, Data) and (key.series or key.positions or key.own is not CLEAN):
        return filter_rows(run, data, key, site)
    chosen = cut_rows(run, data, site)
    outer = data.rows.index_keys[0] if mode == "loc" and data.rows.index_keys else ""
    is_one_key = is_time(run, outer) == is_time(run, name_of(key)) and not isinstance(key, Seq)
    if outer and is_one_key and not suggests("rows", name_of(key)):
        return chosen.but(within=(*data.rows.within, data.rows.index_keys[0]))
    return chosen


def _is_wide(frame: Data) -> bool:
    """A history of which the code names no column, as when each is an entity."""
    return not frame.columns and frame.rows.table.timing is Timing.SERIES and not frame.rows.local


def write(run: Run, data: Data, keys: list[Value], mode: str, value: Value, site: Site) -> None:
    rows, columns = _rows_and_columns(data, keys, mode)
    names = names_of(columns) if not isinstance(columns, Slice) else []
    if isinstance(columns, Const) and not isinstance(columns.value, str) and len(keys) > 1:
        names = []
    if rows == _ALL_ROWS and names:
        _write_columns(run, data, names, value, site)
        return
    added = _written_part(run, data, rows, value, site)
    guards = isinstance(rows, Data) and "boundary" in rows.own.traits
    for name in names:
        old = data.columns.get(name, CLEAN)
        _guard(old, guards)
        store_column(run, data, name, series(data.rows, mixed([old, added])), site)
    if not names:
        _guard(data.own, guards)
        data.own = mixed([data.own, added]).marked(*data.own.traits & {"signal"})
        if data.held_by:
            store_column(run, data.held_by, data.name, data, site)


def _write_columns(run: Run, frame: Data, names: list[str], value: Value, site: Site) -> None:
    if len(names) == 1 and _is_tag(run, names[0], value):
        frame.rows = frame.rows._replace(within=(*frame.rows.within, names[0]))
        frame.rows.table.tag = names[0]
    parts = list(value.columns.values()) if isinstance(value, Data) else []
    for at, name in enumerate(names):
        one = value
        if isinstance(value, Data) and len(parts) == len(names) > 1 and value.closed:
            one = series(value.rows, parts[at])
        store_column(run, frame, name, one, site)


def _is_tag(run: Run, name: str, value: Value) -> bool:
    """`frame["ticker"] = ticker` says that these rows are one entity's."""
    if isinstance(value, Data):
        is_many = value.series or value.columns or value.own.taints
        return (
            is_entity_name(name) and not is_many and (run.repeats > 1 or is_entity_name(value.name))
        )
    return is_entity_name(name) and isinstance(value, Const)


def _written_part(run: Run, data: Data, rows: Value, value: Value, site: Site) -> Column:
    """The facts that an assignment to some rows brings in: the value's, and the mask's."""
    column = spread_over(as_data(value).flat(), data.rows, site)
    column = mixed([column, run.control])
    if isinstance(rows, Slice) and rows.lower is None and (end := amount_of(rows.upper)):
        return column.with_taints(_lined_up(taint, end) for taint in column.taints)
    if isinstance(rows, Slice):
        rows = rows.lower or rows
    if (offset := _cursor_offset(rows)) is not None:
        return moved(column, ZERO - offset)
    if not isinstance(rows, Data):
        return column
    if role := naming.role_named(str(literal(value))):
        naming.give_role(run, filter_rows(run, data, rows, site), role, site)
    return mixed([column, spread_over(rows.flat(), data.rows, site)])


def _lined_up(taint: Taint, end: Amount) -> Taint:
    """`out[:-k] = values[k:]` is a shift by hand."""
    is_shift = taint.cause.kind is Kind.OFFSET and end + taint.cause.ahead in (ZERO, LENGTH)
    return taint._replace(latent=False) if is_shift else taint


def _guard(column: Column, guards: bool) -> None:
    for taint in column.taints if guards else ():
        taint.cause.guarded = True


def position_in(items: list[Value], key: Value) -> Value | None:
    """An item of a known list, by a known index."""
    at = amount_of(key) if isinstance(key, Const) else None
    return items[int(at.number)] if at and -len(items) <= at.number < len(items) else None
