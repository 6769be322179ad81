"""Python's own functions, and the methods of strings, lists and dicts."""

import re
from collections.abc import Callable

from leaklint.static.flow.amounts import CURSOR, ONE, Amount
from leaklint.static.flow.columns import column_names
from leaklint.static.flow.facts import mixed
from leaklint.static.flow.operators import MAX_ITEMS, binary, text
from leaklint.static.flow.reading import (
    amount_of,
    as_data,
    literal,
    name_of,
    number,
)
from leaklint.static.flow.run import Run
from leaklint.static.flow.values import NONE, Const, Data, Mapping, Seq, Value, unknown
from leaklint.static.parsing import Site

LENGTH = Amount.named("len")
LONGEST_RANGE = 60
# Names the counter of a loop that leaves no room for a label after its last row.
EVERY_ROW = "every row"

_STRING_METHODS = {"startswith", "endswith", "lower", "upper", "strip", "replace", "split", "title"}


def iterate(value: Value) -> Seq:
    """What a loop over a value meets."""
    if isinstance(value, Seq):
        return value
    if isinstance(value, Mapping):
        return Seq([Const(key, "{" not in str(key)) for key in value.items], value.open)
    if not isinstance(value, Data):
        return Seq([unknown()], open=True)
    if value.grouped:
        group = value.on(value.rows)
        return Seq([Seq([unknown(), group])], open=True)
    if value.is_frame:
        return Seq(column_names(value), open=True)
    item = Data(value.rows, value.own)
    return Seq([item.but(local=True) if value.series else item], open=True)


def cursor() -> Data:
    return number(Amount.named(CURSOR))


def is_length(amount: Amount | None) -> bool:
    """Whether an amount is made from a count of rows."""
    return amount is not None and any(re.search(r"\blen\b", name) for name, _ in amount.unknowns)


def _range(args: list[Value]) -> Value:
    bounds = [literal(arg) for arg in args]
    if all(type(bound) is int for bound in bounds) and bounds[2:] != [0]:
        steps = range(*bounds)  # type: ignore[call-overload]
        if len(steps[: LONGEST_RANGE + 1]) <= LONGEST_RANGE:
            return Seq([Const(step) for step in steps])
        return Seq([Const(steps[0], False), Const(steps[-1], False)], open=True)
    start = amount_of(args[0]) if len(args) > 1 else Amount(0)
    stop = amount_of(args[len(args) > 1])
    if start is None or stop is None:
        return Seq([number(None)], open=True)
    if stop.past_cursor is None and (is_length(stop) or is_length(start)):
        counter = cursor()
        counter.name = EVERY_ROW if stop == LENGTH and len(args) < 3 else ""
        return Seq([counter], open=True)
    ends = [start, stop - ONE] if start.negative else [stop - ONE]
    return Seq([number(end) for end in ends], open=True)


def _enumerate(args: list[Value]) -> Value:
    items = iterate(args[0])
    first = literal(args[1]) if len(args) > 1 else 0
    if items.open or not isinstance(first, int):
        return Seq([Seq([cursor(), item]) for item in items.items], True)
    return Seq([Seq([Const(at), item]) for at, item in enumerate(items.items, first)])


def _zip(args: list[Value]) -> Value:
    lists = [iterate(arg) for arg in args]
    rows = zip(*(each.items for each in lists), strict=False)
    return Seq([Seq(list(row)) for row in rows], any(each.open for each in lists))


def _listed(args: list[Value]) -> Value:
    if isinstance(args[0], Data) and not (args[0].is_frame or args[0].grouped):
        return args[0]
    items = iterate(args[0])
    return Seq(list(items.items), items.open)


def _length(args: list[Value]) -> Value:
    if isinstance(args[0], Seq) and args[0].items and not args[0].open:
        return Const(len(args[0].items), certain=False)
    return number(LENGTH)


def _as_number(args: list[Value]) -> Value:
    known = literal(args[0])
    return Const(int(known)) if isinstance(known, float) and 1 <= known < 1e15 else args[0]


def _as_scalar(args: list[Value]) -> Value:
    value = args[0]
    is_many = isinstance(value, Data) and value.own.taints and not value.rows.local
    return as_data(value).but(summary=True) if is_many else value


def _absolute(args: list[Value]) -> Value:
    if isinstance(known := literal(args[0]), int | float):
        return Const(abs(known))
    data = as_data(args[0])
    return data.mapped(lambda column: mixed([column]))


def _as_dict(args: list[Value]) -> Value:
    if isinstance(args[0], Mapping | Data):
        return Mapping(dict(args[0].items)) if isinstance(args[0], Mapping) else args[0]
    pairs = iterate(args[0])
    known = [pair.items for pair in pairs.items if isinstance(pair, Seq) and len(pair.items) == 2]
    return Mapping({key_of(key): value for key, value in known}, pairs.open)


FUNCTIONS: dict[str, Callable[[list[Value]], Value]] = {
    **dict.fromkeys(("list", "tuple", "set", "frozenset", "sorted", "reversed", "iter"), _listed),
    **dict.fromkeys(("range", "xrange", "trange"), _range),
    **dict.fromkeys(("int", "round"), _as_number),
    **dict.fromkeys(("tqdm", "deepcopy"), lambda args: args[0]),
    **dict.fromkeys(("isinstance", "hasattr", "callable", "type", "bool"), lambda _: number(None)),
    "float": _as_scalar,
    "enumerate": _enumerate,
    "zip": _zip,
    "len": _length,
    "abs": _absolute,
    "dict": _as_dict,
    "str": lambda args: text(name_of(args[0])),
    "next": lambda args: next(iter(iterate(args[0]).items), unknown()),
}


def key_of(value: Value) -> object:
    return value.value if isinstance(value, Const) else name_of(value)


def string_method(string: Const, method: str, args: list[Value], named: dict[str, Value]) -> Value:
    value = str(string.value)
    if method == "format":
        given = iter(args)
        return text(
            re.sub(r"{(\w*)[^{}]*}", lambda m: name_of(named.get(m[1]) or next(given, None)), value)
        )
    if method == "join" and args:
        return text(value.join(map(name_of, iterate(args[0]).items)))
    plain = [
        tuple(map(literal, arg.items)) if isinstance(arg, Seq) else literal(arg) for arg in args
    ]
    try:
        result = getattr(value, method)(*plain) if method in _STRING_METHODS else None
    except (TypeError, ValueError):
        result = None
    if isinstance(result, list):
        return Seq([*map(text, result)], open=not string.certain)
    if isinstance(result, str):
        return text(result)
    return unknown() if result is None else Const(result, string.certain or result is True)


def list_method(run: Run, items: Seq, method: str, args: list[Value], site: Site) -> Value | None:
    """None if a list has no such method: it is then taken for an array or an index."""
    if method in ("append", "add", "insert", "extend", "update") and args:
        added = iterate(args[0]) if method in ("extend", "update") else Seq([args[-1]])
        for item in added.items[: MAX_ITEMS - len(items.items)]:
            items.items.append(under_control(run, item))
        items.open |= added.open or run.repeats > 1 or bool(run.arms)
        return NONE
    if method in ("remove", "discard", "difference", "drop", "intersection", "union") and args:
        others = args[0] if isinstance(args[0], Seq) else Seq([args[0]])
        symbol = {"intersection": "&", "union": "|"}.get(method, "-")
        result = binary(run, symbol, items, others, site)
        if method in ("remove", "discard") and isinstance(result, Seq):
            items.items = result.items
        return result
    if method in ("copy", "tolist", "to_list", "sort", "unique"):
        return Seq(list(items.items), items.open)
    return items.items.pop() if method == "pop" and items.items and not args else None


def dict_method(mapping: Mapping, method: str, args: list[Value], named: dict[str, Value]) -> Value:
    keys = iterate(mapping).items
    if method in ("keys", "values", "items"):
        values = list(mapping.items.values())
        pairs: list[Value] = [Seq(list(pair)) for pair in zip(keys, values, strict=True)]
        return Seq({"keys": keys, "values": values, "items": pairs}[method], mapping.open)
    if method in ("get", "pop", "setdefault") and args:
        fallback = args[1] if len(args) > 1 else unknown(name_of(args[0]))
        if method == "setdefault":
            return mapping.items.setdefault(key_of(args[0]), fallback)
        return look_up(mapping, args[0]) or uncertain(fallback)
    if method == "update":
        mapping.items |= args[0].items if args and isinstance(args[0], Mapping) else named
    return Mapping(dict(mapping.items), mapping.open) if method == "copy" else unknown()


def look_up(mapping: Mapping, key: Value) -> Value | None:
    """The entry for a key; for an unknown key or in a dict of examples, any entry."""
    if (found := mapping.items.get(key_of(key))) is not None:
        return found
    if isinstance(key, Const) and key.certain:
        examples = (value for known, value in mapping.items.items() if "{" in str(known))
        return next(examples, None)
    return next(map(uncertain, mapping.items.values()), None)


def uncertain(value: Value) -> Value:
    return Const(value.value, certain=False) if isinstance(value, Const) else value


def under_control(run: Run, value: Value) -> Value:
    """A value that is chosen by a condition knows what the condition knew."""
    if not run.control.taints or not isinstance(value, Const | Data):
        return value
    return as_data(value).mapped(lambda column: mixed([column, run.control]))
