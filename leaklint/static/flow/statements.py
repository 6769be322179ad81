"""Executes statements. Both arms of an undecided `if` run, and a loop runs a few rounds."""

import ast
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from leaklint.names import is_entity_name
from leaklint.static.flow import attributes, builtins, expressions, indexing, modules, naming
from leaklint.static.flow.columns import is_time
from leaklint.static.flow.cutting import cut_rows
from leaklint.static.flow.facts import Column, Kind, Order, Taint, mixed
from leaklint.static.flow.joining import either
from leaklint.static.flow.ledger import Sink
from leaklint.static.flow.operators import binary
from leaklint.static.flow.reading import amount_of, as_data, data_in, names_of, truth
from leaklint.static.flow.run import Run
from leaklint.static.flow.scopes import Scope
from leaklint.static.flow.values import Const, Data, Function, Mapping, Seq, Value, unknown
from leaklint.static.parsing import Site

# Nested loops share this many rounds. Past it, only the first and last items of a list are run.
MAX_ROUNDS = 64

_branches = count()


def execute(run: Run, scope: Scope, body: Sequence[ast.stmt]) -> bool:
    """Run statements in order. Returns whether they surely leave, as by `return` or `raise`."""
    assert scope.block
    marks = scope.block.label_lines
    for node in body:
        executor = _EXECUTORS.get(type(node))
        if executor and marks and _is_marked(scope.site(node), marks):
            executor = _as_label
        if executor and executor(run, scope, node):
            return True
    return False


def _is_marked(site: Site, marks: list[int]) -> bool:
    is_simple = not hasattr(site.node, "body")
    return is_simple and any(site.start[0] <= line <= site.end[0] for line in marks)


def _as_label(run: Run, scope: Scope, node: ast.stmt) -> bool | None:
    outer, run.marked_label = run.context, True
    run.context = outer._replace(purpose="label")
    leaves = _EXECUTORS[type(node)](run, scope, node)
    run.context, run.marked_label = outer, False
    return leaves


def assign(run: Run, scope: Scope, target: ast.expr, value: Value, site: Site) -> None:
    if isinstance(target, ast.Name):
        value = builtins.under_control(run, value)
        naming.name_variable(run, value, target.id, site)
        scope.set(target.id, value)
        scope.bound_at[target.id] = site
    elif isinstance(target, ast.Subscript):
        _assign_item(run, *expressions.subscripted(run, scope, target), value, site)
    elif isinstance(target, ast.Attribute):
        owner = expressions.evaluate(run, scope, target.value)
        attributes.write(run, owner, target.attr, value, site)
    elif isinstance(target, ast.Tuple | ast.List):
        parts = _unpacked(run, value, len(target.elts), site)
        for element, part in zip(target.elts, parts, strict=True):
            assign(run, scope, element, part, site)
    elif isinstance(target, ast.Starred):
        assign(run, scope, target.value, value, site)


def _unpacked(run: Run, value: Value, wanted: int, site: Site) -> list[Value]:
    if isinstance(value, Seq) and len(value.items) == wanted:
        return list(value.items)
    if isinstance(value, Seq) and not value.open:
        return [*value.items, *(unknown() for _ in range(wanted))][:wanted]
    whole = as_data(value)  # which part holds what is unknown
    if whole.rows.summary and not whole.columns:
        return [Data(whole.rows, whole.own) for _ in range(wanted)]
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
        if isinstance(value, Data) and _stands_for_an_entity(keys[0]) and not value.rows.within:
            value.rows = value.rows._replace(within=(str(key),))
        owner.items[key] = builtins.under_control(run, value)
    elif isinstance(owner, Seq):
        builtins.list_method(run, owner, "append", [value], site)
        owner.open = True


def _stands_for_an_entity(key: Value) -> bool:
    """`frames[ticker] = frame` says that the frame is one entity's."""
    return isinstance(key, Data) and is_entity_name(key.name) and key.name not in ("key", "name")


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


def _expression(run: Run, scope: Scope, node: ast.Expr) -> None:
    value = expressions.evaluate(run, scope, node.value)
    if isinstance(value, Data):
        run.arrive(Sink.SCORE, value, scope.site(node))  # as a notebook shows it
        if value.rows.order is Order.SORTED and value.rows.ordered_at == scope.site(node.value):
            run.ledger.dropped_sorts.append((scope.site(node), value.rows))


def _assignment(run: Run, scope: Scope, node: ast.Assign | ast.AnnAssign) -> None:
    if node.value is None:
        return
    value = expressions.evaluate(run, scope, node.value)
    for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
        assign(run, scope, target, value, scope.site(node))


def _augmented(run: Run, scope: Scope, node: ast.AugAssign) -> None:
    old, change = (expressions.evaluate(run, scope, side) for side in (node.target, node.value))
    new = binary(run, expressions.SYMBOLS[type(node.op)], old, change, scope.site(node))
    assign(run, scope, node.target, builtins.uncertain(new), scope.site(node))


def _return(run: Run, scope: Scope, node: ast.Return) -> bool:
    if node.value:
        value = builtins.under_control(run, expressions.evaluate(run, scope, node.value))
        scope.results.append((value, scope.site(node)))
    return scope.function is not None


def _assert(run: Run, scope: Scope, node: ast.Assert) -> None:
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


def _if(run: Run, scope: Scope, node: ast.If) -> bool:
    test = _test(run, scope, node.test)
    arms = [node.body, node.orelse]
    if (known := truth(test)) is not None:
        # Nobody calls a function so that it surely raises: the test was misjudged.
        raises = any(isinstance(statement, ast.Raise) for statement in arms[not known])
        return execute(run, scope, arms[known if raises else not known])
    outer = run.control
    if isinstance(test, Data) and (peeks := tuple(_deciding(test))):
        run.control = mixed([outer, Column(peeks)])
    leaves = _one_of(run, scope, arms)
    run.control = outer
    return leaves


def _deciding(test: Data) -> Iterator[Taint]:
    """What a test of one row knows of the future. A flag that such a test has set knows it too."""
    for taint in test.flat().taints:
        if (
            taint.leaks
            and taint.cause.kind is not Kind.STORED
            and (test.rows.local or taint.cause.kind is Kind.PEEK)
        ):
            yield taint


def _one_of(run: Run, scope: Scope, arms: list[list[ast.stmt]]) -> bool:
    """Run each arm from the same variables, then join what the arms that go on have set."""
    outer, outer_arms, branch = scope.overwritten, run.arms, next(_branches)
    outcomes: list[dict[str, Value]] = []
    goes_on = False
    for number, arm in enumerate(arms):
        before: dict[str, Value | None] = {}
        scope.overwritten, run.arms = before, (*outer_arms[-3:], (branch, number))
        goes_on |= (stays := not execute(run, scope, arm))
        if stays or isinstance(arm[-1], ast.Break):  # what it set is there after the loop
            outcomes.append({name: scope.names[name] for name in before})
        scope.names.update({name: old for name, old in before.items() if old is not None})
    scope.overwritten, run.arms = outer, outer_arms
    for name in {name: None for outcome in outcomes for name in outcome}:
        values = [outcome.get(name, scope.names[name]) for outcome in outcomes]
        joined = values[0]
        for value in values[1:]:
            joined = either(joined, value)
        scope.set(name, joined)
    return not goes_on


def _for(run: Run, scope: Scope, node: ast.For) -> None:
    items = builtins.iterate(expressions.evaluate(run, scope, node.iter))
    if items.open:
        _forget_what_changes(scope, node.body)
    for item in rounds(run, items):
        assign(run, scope, node.target, item, scope.site(node.target))
        execute(run, scope, node.body)
    execute(run, scope, node.orelse)


def _forget_what_changes(scope: Scope, body: list[ast.stmt]) -> None:
    """One round stands for them all, so a constant that the loop sets decides no branch in it."""
    for node in body:
        for target in getattr(node, "targets", None) or [getattr(node, "target", None)]:
            if isinstance(target, ast.Name) and isinstance(
                old := scope.names.get(target.id), Const
            ):
                scope.set(target.id, builtins.uncertain(old))
        for part in ("body", "orelse"):
            _forget_what_changes(scope, getattr(node, part, []))


def _while(run: Run, scope: Scope, node: ast.While) -> None:
    """The variable on the left of the test is a counter. Up to a length, it walks the rows."""
    test = node.test
    if isinstance(test, ast.Compare) and isinstance(test.left, ast.Name):
        limit = amount_of(expressions.evaluate(run, scope, test.comparators[0]))
        counter = builtins.uncertain(expressions.evaluate(run, scope, test.left))
        scope.set(test.left.id, builtins.cursor() if builtins.is_length(limit) else counter)
    else:
        _test(run, scope, test)
    _forget_what_changes(scope, node.body)
    for _ in rounds(run, Seq([], open=True)):
        execute(run, scope, node.body)


def _try(run: Run, scope: Scope, node: ast.Try | ast.TryStar) -> bool:
    leaves = execute(run, scope, [*node.body, *node.orelse])
    handlers = [handler.body for handler in node.handlers]
    handled = _one_of(run, scope, handlers if leaves else [[], *handlers])
    return execute(run, scope, node.finalbody) or (leaves and handled)


def _with(run: Run, scope: Scope, node: ast.With) -> bool:
    for item in node.items:
        value = expressions.evaluate(run, scope, item.context_expr)
        if item.optional_vars:
            assign(run, scope, item.optional_vars, value, scope.site(item.context_expr))
    return execute(run, scope, node.body)


def _match(run: Run, scope: Scope, node: ast.Match) -> bool:
    expressions.evaluate(run, scope, node.subject)
    return _one_of(run, scope, [*(case.body for case in node.cases), []])


def _delete(run: Run, scope: Scope, node: ast.Delete) -> None:
    for target in node.targets:
        if isinstance(target, ast.Subscript):
            owner, keys, _ = expressions.subscripted(run, scope, target)
            for name in names_of(keys[0]) if isinstance(owner, Data) else ():
                as_data(owner).columns.pop(name, None)


def _define(run: Run, scope: Scope, node: ast.FunctionDef) -> None:
    assert scope.block
    function = Function(node.name, scope.block, scope, node)
    run.uncalled.setdefault(node, function)
    scope.set(function.name, function)


def _share(run: Run, scope: Scope, node: ast.Global | ast.Nonlocal) -> None:
    scope.shared.update(node.names)


_EXECUTORS: dict[type, Callable[[Run, Scope, Any], bool | None]] = {
    ast.Expr: _expression,
    ast.AugAssign: _augmented,
    ast.Return: _return,
    ast.Assert: _assert,
    ast.If: _if,
    **dict.fromkeys((ast.For, ast.AsyncFor), _for),
    ast.While: _while,
    **dict.fromkeys((ast.With, ast.AsyncWith), _with),
    ast.Match: _match,
    ast.Delete: _delete,
    **dict.fromkeys((ast.FunctionDef, ast.AsyncFunctionDef), _define),
    ast.ClassDef: lambda run, scope, node: modules.define_inner_class(run, scope, node),
    **dict.fromkeys((ast.Import, ast.ImportFrom), lambda *given: modules.import_names(*given)),
    **dict.fromkeys((ast.Assign, ast.AnnAssign), _assignment),
    **dict.fromkeys((ast.Try, ast.TryStar), _try),
    **dict.fromkeys((ast.Global, ast.Nonlocal), _share),
    **dict.fromkeys((ast.Raise, ast.Continue, ast.Break), lambda *_: True),
}
