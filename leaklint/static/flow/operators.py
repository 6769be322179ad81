"""Arithmetic, comparison and logic, on constants, amounts and data."""

import operator
import re
from typing import Any

from leaklint.names import is_entity_name, suggests, words_of
from leaklint.static.flow.amounts import CURSOR, ZERO, Amount
from leaklint.static.flow.columns import is_time
from leaklint.static.flow.facts import Column, Kind, Test
from leaklint.static.flow.ledger import Choice
from leaklint.static.flow.reading import (
    CONSTANT,
    amount_of,
    as_data,
    day_of,
    literal,
    name_of,
    number,
)
from leaklint.static.flow.run import Run
from leaklint.static.flow.spreading import combine
from leaklint.static.flow.trading import is_session, note_threshold, trade
from leaklint.static.flow.values import OTHERS, Const, Data, Expr, Mapping, Ref, Seq, Value
from leaklint.static.parsing import Site

MAX_ITEMS = 2000

_ON_CONSTANTS: dict[str, Any] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "is": operator.eq,
    "is not": operator.ne,
}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
_NEGATED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "==", "isna": "notna"}
_COMPARISONS = {"==", "!=", *_MIRRORED}


def binary(run: Run, symbol: str, left: Value, right: Value, site: Site) -> Value:
    if isinstance(left, Expr) or isinstance(right, Expr):
        return Expr(lambda on: binary(run, symbol, resolved(left, on), resolved(right, on), site))
    if symbol in ("in", "not in"):
        return _membership(left, right, symbol == "in")
    if symbol in ("+", "-") and (day := _moved_date(symbol, left, right)):
        return number(day)
    if (known := _on_plain_values(symbol, left, right)) is not None:
        return known
    if symbol in ("is", "is not"):
        return Const(symbol == "is not", certain=not _may_be_none(left))
    if symbol in _COMPARISONS:
        return _compare(run, symbol, left, right, site)
    result = combine([left, right], site)
    first, second = as_data(left), as_data(right)
    if symbol == "@":
        return Data(result.rows, result.flat(), series=True)
    if symbol == "*" and (paid := trade(run, first, second, site)):
        return paid
    result.amount = _arithmetic(symbol, amount_of(left), amount_of(right))
    if symbol == "-" and second.series and not second.own.taints:
        result.own = _less_its_last_term(result.own, second.name)
    traits = _traits(symbol, first, second)
    if symbol in ("+", "-") and first.series and is_time(run, first.name) and not second.series:
        traits |= _moved(symbol, first, amount_of(right))
    tests = first.own.tests + second.own.tests if symbol == "&" else ()
    if symbol == "|" and first.own.tests and second.own.tests:
        either = first.own.tests + second.own.tests
        tests = either if all(_is_threshold(run, test) for test in either) else ()
    if traits or tests:
        result.own = result.own._replace(traits=frozenset(traits), tests=tests[:8])
    return result


def _is_threshold(run: Run, test: Test) -> bool:
    return test.operator in _MIRRORED and not test.dated and not is_time(run, test.column)


def _moved_date(symbol: str, date: Value, offset: Value) -> Amount | None:
    """A date that is written out, and a length of time."""
    if isinstance(literal(date), str) and isinstance(offset, Data) and offset.own is CONSTANT:
        return _arithmetic(symbol, day_of(date), offset.amount)
    return None


def _moved(symbol: str, time: Data, offset: Amount | None) -> set[str]:
    """Less than a day may be a change of time zone, and an unknown offset may have any sign."""
    days_back = 0 if offset is None or offset.unknowns else offset.number
    is_back = (days_back if symbol == "-" else -days_back) >= 1
    return (
        {"moved", "backdated"} if is_back and time.own.traits & {"stored", "index"} else {"moved"}
    )


def _less_its_last_term(total: Column, name: str) -> Column:
    """`x.cumsum() - x` sums the earlier rows alone."""
    sums = [t for t in total.taints if t.cause.has("sums") and name in t.cause.subjects]
    if not sums:
        return total
    taints = (t._replace(reach=t.reach - Amount(1)) if t in sums else t for t in total.taints)
    return total._replace(taints=tuple(taints), current=frozenset())


def resolved(value: Value, frame: Data) -> Value:
    """A value with its polars expressions computed on a frame."""
    if isinstance(value, Seq) and any(isinstance(item, Expr | Seq) for item in value.items):
        return Seq([item.on(frame) if isinstance(item, Expr) else item for item in value.items])
    return value.on(frame) if isinstance(value, Expr) else value


def unary(symbol: str, value: Value) -> Value:
    if isinstance(value, Expr):
        return Expr(lambda frame: unary(symbol, value.on(frame)))
    if isinstance(value, Const) and (symbol == "not" or isinstance(value.value, int | float)):
        known = not value.value if symbol == "not" else -value.value
        return Const(known, value.certain)
    data = as_data(value)
    result = data.on(data.rows)
    if symbol == "-":
        result.amount = (amount := amount_of(value)) and ZERO - amount
    elif len(tests := data.own.tests) == 1:
        negated = tests[0]._replace(operator=_NEGATED.get(tests[0].operator, ""))
        result.own = data.own._replace(tests=(negated,))
    else:
        result.own = data.own._replace(tests=())
    return result


def _may_be_none(value: Value) -> bool:
    return isinstance(value, Ref) or (isinstance(value, Data) and not value.columns)


def _on_plain_values(symbol: str, left: Value, right: Value) -> Value | None:
    if isinstance(left, Seq) or (isinstance(right, Seq) and symbol != "%"):
        return _on_lists(symbol, left, right)
    if isinstance(left, Mapping) and isinstance(right, Mapping) and symbol == "|":
        return Mapping(left.items | right.items, left.open or right.open)
    if isinstance(literal(left), str) and symbol == "%":
        parts = right.items if isinstance(right, Seq) else [right]
        names = map(name_of, parts)
        return text(re.sub(r"%[\d.]*[a-z]", lambda _: next(names, "{}"), str(literal(left))))
    if symbol == "/" and isinstance(literal(right), str):  # a path
        return right
    if symbol == "+" and str in (type(literal(left)), type(literal(right))):
        is_data = any(isinstance(side, Data) and side.series for side in (left, right))
        return None if is_data else text(name_of(left) + name_of(right))
    if not (isinstance(left, Const) and isinstance(right, Const) and symbol in _ON_CONSTANTS):
        return None
    if symbol == "*" and str in (type(left.value), type(right.value)):
        return Const("", certain=False)
    try:
        result = _ON_CONSTANTS[symbol](left.value, right.value)
    except (TypeError, ArithmeticError):
        return number(None)
    if isinstance(result, int) and abs(result) > 1e18:
        return number(None)
    names_others = OTHERS in (left.value, right.value)
    return Const(result, names_others or (left.certain and right.certain))


def text(string: str) -> Const:
    return Const(string[:500], certain="{" not in string)


def _on_lists(symbol: str, left: Value, right: Value) -> Value | None:
    if isinstance(left, Const) or (isinstance(left, Data) and (left.series or left.columns)):
        return None
    if symbol == "*" and isinstance(left, Seq):
        return Seq(list(left.items), open=True)
    if isinstance(right, Data) and (right.series or right.columns):
        return None
    first, second = (side if isinstance(side, Seq) else Seq([side], True) for side in (left, right))
    is_open = first.open or second.open
    if symbol in ("+", "|"):
        return Seq((first.items + second.items)[:MAX_ITEMS], is_open)
    is_name = isinstance(literal(right), str)  # `columns != "y"` stands for the names that pass
    if symbol in ("-", "&") or (symbol == "!=" and is_name):
        second = Seq([right]) if is_name else second
        verdicts = [(item, _membership(item, second, symbol == "&")) for item in first.items]
        return Seq(
            [kept for item, v in verdicts if (kept := kept_if(item, v))], first.open or second.open
        )
    return None


def kept_if(item: Value, verdict: Value) -> Value | None:
    """An item that passed a filter, perhaps passed it, or (None) did not."""
    if isinstance(verdict, Const) and verdict.certain:
        return item if verdict.value else None
    return Const(item.value, certain=False) if isinstance(item, Const) else item


def _membership(item: Value, among: Value, wanted: bool) -> Value:
    if isinstance(item, Const) and isinstance(literal(among), str):
        is_in = str(item.value) in str(literal(among))
        return Const(is_in == wanted, is_in or (isinstance(among, Const) and among.certain))
    if not isinstance(item, Const) or not isinstance(among, Seq | Mapping):
        return number(None)
    members = among.items if isinstance(among, Mapping) else [*map(literal, among.items)]
    if item.value in members:
        return Const(wanted)
    is_complete = not among.open and not any(m is None or "{" in str(m) for m in members)
    return Const(not wanted, is_complete)


def _arithmetic(symbol: str, left: Amount | None, right: Amount | None) -> Amount | None:
    if left is None or right is None or len(left.unknowns) + len(right.unknowns) > 6:
        return None
    if symbol in ("+", "-"):
        return left + right if symbol == "+" else left - right
    if symbol == "*" and not (left.unknowns and right.unknowns):
        return left.times(right.number) if left.unknowns else right.times(left.number)
    if symbol in ("/", "//") and not right.unknowns and right.number:
        return left.half() if right.number == 2 else left.times(1 / right.number)
    if symbol not in ("*", "/", "//") or CURSOR in dict(left.unknowns + right.unknowns):
        return None
    sign = -1 if left.negative != right.negative else 1
    return Amount.named(f"({left} {symbol} {right})".replace("-1 * ", "")[:80]).times(sign)


def _compare(run: Run, symbol: str, left: Value, right: Value, site: Site) -> Data:
    result = combine([left, right], site)
    if symbol in _MIRRORED and run.repeats > 1:
        _note_choice(run, [left, right], site)
    if not (isinstance(left, Data) and left.series) and isinstance(right, Data) and right.series:
        left, right, symbol = right, left, _MIRRORED.get(symbol, symbol)
    subject, other = as_data(left), as_data(right)
    traits = {"mask", "signal"}
    if symbol in _MIRRORED:
        note_threshold(run, subject, amount_of(right), site)
    is_key = is_entity_name(subject.name) or subject.name in subject.rows.table.entity
    is_distance = symbol in ("==", "!=") and _is_distance_in_time(run, subject.own)
    if (is_key and other.name == subject.name) or is_distance or "boundary" in subject.own.traits:
        traits = {"boundary"}
    word = literal(right)
    dated = isinstance(word, str) and day_of(right) is not None
    if dated or is_time(run, subject.name):
        bound = day_of(right, last=symbol in ("<=", ">")) or amount_of(right)
        is_led = any(taint.leaks and taint.cause.kind is Kind.STEP for taint in subject.own.taints)
        bound = None if "moved" in subject.own.traits or is_led else bound
        traits.discard("signal")
        traits |= other.own.traits & {"latest"} if symbol == "==" else set()
        dated = dated or "calendar" in subject.own.traits
    else:
        bound = None if other.series and not other.rows.summary else amount_of(right)
    is_text = isinstance(word, str) and not dated
    test = Test(subject.name, symbol, bound, dated, str(word) if is_text else "")
    if symbol == "==" and not isinstance(right, Const):
        test = test._replace(text=other.name or "?")
    result.own = result.own._replace(traits=frozenset(traits), tests=(test,))
    return result


def _is_distance_in_time(run: Run, column: Column) -> bool:
    """A test of it keeps the steps that cross neither a gap nor another entity's rows."""
    names = [name for t in column.taints if t.cause.has("counts_rows") for name in t.cause.subjects]
    return bool(names) and all(is_time(run, name) or suggests("sequence", name) for name in names)


def _note_choice(run: Run, sides: list[Value], site: Site) -> None:
    """`if error < best_error`, in a loop."""
    for side in sides:
        is_score = isinstance(side, Data) and "metric" in side.own.traits
        if is_score and "best" in words_of(site.code):
            predictions = len(run.ledger.predicted)
            run.ledger.choices[site] = Choice(site, run.context, as_data(side).rows, predictions)


def _traits(symbol: str, left: Data, right: Data) -> set[str]:
    """What stays true of a value through arithmetic."""
    first, second = left.own.traits, right.own.traits
    if symbol in ("&", "|"):
        return set((first | second) & {"boundary", "signal", "mask"})
    if "constant" in second or "constant" in first:
        return set((first | second) & {"return", "session", "signal", "calendar"})
    if symbol in ("/", "-") and is_session(left, right):
        return {"return", "session"}
    if symbol in ("/", "-") and left.name == right.name and _one_row_apart(left.own, right.own):
        return {"return"}
    if (symbol == "-" and "signal" in first & second) or (symbol == "/" and "signal" in first):
        return {"signal"}
    return set(first & {"return", "session"}) if symbol in ("/", "-") else set()


def _one_row_apart(now: Column, before: Column) -> bool:
    return (now.lag - before.lag) == Amount(1)
