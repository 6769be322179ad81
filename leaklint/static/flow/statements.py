"""Executes statements. Both arms of an undecided `if` run, and a loop runs a few rounds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import libcst as cst

from leaklint.static.flow import attributes, builtins, expressions, indexing, modules, naming
from leaklint.static.flow.columns import is_time
from leaklint.static.flow.cutting import cut_rows
from leaklint.static.flow.facts import Column, Kind, Order, mixed
from leaklint.static.flow.joining import either
from leaklint.static.flow.ledger import Sink
from leaklint.static.flow.operators import binary
from leaklint.static.flow.reading import amount_of, as_data, data_in, names_of, truth
from leaklint.static.flow.run import Run
from leaklint.static.flow.scopes import Scope
from leaklint.static.flow.values import Data, Function, Mapping, Seq, Value, unknown
from leaklint.static.parsing import Site, code_of
from leaklint.static.vocabulary import LABEL_MARK

# Nested loops share this many rounds. Past it, only the first and last items of a list are run.
MAX_ROUNDS = 64

_branches = count()


def execute(run: Run, scope: Scope, body: Sequence[Any]) -> bool:
    """Run statements in order. Returns whether they surely leave, as by `return` or `raise`."""
    for node in body:
        executor = _EXECUTORS.get(type(node))
        if executor and executor(run, scope, node):
            return True
    return False


def assign(run: Run, scope: Scope, target: Any, value: Value, site: Site) -> None:
    if isinstance(target, cst.Name):
        value = builtins.under_control(run, value)
        naming.name_variable(run, value, target.value, site)
        scope.set(target.value, value)
        scope.bound_at[target.value] = site
    elif isinstance(target, cst.Tuple | cst.List):
        parts = _unpacked(run, value, len(target.elements), site)
        for element, part in zip(target.elements, parts, strict=True):
            assign(run, scope, element.value, part, site)
    elif isinstance(target, cst.Attribute):
        owner = expressions.evaluate(run, scope, target.value)
        attributes.write(run, owner, target.attr.value, value, site)
    elif isinstance(target, cst.Subscript):
        _assign_item(run, *expressions.subscripted(run, scope, target), value, site)


def _unpacked(run: Run, value: Value, wanted: int, site: Site) -> list[Value]:
    if isinstance(value, Seq) and len(value.items) == wanted:
        return list(value.items)
    if isinstance(value, Seq) and not value.open:
        return [*value.items, *(unknown() for _ in range(wanted))][:wanted]
    whole = as_data(value)  # which part holds what is unknown
    parts = [cut_rows(run, whole, site) for _ in range(wanted)]
    return [replace(part.mapped(Column.doubted), name="") for part in parts]


def _assign_item(
    run: Run, owner: Value, keys: list[Value], mode: str, value: Value, site: Site
) -> None:
    if isinstance(owner, Data):
        indexing.write(run, owner, keys, mode, value, site)
    elif isinstance(owner, Mapping):
        key = builtins.key_of(keys[0])
        naming.name_variable(run, value, str(key), site)
        owner.items[key] = builtins.under_control(run, value)
    elif isinstance(owner, Seq):
        builtins.list_method(run, owner, "append", [value], site)
        owner.open = True


def rounds(run: Run, items: Seq, result: Seq | None = None, cheap: bool = False) -> Iterator[Value]:
    """The items that a loop is run on."""
    chosen, outer = list(items.items), run.repeats
    if len(chosen) > 2 and len(chosen) * outer > MAX_ROUNDS * (30 if cheap else 1):
        chosen = [chosen[0], chosen[-1]]
        if result is not None:
            result.open = True
    if outer > MAX_ROUNDS * 30:
        chosen = chosen[:1]
    run.repeats = outer * max(len(chosen), 2 if items.open else 1)
    try:
        yield from chosen or ([unknown()] if items.open or result is None else [])
    finally:
        run.repeats = outer


def _line(run: Run, scope: Scope, node: cst.SimpleStatementLine) -> bool:
    assert scope.block
    if "leaklint" not in scope.block.text or not LABEL_MARK.search(code_of(node)):
        return execute(run, scope, node.body)
    outer, run.marked_label = run.context, True
    run.context = outer._replace(purpose="label")
    leaves = execute(run, scope, node.body)
    run.context, run.marked_label = outer, False
    return leaves


def _expression(run: Run, scope: Scope, node: cst.Expr) -> None:
    value = expressions.evaluate(run, scope, node.value)
    if isinstance(value, Data):
        run.arrive(Sink.SCORE, value, scope.site(node))  # as a notebook shows it
        if value.rows.order is Order.SORTED and value.rows.ordered_at == scope.site(node.value):
            run.ledger.dropped_sorts.append((scope.site(node.value), value.rows))


def _assignment(run: Run, scope: Scope, node: cst.Assign | cst.AnnAssign) -> None:
    if node.value is None:
        return
    value = expressions.evaluate(run, scope, node.value)
    targets: Any = node.targets if isinstance(node, cst.Assign) else [node]
    for each in targets:
        assign(run, scope, each.target, value, scope.site(node))


def _augmented(run: Run, scope: Scope, node: cst.AugAssign) -> None:
    old, change = (expressions.evaluate(run, scope, side) for side in (node.target, node.value))
    new = binary(run, expressions.symbol_of(node.operator), old, change, scope.site(node))
    assign(run, scope, node.target, builtins.uncertain(new), scope.site(node))


def _return(run: Run, scope: Scope, node: cst.Return) -> bool:
    if node.value:
        value = builtins.under_control(run, expressions.evaluate(run, scope, node.value))
        scope.results.append((value, scope.site(node)))
    return scope.function is not None


def _assert(run: Run, scope: Scope, node: cst.Assert) -> None:
    earlier = len(run.ledger.causes)
    _test(run, scope, node.test)
    for cause in run.ledger.causes[earlier:]:
        if cause.kind is Kind.STEP and any(is_time(run, name) for name in cause.subjects):
            cause.rows.table.is_order_checked = True


def _test(run: Run, scope: Scope, node: Any) -> Value:
    value = expressions.evaluate(run, scope, node)
    for data in data_in(value):
        if not data.rows.local:
            run.arrive(Sink.SCORE, data, scope.site(node))
    return value


def _if(run: Run, scope: Scope, node: cst.If) -> bool:
    test = _test(run, scope, node.test)
    otherwise: Any = node.orelse
    arms = [node.body.body, [otherwise] if isinstance(otherwise, cst.If) else _body(otherwise)]
    if (known := truth(test)) is not None:
        return execute(run, scope, arms[not known])
    outer = run.control
    if isinstance(test, Data) and test.rows.local:
        peeks = [
            taint for taint in test.flat().taints if taint.leaks and _decides(taint.cause.kind)
        ]
        run.control = mixed([outer, Column(tuple(peeks))]) if peeks else outer
    leaves = _one_of(run, scope, arms)
    run.control = outer
    return leaves


def _decides(kind: Kind) -> bool:
    return kind in (Kind.PEEK, Kind.STEP, Kind.STATISTIC)


def _body(clause: Any) -> Sequence[Any]:
    return clause.body.body if clause else ()


def _one_of(run: Run, scope: Scope, arms: list[Sequence[Any]]) -> bool:
    """Run each arm from the same variables, then join what the arms that go on have set."""
    outer, outer_arms, branch = scope.overwritten, run.arms, next(_branches)
    outcomes: list[dict[str, Value]] = []
    for number, arm in enumerate(arms):
        before: dict[str, Value | None] = {}
        scope.overwritten, run.arms = before, (*outer_arms[-3:], (branch, number))
        if not execute(run, scope, arm):
            outcomes.append({name: scope.names[name] for name in before})
        scope.names.update({name: old for name, old in before.items() if old is not None})
    scope.overwritten, run.arms = outer, outer_arms
    for name in {name: None for outcome in outcomes for name in outcome}:
        values = [outcome.get(name, scope.names[name]) for outcome in outcomes]
        joined = values[0]
        for value in values[1:]:
            joined = either(joined, value)
        scope.set(name, joined)
    return not outcomes


def _for(run: Run, scope: Scope, node: cst.For) -> None:
    items = builtins.iterate(expressions.evaluate(run, scope, node.iter))
    for item in rounds(run, items):
        assign(run, scope, node.target, item, scope.site(node.target))
        execute(run, scope, node.body.body)
    execute(run, scope, _body(node.orelse))


def _while(run: Run, scope: Scope, node: cst.While) -> None:
    """The variable on the left of the test is a counter. Up to a length, it walks the rows."""
    test = node.test
    if isinstance(test, cst.Comparison) and isinstance(test.left, cst.Name):
        limit = amount_of(expressions.evaluate(run, scope, test.comparisons[0].comparator))
        counter = builtins.uncertain(expressions.evaluate(run, scope, test.left))
        scope.set(test.left.value, builtins.cursor() if builtins.is_length(limit) else counter)
    else:
        _test(run, scope, test)
    for _ in rounds(run, Seq([], open=True)):
        execute(run, scope, node.body.body)


def _try(run: Run, scope: Scope, node: cst.Try | cst.TryStar) -> bool:
    leaves = execute(run, scope, [*node.body.body, *_body(node.orelse)])
    handled = _one_of(run, scope, [*([] if leaves else [()]), *map(_body, node.handlers)])
    return execute(run, scope, _body(node.finalbody)) or (leaves and handled)


def _with(run: Run, scope: Scope, node: cst.With) -> bool:
    for item in node.items:
        value = expressions.evaluate(run, scope, item.item)
        if item.asname:
            assign(run, scope, item.asname.name, value, scope.site(item))
    return execute(run, scope, node.body.body)


def _match(run: Run, scope: Scope, node: cst.Match) -> bool:
    expressions.evaluate(run, scope, node.subject)
    return _one_of(run, scope, [*map(_body, node.cases), ()])


def _delete(run: Run, scope: Scope, node: cst.Del) -> None:
    elements = node.target.elements if isinstance(node.target, cst.Tuple) else ()
    for target in [element.value for element in elements] or [node.target]:
        if isinstance(target, cst.Subscript):
            owner, keys, _ = expressions.subscripted(run, scope, target)
            for name in names_of(keys[0]) if isinstance(owner, Data) else ():
                as_data(owner).columns.pop(name, None)


def _define(run: Run, scope: Scope, node: cst.FunctionDef) -> None:
    assert scope.block
    function = Function(node.name.value, scope.block, scope, node)
    run.uncalled.setdefault(node, function)
    scope.set(function.name, function)


def _share(run: Run, scope: Scope, node: cst.Global | cst.Nonlocal) -> None:
    scope.shared.update(item.name.value for item in node.names)


_EXECUTORS: dict[type, Callable[[Run, Scope, Any], bool | None]] = {
    cst.SimpleStatementLine: _line,
    cst.Expr: _expression,
    cst.AugAssign: _augmented,
    cst.Return: _return,
    cst.Assert: _assert,
    cst.If: _if,
    cst.For: _for,
    cst.While: _while,
    cst.With: _with,
    cst.Match: _match,
    cst.Del: _delete,
    cst.FunctionDef: _define,
    cst.ClassDef: lambda run, scope, node: modules.define_inner_class(run, scope, node),
    **dict.fromkeys((cst.Import, cst.ImportFrom), lambda *given: modules.import_names(*given)),
    **dict.fromkeys((cst.Assign, cst.AnnAssign), _assignment),
    **dict.fromkeys((cst.Try, cst.TryStar), _try),
    **dict.fromkeys((cst.Global, cst.Nonlocal), _share),
    **dict.fromkeys((cst.Raise, cst.Continue, cst.Break), lambda *_: True),
}
