"""A library call, with its arguments under the names that the effects know them by."""

from dataclasses import dataclass, replace
from typing import Any

from leaklint.static.apis import AHEAD, Api
from leaklint.static.flow.amounts import ONE, UNBOUNDED, ZERO, Amount
from leaklint.static.flow.facts import Cause, Kind, Rows
from leaklint.static.flow.operators import resolved
from leaklint.static.flow.reading import amount_of, as_data, is_given, literal, names_of
from leaklint.static.flow.run import Run
from leaklint.static.flow.values import Const, Data, Ref, Seq, Tool, Value, unknown
from leaklint.static.parsing import Site


@dataclass
class Call:
    """`data` is the receiver, or the argument of that name. `rest` are unnamed arguments."""

    run: Run
    api: Api
    site: Site
    receiver: Value | None
    data: Data
    named: dict[str, Value]
    rest: list[Value]

    def arg(self, name: str) -> Value | None:
        value = self.named.get(name)
        if value is None and name in self.api.defaults:
            return Const(self.api.defaults[name])
        return value if is_given(value) else None

    def flag(self, name: str) -> bool:
        return bool(literal(self.arg(name)))

    def names(self, *arguments: str) -> list[str]:
        return [name for argument in arguments for name in names_of(self.arg(argument))]

    def has(self, trait: str) -> bool:
        return trait in self.api.traits

    @property
    def values(self) -> list[Value]:
        """Every argument but the data."""
        return [*(value for name, value in self.named.items() if name != "data"), *self.rest]

    @property
    def across_columns(self) -> bool:
        axis = literal(self.arg("axis") or self.arg("dim"))
        return axis in (1, 2, "columns") or (axis == -1 and self.api.does == "summarise")

    def ahead(self) -> Amount:
        """The entry's `ahead`: a number, `all`, or a formula of one argument."""
        rule = self.api.ahead
        formula = AHEAD.fullmatch(str(rule))
        if isinstance(rule, int) or rule == "all" or formula is None:
            return UNBOUNDED if rule == "all" else Amount(int(rule))
        amount = self._size_of(formula["name"])
        if formula["how"] == "centre of " and not amount.unknowns:
            amount -= ONE  # a window of even width has its extra row in the past
        if formula["how"]:
            amount = ZERO - amount if formula["how"] == "-" else amount.half()
        return amount + Amount(int((formula["plus"] or "0").replace(" ", "")))

    def _size_of(self, name: str) -> Amount:
        value = self.arg(name)
        if isinstance(value, Tool):
            value = next(iter(value.arguments.values()), None)
        if isinstance(value, Seq) and value.items:  # of several lags, the least looks furthest
            value = min(value.items, key=lambda item: (amount_of(item) or ZERO).number)
        return amount_of(value) or _signed_period(value, name)

    def cause(self, kind: Kind, rows: Rows, rule: str = "", **facts: Any) -> Cause:
        is_frame = not self.data.series and (len(self.data.columns) > 1 or not self.data.closed)
        whole_frame = is_frame and self.data.is_frame
        rule = rule or self.api.rule
        return self.run.cause(
            kind, rule, self.site, rows, api=self.api, whole_frame=whole_frame, **facts
        )


def _signed_period(value: Value | None, name: str) -> Amount:
    """An amount that is not a plain number, such as `"-3D"`."""
    return Amount.named(name).times(-1 if str(literal(value)).startswith("-") else 1)


def bound(
    run: Run,
    api: Api,
    receiver: Value | None,
    args: list[Value],
    named: dict[str, Value],
    site: Site,
) -> Call:
    takes = api.takes or (() if receiver else ("data",))
    if isinstance(receiver, Data):
        args = [resolved(arg, receiver) for arg in args]
        named = {name: resolved(value, receiver) for name, value in named.items()}
    given = dict(zip(takes, args, strict=False))
    given |= {api.aliases.get(name, name): value for name, value in named.items()}
    subject = given.get("data") if "data" in takes else receiver
    data = as_data(subject) if subject is not None else unknown()
    call = Call(run, api, site, receiver, data, given, args[len(takes) :])
    for variant in api.when:
        if all(_matches(call.arg(name), wanted) for name, wanted in variant["if"].items()):
            call.api = replace(api, **{key: v for key, v in variant.items() if key != "if"})
            break
    return call


def _matches(value: Value | None, wanted: Any) -> bool:
    if isinstance(wanted, list):
        return any(_matches(value, each) for each in wanted)
    if wanted == "given" or wanted is None:
        return (value is None) == (wanted is None)
    if wanted == "< 0":
        amount = amount_of(value) or _signed_period(value, "")
        return value is not None and amount.negative
    if wanted == "number":
        return type(literal(value)) is int
    if isinstance(value, Tool | Ref):
        return wanted == (value.api.name if isinstance(value, Tool) else value.dotted)
    return isinstance(value, Const) and value.value == wanted
