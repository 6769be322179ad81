"""What a file defines and how its code uses its tables, as plain data.

`static.survey` fills these in without running anything; the auditor reads them to choose a
function, bind its arguments and make up data that fits. All of it is a first guess.
"""

from dataclasses import dataclass, field
from typing import Any, Literal

INDEX = "<index>"  # stands for an index that the code uses without naming it

Purpose = Literal["features", "label", "loader", "helper", "other"]

Role = Literal[
    "table",
    "series",  # one column, with its index
    "array",  # one column, bare
    "as-of",  # the date to build the features for
    "date",  # any other date
    "path",
    "value",
]

ColumnHint = Literal[
    "dates",
    "period",
    "yyyymm",
    "clock",  # the code orders or aligns rows by it, as only time is used
    "serial",  # a number that rises with time
    "text",
    "category",
    "flag",
    "number",
    "listed",  # its literals are all the values that it may take
    "missing",
    "key",  # grouped or joined by
    "across",  # one row's result depends on its value in other rows
    "varies",  # it is used in a way that makes sense only if it changes within an entity
    "joined",  # first read after a join, so it may be a side table's
]

TableHint = Literal[
    "pandas",
    "polars",
    "lazy",
    "every-column",  # the code works on whichever columns there are
    "history",  # a side table that has several rows per entity
    "reduced",  # the code itself brings it down to a row per entity
    "aligned",  # a side table that has the main table's index
    "stacked",  # more rows of the main table
]


@dataclass(eq=False)
class ColumnUse:
    """`literals` are the values that it is compared with, or looked up by."""

    name: str
    hints: set[ColumnHint] = field(default_factory=set)
    literals: list[Any] = field(default_factory=list)
    date_format: str | None = None


@dataclass(eq=False)
class TableUse:
    """A table that a parameter receives, or that the code reads from `path`.

    `index` names the columns that it arrives indexed by. `links` maps each of a side table's
    join keys to the main table's column. `windows` holds the keys that were in force for each
    order-dependent step.
    """

    name: str
    path: str | None = None
    columns: dict[str, ColumnUse] = field(default_factory=dict)
    hints: set[TableHint] = field(default_factory=set)
    index: list[str] = field(default_factory=list)
    links: dict[str, str] = field(default_factory=dict)
    sorts: list[tuple[str, ...]] = field(default_factory=list)
    windows: list[tuple[str, ...]] = field(default_factory=list)
    time: str | None = None
    entity: tuple[str, ...] = ()

    def column(self, name: str) -> ColumnUse:
        return self.columns.setdefault(name, ColumnUse(name))


@dataclass
class Parameter:
    """`example` is a value that would do for one that has no default."""

    role: Role
    required: bool = True
    example: Any = None


@dataclass(eq=False)
class Definition:
    """A function, a `Class.method`, a transformer, or the variable that a script fills.

    `tables` starts with the main one. `row_local` names the columns that it makes from nothing
    but their own row. `returned` names the parts of a tuple that it returns. It `drops_unlabelled`
    rows if it removes those for which a value taken from later rows is missing. `ordered_lines`
    has the file and line of each order-dependent step, and whether a loop over data holds it.
    """

    name: str
    line: int | None = None
    cell: int | None = None
    purpose: Purpose = "features"
    is_named_for_features: bool = False
    parameters: dict[str, Parameter] = field(default_factory=dict)
    tables: list[TableUse] = field(default_factory=list)
    reads_files: bool = False
    drops_unlabelled: bool = False
    saves_table: bool = False
    changes_input: bool = False
    ordered_lines: dict[tuple[str, int], bool] = field(default_factory=dict)
    longest_window: int = 0
    frequencies: list[str] = field(default_factory=list)
    dates: list[str] = field(default_factory=list)
    made: set[str] = field(default_factory=set)
    row_local: set[str] = field(default_factory=set)
    returned: list[str] = field(default_factory=list)

    def table(self, name: str) -> TableUse | None:
        return next((table for table in self.tables if table.name == name), None)


@dataclass
class Survey:
    """`script` is the file's top level, if that reads a table; `variables` are those it fills."""

    definitions: list[Definition] = field(default_factory=list)
    script: Definition | None = None
    variables: list[str] = field(default_factory=list)

    def functions(self, purpose: Purpose) -> list[Definition]:
        return [found for found in self.definitions if found.purpose == purpose]
