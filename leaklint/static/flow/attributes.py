"""Reads and writes `owner.name`."""

from dataclasses import replace

from leaklint.names import suggests
from leaklint.static.flow import calls, modules, naming
from leaklint.static.flow.amounts import UNBOUNDED
from leaklint.static.flow.builtins import LENGTH
from leaklint.static.flow.columns import (
    column_names,
    list_columns,
    mention,
    note_dates,
    read_column,
    store_column,
)
from leaklint.static.flow.facts import CLEAN, Column, Kind, Rows, Table, Taint, Timing
from leaklint.static.flow.reading import as_data, literal, number
from leaklint.static.flow.run import Run
from leaklint.static.flow.values import (
    Class,
    Data,
    Expr,
    Function,
    Instance,
    Mapping,
    Module,
    Ref,
    Seq,
    Tool,
    Value,
    series,
    unknown,
)
from leaklint.static.parsing import Site

_ITSELF = {"values", "dt", "str", "cat", "array", "real", "list"}
_ITSELF_IF_SERIES = {"data", "days", "seconds"}
# Code that asks for the weekday or the hour is modelling a rhythm in time.
_WITHIN_A_MONTH = {"week", "weekofyear", "weekday", "dayofweek", "day_of_week", "hour", "minute"}
_CALENDAR = {"year", "quarter", "month", "day", "dayofyear", "day_of_year", "date", "time"}
_CALENDAR |= _WITHIN_A_MONTH
_INDEX = frozenset({"index"})
_PER_ROW = {"resid", "fittedvalues", "labels_"}
_LEARNED = {"params", "coef_", "intercept_", *_PER_ROW}
_PLAIN = {"size", "ndim", "dtype", "dtypes", "empty", "name", "height", "freq", "tz"}


def read(run: Run, owner: Value, name: str, site: Site) -> Value:
    if isinstance(owner, Data):
        return _of_data(run, owner, name, site)
    if isinstance(owner, Module | Ref):
        return of_module(run, owner, name)
    if isinstance(owner, Instance):
        return _of_instance(run, owner, name, site)
    if isinstance(owner, Class):
        return member(run, owner, name, owner) or unknown(name)
    if isinstance(owner, Tool) and owner.fitted and name in _LEARNED:
        owner.fitted.is_read |= name != "labels_"
        learned = Column((Taint(owner.fitted, UNBOUNDED),))
        return Data(owner.fitted.rows._replace(summary=name not in _PER_ROW), learned)
    if isinstance(owner, Expr):
        return owner  # a namespace, such as `.dt`
    return owner if isinstance(owner, Seq) and name in _ITSELF else unknown(name)


def of_module(run: Run, owner: Value, name: str) -> Value:
    if isinstance(owner, Module):
        file = owner.scope.file
        if run.apis.describes(f"{owner.dotted}.{name}"):
            return Ref(f"{owner.dotted}.{name}")
        found = modules.own_name(run, owner.scope, name)
        if found is None and file.is_package:
            found = modules.module_named(run, file, f".{name}")
        return found or unknown(name)
    if not isinstance(owner, Ref):
        return unknown(name)
    if owner.importer:  # a folder with no __init__.py is a package too
        return modules.module_named(run, owner.importer, f"{owner.dotted}.{name}")
    return Ref(f"{owner.dotted}.{name}")


def member(run: Run, cls: Class, name: str, receiver: Value, skip: int = 0) -> Value | None:
    """A class's attribute. A method comes bound to `receiver`."""
    for each in modules.lineage(run, cls)[skip:]:
        found = modules.own_name(run, each.scope, name)
        if isinstance(found, Function) and found.owner:
            return replace(found, receiver=receiver)
        if found is not None:
            return found
    return None


def _of_instance(run: Run, instance: Instance, name: str, site: Site) -> Value:
    if name in instance.attributes:
        return instance.attributes[name]
    found = member(run, instance.of, name, instance)
    if isinstance(found, Function) and "property" in found.decorators:
        return calls.call(run, found, [], {}, site)
    if found is None or isinstance(found, Data):
        found = instance.attributes[name] = found or calls.parameter(run, name)
    return found


def _of_data(run: Run, data: Data, name: str, site: Site) -> Value:
    if name == "columns":
        return Seq(column_names(data))
    if name == "shape":
        return Seq([number(LENGTH), number(None), number(None)], open=True)
    if name == "index":
        key = data.rows.index_keys[-1] if data.rows.index_keys else "index"
        index = series(data.rows, Column(current=frozenset({key} - {"index"}), traits=_INDEX), key)
        index.positions, index.held_by = bool(data.rows.cuts) and not data.rows.summary, data
        if data.rows.summary:  # the keys that a ranking or a filter picked
            index.own = Column(data.flat().taints, traits=_INDEX)
        return index
    if name in data.columns:
        return read_column(run, data, name, site)
    if name in ("groups", "indices") and data.grouped:
        rows = Rows(Table(), within=data.grouped.keys)
        return Mapping({"{}": Data(rows, series=True, positions=True)}, open=True)
    if name == "T":
        return data.transposed()
    if data.series if name in _ITSELF_IF_SERIES else name in _ITSELF:
        return data
    if name in _CALENDAR and data.series:
        note_dates(run, data)
        data.rows.table.note_timing(Timing.SERIES if name in _WITHIN_A_MONTH else Timing.DATED)
        return series(data.rows, CLEAN.marked("calendar"), name)
    if name in ("is_monotonic_increasing", "is_monotonic"):
        data.rows.table.is_order_checked = True
        return number(None)
    if name == "codes":
        return series(data.rows, CLEAN.marked("code"), data.name)
    if name in _PLAIN or name.endswith("_"):
        return number(LENGTH if name in ("size", "height") else None)
    return read_column(run, data, name, site)


def write(run: Run, owner: Value, name: str, value: Value, site: Site) -> None:
    if isinstance(owner, Instance):
        naming.name_variable(run, value, name, site)
        owner.attributes[name] = value
    elif isinstance(owner, Module | Class):
        owner.scope.set(name, value)
    elif isinstance(owner, Data) and name == "columns":
        _rename_all(run, owner, value, site)
    elif isinstance(owner, Data) and name in ("index", "names"):
        owner = owner.held_by or owner if name == "names" else owner
        if isinstance(value, Data) and "backdated" in value.own.traits:
            cause = run.cause(Kind.JOIN, "future-shift", site, owner.rows, ahead=UNBOUNDED)
            owner.become(owner.tainted(cause))
        calls.call_method(run, owner, "set_index", [value], {"inplace": calls.TRUE}, site)
    elif isinstance(owner, Data) and name not in _PLAIN:
        store_column(run, owner, name, as_data(value), site)


def _rename_all(run: Run, frame: Data, names: Value, site: Site) -> None:
    new = [str(literal(item)) for item in names.items] if isinstance(names, Seq) else []
    for name in new:
        mention(run, frame.rows.table, name)
    if len(new) == len(frame.columns) + (not frame.closed):
        frame.columns = dict(zip(new, frame.columns.values(), strict=False))
    elif frame.closed or not set(frame.columns) <= set(new):
        whole = frame.flat()
        frame.own = whole.doubted() if len(frame.columns) > 1 and _differ(frame) else whole
        frame.columns, frame.closed = {}, False
        list_columns(run, frame, [name for name in new if suggests("post-outcome", name)], site)


def _differ(frame: Data) -> bool:
    causes = {frozenset(t.cause for t in column.taints) for column in frame.columns.values()}
    return len(causes) > 1
