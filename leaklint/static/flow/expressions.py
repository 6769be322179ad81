"""Evaluates expressions. Each kind of node has one small function, found through `_EVALUATORS`."""

from collections.abc import Callable, Iterator
from typing import Any

import libcst as cst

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
    Mapping,
    Seq,
    Slice,
    Value,
    unknown,
)

SYMBOLS = {
    "Add": "+",
    "Subtract": "-",
    "Multiply": "*",
    "Divide": "/",
    "FloorDivide": "//",
    "Modulo": "%",
    "MatrixMultiply": "@",
    "BitAnd": "&",
    "BitOr": "|",
    "Equal": "==",
    "NotEqual": "!=",
    "In": "in",
    "LessThan": "<",
    "LessThanEqual": "<=",
    "GreaterThan": ">",
    "GreaterThanEqual": ">=",
    "NotIn": "not in",
    "Is": "is",
    "IsNot": "is not",
    "Minus": "-",
    "Not": "not",
}
_KEYWORDS = {"True": Const(True), "False": Const(False), "None": NONE}
_INDEXERS = {"loc": "loc", "at": "loc", "ix": "loc", "iloc": "iloc", "iat": "iloc"}


def evaluate(run: Run, scope: Scope, node: Any) -> Value:
    evaluator = _EVALUATORS.get(type(node))
    return evaluator(run, scope, node) if evaluator else unknown()


def symbol_of(operator: cst.CSTNode) -> str:
    return SYMBOLS.get(type(operator).__name__.removesuffix("Assign"), "")


def _name(run: Run, scope: Scope, node: cst.Name) -> Value:
    return _KEYWORDS.get(node.value) or modules.look_up(run, scope, node.value)


def _number(run: Run, scope: Scope, node: cst.Integer | cst.Float) -> Value:
    try:
        return Const(int(node.value, 0) if isinstance(node, cst.Integer) else float(node.value))
    except ValueError:
        return unknown()


def _string(run: Run, scope: Scope, node: cst.SimpleString) -> Value:
    return Const(node.raw_value)


def _formatted(run: Run, scope: Scope, node: cst.FormattedString) -> Value:
    pieces = [
        part.value
        if isinstance(part, cst.FormattedStringText)
        else name_of(evaluate(run, scope, part.expression))  # type: ignore[attr-defined]
        for part in node.parts
    ]
    return text("".join(pieces))


def _concatenated(run: Run, scope: Scope, node: cst.ConcatenatedString) -> Value:
    return text("".join(name_of(evaluate(run, scope, side)) for side in (node.left, node.right)))


def _sequence(run: Run, scope: Scope, node: cst.List | cst.Tuple | cst.Set) -> Value:
    result = Seq([])
    for element in node.elements:
        value = evaluate(run, scope, element.value)
        if isinstance(element, cst.StarredElement):
            spliced = value if isinstance(value, Seq) else Seq([value], open=True)
            result.items += spliced.items[: MAX_ITEMS - len(result.items)]
            result.open |= spliced.open
        else:
            result.items.append(value)
    return result


def _dict(run: Run, scope: Scope, node: cst.Dict) -> Value:
    result = Mapping({})
    for element in node.elements:
        value = evaluate(run, scope, element.value)
        if isinstance(element, cst.DictElement):
            result.items[builtins.key_of(evaluate(run, scope, element.key))] = value
        elif isinstance(value, Mapping):
            result.items |= value.items
    return result


def _comprehension(run: Run, scope: Scope, node: Any) -> Value:
    inner, result, keys = scope.inner(), Seq([]), []
    for verdict in _passes(run, inner, node.for_in, result):
        if isinstance(node, cst.DictComp):
            keys.append(builtins.key_of(evaluate(run, inner, node.key)))
            result.items.append(evaluate(run, inner, node.value))
        elif item := kept_if(evaluate(run, inner, node.elt), verdict):
            result.items.append(item)
    if isinstance(node, cst.DictComp):
        return Mapping(dict(zip(keys, result.items, strict=True)), result.open)
    return result


def _passes(run: Run, scope: Scope, loop: cst.CompFor, result: Seq) -> Iterator[Const]:
    """Bind each item in turn, and say whether it surely passes the filters."""
    items = builtins.iterate(evaluate(run, scope, loop.iter))
    result.open |= items.open
    for item in statements.rounds(run, items, result, cheap=loop.inner_for_in is None):
        statements.assign(run, scope, loop.target, item, scope.site(loop.target))
        verdicts = [truth(evaluate(run, scope, test.test)) for test in loop.ifs]
        if False in verdicts:
            continue
        if loop.inner_for_in:
            yield from _passes(run, scope, loop.inner_for_in, result)
        else:
            yield Const(True, certain=None not in verdicts)


def _binary(run: Run, scope: Scope, node: cst.BinaryOperation) -> Value:
    left, right = evaluate(run, scope, node.left), evaluate(run, scope, node.right)
    return binary(run, symbol_of(node.operator), left, right, scope.site(node))


def _comparison(run: Run, scope: Scope, node: cst.Comparison) -> Value:
    left, results = evaluate(run, scope, node.left), []
    for target in node.comparisons:
        right = evaluate(run, scope, target.comparator)
        results.append(binary(run, symbol_of(target.operator), left, right, scope.site(node)))
        left = right
    return results[0] if len(results) == 1 else combine(results, scope.site(node))


def _boolean(run: Run, scope: Scope, node: cst.BooleanOperation) -> Value:
    left = evaluate(run, scope, node.left)
    decisive = isinstance(node.operator, cst.Or)
    if truth(left) is decisive:
        return left
    right = evaluate(run, scope, node.right)
    if truth(left) is not None or (truth(right) is decisive and not isinstance(left, Data)):
        return right
    if isinstance(left, Data) and isinstance(right, Data) and left.own.taints + right.own.taints:
        return combine([left, right], scope.site(node))
    return either(right, left)


def _unary(run: Run, scope: Scope, node: cst.UnaryOperation) -> Value:
    value = evaluate(run, scope, node.expression)
    return value if isinstance(node.operator, cst.Plus) else unary(symbol_of(node.operator), value)


def _conditional(run: Run, scope: Scope, node: cst.IfExp) -> Value:
    test = evaluate(run, scope, node.test)
    if (known := truth(test)) is not None:
        return evaluate(run, scope, node.body if known else node.orelse)
    outer, run.arms = run.arms, (*run.arms[-3:], (id(node), 0))
    value = either(evaluate(run, scope, node.body), evaluate(run, scope, node.orelse))
    run.arms = outer
    if isinstance(test, Data) and test.rows.local and isinstance(value, Const | Data):
        return combine([test, value], scope.site(node))
    return value


def _attribute(run: Run, scope: Scope, node: cst.Attribute) -> Value:
    owner = evaluate(run, scope, node.value)
    return attributes.read(run, owner, node.attr.value, scope.site(node))


def subscripted(run: Run, scope: Scope, node: cst.Subscript) -> tuple[Value, list[Value], str]:
    """What is indexed, the keys, and whether through `loc` or `iloc`."""
    base, mode = node.value, ""
    if isinstance(base, cst.Attribute) and base.attr.value in _INDEXERS:
        mode, base = _INDEXERS[base.attr.value], base.value
    owner = evaluate(run, scope, base)
    keys = [_key(run, scope, element.slice) for element in node.slice]
    if mode and isinstance(owner, Data):
        keys = [calls.applied_to(run, key, owner, scope.site(node)) for key in keys]
    return owner, keys, mode


def _key(run: Run, scope: Scope, node: Any) -> Value:
    if isinstance(node, cst.Index):
        return Slice() if isinstance(node.value, cst.Ellipsis) else evaluate(run, scope, node.value)
    bounds = (node.lower, node.upper, node.step)
    return Slice(*(bound and evaluate(run, scope, bound) for bound in bounds))


def _subscript(run: Run, scope: Scope, node: cst.Subscript) -> Value:
    owner, keys, mode = subscripted(run, scope, node)
    key, site = keys[0], scope.site(node)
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
    if found := indexing.position_in(items.items, key):
        return builtins.uncertain(found) if items.open else found
    if (isinstance(key, Data) and key.positions) or isinstance(literal(key), str):
        return None
    return builtins.uncertain(items.items[0]) if items.items else unknown()


def _lambda(run: Run, scope: Scope, node: cst.Lambda) -> Value:
    assert scope.block
    return Function("", scope.block, scope, node)


def _walrus(run: Run, scope: Scope, node: cst.NamedExpr) -> Value:
    value = evaluate(run, scope, node.value)
    statements.assign(run, scope, node.target, value, scope.site(node))
    return value


def _yield(run: Run, scope: Scope, node: cst.Yield) -> Value:
    scope.yields = True
    if isinstance(node.value, cst.From):
        values = builtins.iterate(evaluate(run, scope, node.value.item)).items
    else:
        values = [evaluate(run, scope, node.value)]
    scope.results += [(value, scope.site(node)) for value in values]
    return unknown()


_EVALUATORS: dict[type, Callable[[Run, Scope, Any], Value]] = {
    cst.Name: _name,
    cst.Attribute: _attribute,
    cst.Subscript: _subscript,
    cst.Call: lambda run, scope, node: calls.evaluate_call(run, scope, node),
    cst.Await: lambda run, scope, node: evaluate(run, scope, node.expression),
    cst.SimpleString: _string,
    cst.FormattedString: _formatted,
    cst.ConcatenatedString: _concatenated,
    cst.Dict: _dict,
    cst.BinaryOperation: _binary,
    cst.Comparison: _comparison,
    cst.BooleanOperation: _boolean,
    cst.UnaryOperation: _unary,
    cst.IfExp: _conditional,
    cst.Lambda: _lambda,
    cst.NamedExpr: _walrus,
    cst.Yield: _yield,
    **dict.fromkeys((cst.Integer, cst.Float), _number),
    **dict.fromkeys((cst.List, cst.Tuple, cst.Set), _sequence),
    **dict.fromkeys((cst.ListComp, cst.SetComp, cst.DictComp, cst.GeneratorExp), _comprehension),
}
