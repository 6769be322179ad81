"""Calls: into the project's own functions, to a described library, or to the unknown."""

import ast
from functools import reduce
from typing import Any

from leaklint.names import suggests, words_of
from leaklint.static.flow import attributes, builtins, effects, expressions, functions
from leaklint.static.flow.facts import Column, Order, Rows, Table, Timing
from leaklint.static.flow.ledger import Sink
from leaklint.static.flow.naming import give_role, role_named
from leaklint.static.flow.operators import resolved
from leaklint.static.flow.reading import as_data, data_in, items_of, literal, main_of
from leaklint.static.flow.run import Run
from leaklint.static.flow.scopes import Scope
from leaklint.static.flow.spreading import combine
from leaklint.static.flow.values import (
    Class,
    Const,
    Data,
    Expr,
    Function,
    Instance,
    Mapping,
    Module,
    Partial,
    Ref,
    Seq,
    Tool,
    Value,
    unknown,
)
from leaklint.static.parsing import Site
from leaklint.static.vocabulary import is_score_function

TRUE = Const(True)
_NAMESPACES = ("str", "list", "arr", "struct")

Named = dict[str, Value]


def evaluate_call(run: Run, scope: Scope, node: ast.Call) -> Value:
    site, callee = scope.site(node), node.func
    if not isinstance(callee, ast.Attribute):
        function = expressions.evaluate(run, scope, callee)
        return call(run, function, *_arguments(run, scope, node), site)
    if _is_super(callee.value) and (inherited := _inherited(run, scope, callee.attr)):
        return call(run, inherited, *_arguments(run, scope, node), site)
    owner = expressions.evaluate(run, scope, callee.value)
    is_per_value = getattr(callee.value, "attr", "") in _NAMESPACES and isinstance(
        owner, Data | Expr
    )
    name = "*" if is_per_value else callee.attr
    return call_method(run, owner, name, *_arguments(run, scope, node), site)


def _arguments(run: Run, scope: Scope, call: ast.Call) -> tuple[list[Value], Named]:
    positional: list[Value] = []
    named: Named = {}
    for node in call.args:
        if isinstance(node, ast.Starred):
            value = expressions.evaluate(run, scope, node.value)
            positional += value.items if isinstance(value, Seq) else [value]
        else:
            positional.append(expressions.evaluate(run, scope, node))
    for keyword in call.keywords:
        value = expressions.evaluate(run, scope, keyword.value)
        if keyword.arg:
            named[keyword.arg] = value
        else:
            entries = value.items if isinstance(value, Mapping) else {"**": value}
            named |= {str(key): entry for key, entry in entries.items()}
    return positional, named


def _is_super(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", None) == "super"


def _inherited(run: Run, scope: Scope, name: str) -> Value | None:
    method = scope.function
    if not (method and method.owner and method.receiver):
        return None
    return attributes.member(run, method.owner, name, method.receiver, skip=1)


def call(run: Run, callee: Value, args: list[Value], named: Named, site: Site) -> Value:
    if isinstance(callee, Function):
        return functions.invoke(run, callee, args, named, site)
    if isinstance(callee, Class):
        return functions.construct(run, callee, args, named, site)
    if isinstance(callee, Partial):
        return call(run, callee.function, callee.positional + args, callee.named | named, site)
    if isinstance(callee, Ref):
        return _call_library(run, callee.dotted, args, named, site)
    if isinstance(callee, Instance):
        for name in ("__call__", "forward"):
            if method := attributes.member(run, callee.of, name, callee):
                return call(run, method, args, named, site)
    if isinstance(callee, Data) and callee.held_by:  # a method that was taken as a value
        return call_method(run, callee.held_by, callee.name, args, named, site)
    if isinstance(callee, Data) and callee.rows.summary:  # a fitted curve
        return combine([*args[:1], callee], site)
    return unknown_call(run, args, named, site)


def _call_library(run: Run, dotted: str, args: list[Value], named: Named, site: Site) -> Value:
    package, name = dotted.partition(".")[0], dotted.rpartition(".")[2]
    if name in builtins.FUNCTIONS and (name == dotted or package in ("tqdm", "copy")):
        if args:
            return builtins.FUNCTIONS[name](args)
        return Mapping(dict(named)) if name == "dict" else Seq([])
    if (
        dotted.startswith(("pandas.DataFrame.", "pandas.Series."))
        and args
        and name in run.apis.methods
    ):
        return call_method(run, args[0], name, args[1:], named, site)
    if name == "defaultdict" and args:
        return Mapping({"{}": call(run, args[0], [], {}, site)}, open=True)
    if dotted == "typing.cast" and len(args) == 2:
        return args[1]
    if dotted == "functools.reduce" and len(args) > 1:
        first, *rest = [*args[2:], *builtins.iterate(args[1]).items] or [unknown()]
        return reduce(lambda *pair: call(run, args[0], [*pair], {}, site), rest, first)
    if name == "partial" and args:
        return Partial(args[0], args[1:], named)
    if dotted == "getattr" and len(args) > 1 and isinstance(literal(args[1]), str):
        return attributes.read(run, args[0], str(literal(args[1])), site)
    if dotted in ("min", "max", "sum") and not (len(args) == 1 and _is_series(args[0])):
        result = combine(items_of(Seq(args)), site)
        return result.but(summary=True) if len(args) == 1 and isinstance(args[0], Data) else result
    if api := run.apis.function(dotted):
        if api.does != "column" and _has_expression(args, named):
            return _deferred(args, named, lambda a, n: _call_library(run, dotted, a, n, site))
        return effects.apply(run, api, None, args, named, site)
    return unknown_call(run, args, named, site, name)


def _is_series(value: Value) -> bool:
    """As against a list of numbers."""
    return isinstance(value, Data) and (value.series or suggests("market", value.name))


def call_method(
    run: Run, owner: Value, name: str, args: list[Value], named: Named, site: Site
) -> Value:
    if isinstance(owner, Module | Ref | Class | Instance):
        return _call_member(run, owner, name, args, named, site)
    if isinstance(owner, Const):
        return builtins.string_method(owner, name, args, named)
    if isinstance(owner, Mapping):
        return builtins.dict_method(owner, name, args, named)
    if isinstance(owner, Seq) and (result := builtins.list_method(run, owner, name, args, site)):
        return result
    api = run.apis.methods.get(name)
    if isinstance(owner, Expr) and api and "pending" in api.traits and api.does == "window":
        return _in_each_window(owner, lambda data: call_method(run, data, name, args, named, site))
    if isinstance(owner, Expr) and not (api and api.does == "over"):
        return _deferred(
            [owner, *args], named, lambda a, n: call_method(run, a[0], name, a[1:], n, site)
        )
    receiver = owner if isinstance(owner, Tool | Expr) else as_data(owner)
    if isinstance(receiver, Data) and receiver.windowed:
        api = run.apis.methods["*window"]
    if api:
        return effects.apply(run, api, receiver, args, named, site)
    if isinstance(receiver, Data) and not any(data.columns for data in data_in(Seq(args))):
        _call_back(run, args, named, site)
        return effects.apply(run, run.apis.methods["*"], receiver, args, named, site)
    return unknown_call(run, args, named, site, name)


def _call_member(
    run: Run, owner: Value, name: str, args: list[Value], named: Named, site: Site
) -> Value:
    is_bare = isinstance(owner, Ref) and "." not in owner.dotted and not owner.importer
    if is_bare and isinstance(owner, Ref) and owner.dotted not in run.apis.packages:
        return call_method(run, unknown(owner.dotted), name, args, named, site)  # a hidden global
    if isinstance(owner, Instance) and not (
        name in owner.attributes or attributes.member(run, owner.of, name, owner)
    ):
        if name == "fit_transform" and attributes.member(run, owner.of, "transform", owner):
            _call_member(run, owner, "fit", args, named, site)  # as scikit-learn's mixin does
            return _call_member(run, owner, "transform", args[:1], {}, site)
        library_base = owner.attributes.setdefault("super()", unknown(owner.of.name))
        return call_method(run, library_base, name, args, named, site)
    return call(run, attributes.read(run, owner, name, site), args, named, site)


def _has_expression(args: list[Value], named: Named) -> bool:
    values = [*args, *named.values()]
    values += [item for value in values if isinstance(value, Seq) for item in value.items]
    return any(isinstance(value, Expr) for value in values)


def _deferred(args: list[Value], named: Named, then: Any) -> Expr:
    """A call on polars expressions waits until they are given a frame."""
    return Expr(
        lambda frame: then(
            [resolved(arg, frame) for arg in args],
            {key: resolved(value, frame) for key, value in named.items()},
        )
    )


def _in_each_window(statistic: Expr, window: Any) -> Expr:
    """polars names the statistic before its window: `pl.col("x").mean().rolling(...)`."""

    def compute(frame: Data) -> Value:
        values = as_data(statistic.on(frame.but(local=True))).on(frame.rows)
        return as_data(window(values)).on(frame.rows)

    return Expr(compute)


def applied_to(run: Run, value: Value, frame: Data, site: Site) -> Value:
    """An argument that may be a function of the frame, or an expression on it."""
    if isinstance(value, Function | Partial):
        return call(run, value, [frame], {}, site)
    return resolved(value, frame)


def unknown_call(run: Run, args: list[Value], named: Named, site: Site, name: str = "") -> Value:
    """Reach passes through a call that is not understood. Nothing else is claimed."""
    _call_back(run, args, named, site)
    given = [data for value in (*args, *named.values()) for data in data_in(value, 1)]
    if not given:
        return unknown(name if name.endswith("Encoder") and "Target" not in name else "")
    if name and is_score_function(name):
        for data in given:
            run.arrive(Sink.SCORE, data, site)
        return unknown()
    main = main_of(given)  # nothing says that a statistic is put back beside its rows
    result = combine([each if each is main else each.mapped(Column.awake) for each in given], site)
    rows = result.rows._replace(order=Order.UNCLAIMED, holes=None)
    result = result.mapped(Column.doubted if len(result.columns) > 1 else _unlabelled, rows)
    result.closed, result.name = False, ""
    return result


def _unlabelled(column: Column) -> Column:
    return Column(column.taints, column.lag, column.current)


def _call_back(run: Run, args: list[Value], named: Named, site: Site) -> None:
    """An inner function that is handed to a library, such as a tuner's objective, gets called."""
    for value in (*args, *named.values()):
        if isinstance(value, Function) and value.node:
            functions.invoke(run, value, [], {}, site)


def parameter(run: Run, name: str, site: Site | None = None) -> Data:
    """A value that comes from a caller who is out of sight."""
    table = Table("parameter", site)
    if suggests("market", name):
        table.note_timing(Timing.SERIES)
    words = words_of(name)
    is_wide = any(suggests(kind, word) for word in words for kind in ("price", "returns", "market"))
    if "panel" in words and run.options.entity != () and not is_wide:
        table.note_timing(Timing.SERIES)
        table.entity = run.options.entity or ("{entity}",)
    data = Data(Rows(table), Column(current=frozenset({name})), name=name)
    if site and (role := role_named(name)):
        give_role(run, data, role, site)
    return data
