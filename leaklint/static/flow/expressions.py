"""Evaluates expressions. Each kind of node has one small function, found through `_EVALUATORS`."""

import ast
from collections.abc import Callable, Iterator
from typing import Any

from leaklint.static.flow import attributes, builtins, calls, indexing, modules, statements
from leaklint.static.flow.joining import either
from leaklint.static.flow.operators import MAX_ITEMS, binary, kept_if, text, unary
from leaklint.static.flow.reading import as_data, literal, name_of, truth
from leaklint.static.flow.run import Run
from leaklint.static.flow.scopes import Scope
from leaklint.static.flow.spreading import combine
from leaklint.static.flow.values import (
    NONE,
    Const,
    Data,
    Function,
    Imported,
    Mapping,
    Ref,
    Seq,
    Slice,
    Value,
    unknown,
)
from leaklint.static.parsing import Site

SYMBOLS: dict[type, str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.MatMult: "@",
    ast.LShift: "<<",
    ast.RShift: ">>",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.USub: "-",
    ast.Not: "not",
    ast.Invert: "~",
}
_STACKERS = {"numpy.c_": "numpy.column_stack", "numpy.r_": "numpy.concatenate"}
_INDEXERS = {"loc": "loc", "at": "loc", "ix": "loc", "iloc": "iloc", "iat": "iloc"}


def evaluate(run: Run, scope: Scope, node: Any) -> Value:
    evaluator = _EVALUATORS.get(type(node))
    return evaluator(run, scope, node) if evaluator else unknown()


def _name(run: Run, scope: Scope, node: ast.Name) -> Value:
    value = scope.names.get(node.id)
    if value is None or type(value) is Imported:
        return modules.look_up(run, scope, node.id)
    return value


def _constant(run: Run, scope: Scope, node: ast.Constant) -> Value:
    if node.value is None:
        return NONE
    return Const(node.value) if isinstance(node.value, str | int | float) else unknown()


def _formatted(run: Run, scope: Scope, node: ast.JoinedStr) -> Value:
    parts = (part.value if isinstance(part, ast.FormattedValue) else part for part in node.values)
    return text("".join([name_of(evaluate(run, scope, part)) for part in parts]))


def _sequence(run: Run, scope: Scope, node: ast.List | ast.Tuple | ast.Set) -> Value:
    result = Seq([])
    for element in node.elts:
        if isinstance(element, ast.Starred):
            value = evaluate(run, scope, element.value)
            spliced = value if isinstance(value, Seq) else Seq([value], open=True)
            result.items += spliced.items[: MAX_ITEMS - len(result.items)]
            result.open |= spliced.open
        else:
            result.items.append(evaluate(run, scope, element))
    return result


def _dict(run: Run, scope: Scope, node: ast.Dict) -> Value:
    result = Mapping({})
    for key, entry in zip(node.keys, node.values, strict=True):
        value = evaluate(run, scope, entry)
        if key is not None:
            result.items[builtins.key_of(evaluate(run, scope, key))] = value
        elif isinstance(value, Mapping):
            result.items |= value.items
    return result


def _comprehension(run: Run, scope: Scope, node: Any) -> Value:
    inner, result, keys = scope.inner(), Seq([]), []
    for verdict in _passes(run, inner, node.generators, result):
        if isinstance(node, ast.DictComp):
            keys.append(builtins.key_of(evaluate(run, inner, node.key)))
            result.items.append(evaluate(run, inner, node.value))
        elif item := kept_if(evaluate(run, inner, node.elt), verdict):
            result.items.append(item)
    if isinstance(node, ast.DictComp):
        return Mapping(dict(zip(keys, result.items, strict=True)), result.open)
    return result


def _passes(run: Run, scope: Scope, loops: list[ast.comprehension], result: Seq) -> Iterator[Const]:
    """Bind each item in turn, and say whether it surely passes the filters."""
    loop, *inner = loops
    items = builtins.iterate(evaluate(run, scope, loop.iter))
    result.open |= items.open
    for item in statements.rounds(run, items, result, cheap=not inner):
        statements.assign(run, scope, loop.target, item, scope.site(loop.target))
        verdicts = [truth(evaluate(run, scope, test)) for test in loop.ifs]
        if False in verdicts:
            continue
        if inner:
            yield from _passes(run, scope, inner, result)
        else:
            yield Const(True, certain=None not in verdicts)


def _binary(run: Run, scope: Scope, node: ast.BinOp) -> Value:
    left, right = evaluate(run, scope, node.left), evaluate(run, scope, node.right)
    return binary(run, SYMBOLS[type(node.op)], left, right, scope.site(node))


def _comparison(run: Run, scope: Scope, node: ast.Compare) -> Value:
    left, results = evaluate(run, scope, node.left), []
    for operator, comparator in zip(node.ops, node.comparators, strict=True):
        right = evaluate(run, scope, comparator)
        results.append(binary(run, SYMBOLS[type(operator)], left, right, scope.site(node)))
        left = right
    return results[0] if len(results) == 1 else combine(results, scope.site(node))


def _boolean(run: Run, scope: Scope, node: ast.BoolOp) -> Value:
    left, decisive = evaluate(run, scope, node.values[0]), isinstance(node.op, ast.Or)
    for operand in node.values[1:]:
        if truth(left) is decisive:
            break
        left = _and_or(left, evaluate(run, scope, operand), decisive, scope.site(node))
    return left


def _and_or(left: Value, right: Value, decisive: bool, site: Site) -> Value:
    if truth(left) is not None or (truth(right) is decisive and not isinstance(left, Data)):
        return right
    if isinstance(left, Data) and isinstance(right, Data) and left.own.taints + right.own.taints:
        return combine([left, right], site)
    return either(right, left)


def _unary(run: Run, scope: Scope, node: ast.UnaryOp) -> Value:
    value = evaluate(run, scope, node.operand)
    return value if isinstance(node.op, ast.UAdd) else unary(SYMBOLS[type(node.op)], value)


def _conditional(run: Run, scope: Scope, node: ast.IfExp) -> Value:
    test = evaluate(run, scope, node.test)
    if (known := truth(test)) is not None:
        return evaluate(run, scope, node.body if known else node.orelse)
    outer, run.arms = run.arms, (*run.arms[-3:], (id(node), 0))
    value = either(evaluate(run, scope, node.body), evaluate(run, scope, node.orelse))
    run.arms = outer
    if isinstance(test, Data) and test.rows.local and isinstance(value, Const | Data):
        return combine([test, value], scope.site(node))
    return value


def _attribute(run: Run, scope: Scope, node: ast.Attribute) -> Value:
    owner = evaluate(run, scope, node.value)
    return attributes.read(run, owner, node.attr, scope.site(node))


def subscripted(run: Run, scope: Scope, node: ast.Subscript) -> tuple[Value, list[Value], str]:
    """What is indexed, the keys, and whether through `loc` or `iloc`."""
    base, mode = node.value, ""
    if isinstance(base, ast.Attribute) and base.attr in _INDEXERS:
        mode, base = _INDEXERS[base.attr], base.value
    owner = evaluate(run, scope, base)
    if isinstance(owner, Ref) and isinstance(base, ast.Name) and not owner.importer:
        scope.set(base.id, owner := calls.parameter(run, base.id))  # from a cell that is gone
    parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else []
    keys = [_key(run, scope, part) for part in parts or [node.slice]]
    if mode and isinstance(owner, Data):
        keys = [calls.applied_to(run, key, owner, scope.site(node)) for key in keys]
    return owner, keys, mode


def _key(run: Run, scope: Scope, node: ast.expr) -> Value:
    if isinstance(node, ast.Constant) and node.value is ...:
        return Slice()
    if not isinstance(node, ast.Slice):
        return evaluate(run, scope, node)
    bounds = (node.lower, node.upper, node.step)
    return Slice(*(evaluate(run, scope, bound) if bound else None for bound in bounds))


def _subscript(run: Run, scope: Scope, node: ast.Subscript) -> Value:
    owner, keys, mode = subscripted(run, scope, node)
    key, site = keys[0], scope.site(node)
    if isinstance(owner, Ref) and owner.dotted in _STACKERS:
        return calls.call(run, Ref(_STACKERS[owner.dotted]), [Seq(keys)], {}, site)
    if isinstance(owner, Mapping):
        return builtins.look_up(owner, key) or unknown(name_of(key))
    if isinstance(owner, Seq) and len(keys) == 1 and (item := _from_list(owner, key)):
        return item
    if isinstance(owner, Const):
        return unknown()
    return indexing.read(run, as_data(owner), keys, mode, site)


def _from_list(items: Seq, key: Value) -> Value | None:
    """None for a list that stands for rows of data, and is cut like an array."""
    holds_rows = items.open and any(isinstance(item, Data) for item in items.items)
    if isinstance(key, Slice):
        bounds: list[Any] = [literal(bound) for bound in (key.lower, key.upper)]
        if not items.open and all(bound is None or type(bound) is int for bound in bounds):
            return Seq(items.items[slice(*bounds)])
        return None if holds_rows else Seq([*map(builtins.uncertain, items.items)], open=True)
    if isinstance(key, Seq) and key.items and all(type(literal(i)) is str for i in key.items):
        return key  # a mask of names
    if found := indexing.position_in(items.items, key):
        return builtins.uncertain(found) if items.open else found
    if (isinstance(key, Data) and key.positions) or isinstance(literal(key), str):
        return None
    return builtins.uncertain(items.items[0]) if items.items else unknown()


def _lambda(run: Run, scope: Scope, node: ast.Lambda) -> Value:
    assert scope.block
    return Function("", scope.block, scope, node)


def _walrus(run: Run, scope: Scope, node: ast.NamedExpr) -> Value:
    value = evaluate(run, scope, node.value)
    statements.assign(run, scope, node.target, value, scope.site(node))
    return value


def _yield(run: Run, scope: Scope, node: ast.Yield | ast.YieldFrom) -> Value:
    scope.yields = True
    given = evaluate(run, scope, node.value)
    values = builtins.iterate(given).items if isinstance(node, ast.YieldFrom) else [given]
    scope.results += [(value, scope.site(node)) for value in values]
    return unknown()


_EVALUATORS: dict[type, Callable[[Run, Scope, Any], Value]] = {
    ast.Name: _name,
    ast.Attribute: _attribute,
    ast.Subscript: _subscript,
    ast.Call: lambda run, scope, node: calls.evaluate_call(run, scope, node),
    ast.Await: lambda run, scope, node: evaluate(run, scope, node.value),
    ast.Constant: _constant,
    ast.JoinedStr: _formatted,
    ast.Dict: _dict,
    ast.BinOp: _binary,
    ast.Compare: _comparison,
    ast.BoolOp: _boolean,
    ast.UnaryOp: _unary,
    ast.IfExp: _conditional,
    ast.Lambda: _lambda,
    ast.NamedExpr: _walrus,
    **dict.fromkeys((ast.Yield, ast.YieldFrom), _yield),
    **dict.fromkeys((ast.List, ast.Tuple, ast.Set), _sequence),
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), _comprehension),
}
