"""The values that the interpreter computes with."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from leaklint.static.apis import Api
from leaklint.static.blocks import Block, Import
from leaklint.static.flow.amounts import Amount
from leaklint.static.flow.facts import CLEAN, Cause, Column, Order, Rows, Table, Taint, mixed
from leaklint.static.parsing import Site
from leaklint.static.project import File

if TYPE_CHECKING:
    from leaklint.static.flow.scopes import Scope

# Stands for the columns of a frame that the code never names.
OTHERS = "{*}"


class Value:
    __slots__ = ()


@dataclass(slots=True)
class Const(Value):
    """A literal. One that is not `certain` is only likely, and decides no branch.

    The unknown parts of a string stand in braces, as in `lag_{k}`.
    """

    value: Any
    certain: bool = True


@dataclass(slots=True, eq=False)
class Seq(Value):
    """A list, tuple or set. If `open`, the items are examples of what it holds."""

    items: list[Value]
    open: bool = False


@dataclass(slots=True, eq=False)
class Mapping(Value):
    items: dict[Any, Value]
    open: bool = False


@dataclass(slots=True)
class Slice(Value):
    lower: Value | None = None
    upper: Value | None = None
    step: Value | None = None


@dataclass(slots=True)
class Ref(Value):
    """Something from outside the project, by its dotted name."""

    dotted: str
    importer: File | None = field(default=None, compare=False)


@dataclass(slots=True)
class Imported(Value):
    """An import that is resolved when its name is first used."""

    item: Import


@dataclass(slots=True, eq=False)
class Module(Value):
    scope: "Scope"
    dotted: str


@dataclass(slots=True, eq=False)
class Function(Value):
    """`node` is set for lambdas and inner functions. Any other is parsed from `block` if called."""

    name: str
    block: Block
    scope: "Scope"
    node: Any = None
    owner: "Class | None" = None
    receiver: Value | None = None

    @property
    def lines(self) -> int:
        node = self.node
        return node.end_lineno - node.lineno + 1 if node else self.block.lines_of_code

    @property
    def decorators(self) -> str:
        if self.node is None:
            return self.block.bare.partition("def ")[0]
        return " ".join(
            getattr(each, "id", "") for each in getattr(self.node, "decorator_list", ())
        )


@dataclass(slots=True, eq=False)
class Class(Value):
    name: str
    scope: "Scope"
    bases: list[Value] = field(default_factory=list)
    block: Block | None = None
    lineage: "list[Class] | None" = None

    @property
    def fields(self) -> list[str]:
        """The annotated names, which a dataclass takes as arguments."""
        code = [m.bare for m in (self.block.members if self.block else ()) if m.kind == "code"]
        return re.findall(r"^[ \t]+(\w+)[ \t]*:", "".join(code), re.MULTILINE)


@dataclass(slots=True, eq=False)
class Instance(Value):
    of: Class
    attributes: dict[str, Value] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Partial(Value):
    function: Value
    positional: list[Value]
    named: dict[str, Value]


@dataclass(slots=True, eq=False)
class Tool(Value):
    """A library's estimator, transformer or splitter, with the arguments that it was made with."""

    api: Api
    site: Site
    arguments: dict[str, Value]
    fitted: Cause | None = None


@dataclass(slots=True, eq=False)
class Expr(Value):
    """A polars expression, which becomes `Data` once it is given a frame."""

    compute: Callable[["Data"], Value]
    last: "tuple[Data, Value] | None" = None

    def on(self, frame: "Data") -> Value:
        if self.last is None or self.last[0] is not frame:
            self.last = (frame, self.compute(frame))
        return self.last[1]


@dataclass(slots=True, eq=False)
class Data(Value):
    """A frame, series, array or number, and anything of which nothing is known.

    `own` describes a series, or those columns of a frame that are not in `columns`.
    """

    rows: Rows
    own: Column = CLEAN
    columns: dict[str, Column] = field(default_factory=dict)
    name: str = ""
    closed: bool = False  # it has no columns but those listed
    series: bool = False
    amount: Amount | None = None  # what it is worth, as a number
    positions: bool = False  # it holds row numbers, and passes its rows on to what it indexes
    grouped: "Grouping | None" = None
    windowed: bool = False  # it awaits the statistic of a rolling window
    fitted: Cause | None = None  # it is an estimator of unknown class
    held_by: "Data | None" = None  # the frame that this is a column of

    def parts(self) -> Iterator[tuple[str, Column]]:
        yield from self.columns.items()
        if not self.closed:
            yield self.name if self.series else "", self.own

    def flat(self) -> Column:
        """The facts of all its columns together."""
        return mixed(column for _, column in self.parts()) if self.columns else self.own

    def mapped(self, change: Callable[[Column], Column], rows: Rows | None = None) -> "Data":
        columns = {name: change(column) for name, column in self.columns.items()}
        own = self.own if self.closed else change(self.own)
        return Data(rows or self.rows, own, columns, self.name, self.closed, self.series)

    def tainted(self, cause: Cause) -> "Data":
        return self.mapped(lambda c: c.with_taints([*c.taints, Taint(cause, cause.ahead)]))

    def on(self, rows: Rows) -> "Data":
        """The same columns, on other rows."""
        same = Data(rows, self.own, dict(self.columns), self.name, self.closed, self.series)
        same.positions = self.positions
        return same

    def but(self, **changes: Any) -> "Data":
        """The same columns, with some facts of the rows changed."""
        return self.on(self.rows._replace(**changes))

    def transposed(self) -> "Data":
        """Its rows are no longer in time, unless it is turned back."""
        table = self.rows.table
        if table.turned:
            return Data(table.turned, self.flat(), name=self.name)
        rows = Rows(Table(turned=self.rows), Order.UNCLAIMED, summary=self.rows.summary, local=True)
        return Data(rows, self.flat().doubted() if self.columns else self.own, name=self.name)

    def become(self, other: "Data") -> None:
        """Change in place, as `inplace=True` does."""
        self.rows, self.own, self.columns = other.rows, other.own, other.columns
        self.closed, self.series = other.closed, other.series
        if self.held_by:
            self.held_by.columns[self.name] = self.own

    @property
    def is_frame(self) -> bool:
        return not self.series and bool(self.columns or self.rows.table.origin == "file")


@dataclass(frozen=True, slots=True)
class Grouping:
    """A pending `groupby` or `resample`. A key that pools several periods starts with `~`."""

    keys: tuple[str, ...]
    outside: Rows
    labelled_by_start: bool = False
    resampled: bool = False
    order: Order = Order.SORTED  # of the groups
    site: Site | None = None


NONE = Const(None)


def unknown(name: str = "") -> Data:
    return Data(Rows(Table(), Order.UNCLAIMED), name=name)


def series(rows: Rows, column: Column, name: str = "") -> Data:
    return Data(rows, column, name=name, series=True)
