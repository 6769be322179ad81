"""What is known of a table's rows, and of the values in one column.

`Table`, `Cut` and `Cause` are shared and mutable, because code often shows late what was true all
along: that a frame is a panel, or that a slice is the test set. The judges read them at the end.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import Literal, NamedTuple

from leaklint.static.apis import Api
from leaklint.static.flow.amounts import ZERO, Amount
from leaklint.static.parsing import Site

Role = Literal["train", "valid", "test"]
MAX_TAINTS = 48


class Timing(IntEnum):
    """How sure it is that rows follow each other in time."""

    UNKNOWN = 0
    DATED = 1  # it has a column that is named like a time
    SERIES = 2  # it is sorted, indexed, shifted or rolled by time, or holds market prices


@dataclass(eq=False, slots=True)
class Table:
    """A set of rows with one origin. `sources` are the tables that it was made from."""

    origin: Literal["file", "parameter", "made", "unknown"] = "unknown"
    site: Site | None = None
    sources: list["Table"] = field(default_factory=list)
    own_timing: Timing = Timing.UNKNOWN
    time: str | None = None
    entity: tuple[str, ...] = ()
    across: tuple[str, ...] = ()  # the entity keys whose values are its columns, if it is wide
    turned: "Rows | None" = None  # the rows that are its columns, if it is a transpose
    tag: str = ""  # a column that is set to one entity's name on all of its rows
    mentioned: dict[str, None] = field(default_factory=dict)
    first_time_name: str | None = None  # of those mentioned
    is_order_checked: bool = False  # by an assertion of the user's own
    formulas: dict[str, int] = field(default_factory=dict)  # names that say what to compute

    def lineage(self) -> Iterator["Table"]:
        seen, waiting = {self}, [self]
        while waiting and len(seen) < 200:
            table = waiting.pop()
            yield table
            waiting += [source for source in table.sources if source not in seen]
            seen.update(table.sources)

    @property
    def timing(self) -> Timing:
        if self.own_timing is Timing.SERIES or not self.sources:
            return self.own_timing
        return max(table.own_timing for table in self.lineage())

    def note_timing(self, timing: Timing) -> None:
        self.own_timing = max(self.own_timing, timing)

    @property
    def known_columns(self) -> frozenset[str]:
        """The names that the code gives to its columns, or to those of its sources."""
        names = (name for table in self.lineage() for name in table.mentioned)
        return frozenset(name for name in names if "{" not in name)

    @property
    def time_column(self) -> str | None:
        return self.time or self.first_time_name


class Order(Enum):
    """The disorders say what happened to the rows."""

    UNKNOWN = auto()
    SORTED = auto()
    UNCLAIMED = auto()  # returned by a call that is not understood, which may have sorted it
    REVERSED = auto()  # the opposite of an unknown order
    DESCENDING = "run from newest to oldest"
    SHUFFLED = "were shuffled"
    STACKED = "were stacked from several pieces"
    AS_TEXT = "are sorted by dates written as text, which is not their order in time"
    BY_VALUE = "are sorted by something other than time"


@dataclass(eq=False, slots=True)
class Cut:
    """A choice of some rows. The bounds are positions, or days if `dated`."""

    site: Site
    of: "Rows"
    lower: Amount | None = None
    upper: Amount | None = None
    dated: bool = False
    key: str = ""  # the column that the bounds are of
    role: Role | None = None
    horizon: Amount | None = None  # of the label among the rows that were cut
    label_horizon: Amount | None = None  # of the label that a model is fitted to on these rows
    taints: "tuple[Taint, ...]" = ()  # that the rows had when they were cut
    named_at: Site | None = None
    by_value: bool = False  # by a test of its columns, whatever the order of the rows
    timeless: bool = False  # by a test that has nothing to do with time or with a split
    is_fold: bool = False  # one of several, as in a search or a cross-validation
    only_named: bool = False  # nothing was cut here; the rows were given a telling name
    latest: bool = False  # the rows of the last date
    trimmed: "Cut | None" = None  # takes its last rows off again, as a gap is made


class Rows(NamedTuple):
    """Which rows of a table a value has, and in what order."""

    table: Table
    order: Order = Order.UNKNOWN
    ordered_at: Site | None = None
    within: tuple[str, ...] = ()  # keys that are the same on all rows, as inside one group
    cuts: tuple[Cut, ...] = ()
    sorted_by: tuple[str, ...] = ()  # the keys that come before time
    holes: Site | None = None  # the filter that removed periods
    index_keys: tuple[str, ...] = ()
    summary: bool = False  # one row in all, or per key: no longer rows in time
    local: bool = False  # a window that ends at the current row

    @property
    def role(self) -> Role | None:
        return next((cut.role for cut in reversed(self.cuts) if cut.role), None)

    def cut(self, cut: Cut) -> "Rows":
        return self._replace(cuts=(*self.cuts[:30], cut))

    def spans(self, other: "Rows") -> bool:
        """Whether these rows run through all the dates of the others, if more thinly."""
        if self.table is not other.table:
            return self.covers(other)
        ours, theirs = ([cut for cut in each.cuts if not cut.timeless] for each in (self, other))
        return theirs[: len(ours)] == ours

    def covers(self, other: "Rows") -> bool:
        """Whether these rows include all the others."""
        if self.table is other.table:
            return other.cuts[: len(self.cuts)] == self.cuts
        return not self.cuts and (
            other.table in self.table.sources or self.table in other.table.sources
        )


class Kind(Enum):
    STEP = auto()  # an operation along the rows: a shift, window, fill or filter
    PEEK = auto()  # a position past a loop's current row
    OFFSET = auto()  # a slice that leaves out the first rows
    STATISTIC = auto()  # a summary of rows, which leaks once it is spread back over them
    JOIN = auto()
    STORED = auto()  # a column that holds the future when it is read
    FITTED = auto()
    IN_SAMPLE = auto()  # a prediction for rows that include the training rows
    RESAMPLED = auto()
    TRADE = auto()  # a signal met the return of the bar that it was computed from


class Context(NamedTuple):
    """Where the interpreter is: the entry point, and the calls that led on from it."""

    entry: str
    calls: tuple[Site, ...] = ()
    purpose: Literal["label", "score", None] = None


@dataclass(eq=False, slots=True)
class Cause:
    """One execution of an operation that might be at fault, and the rows that it ran on."""

    kind: Kind
    rule: str
    site: Site
    context: Context
    rows: Rows
    api: Api | None = None
    ahead: Amount = ZERO
    behind: Amount = ZERO
    subjects: frozenset[str] = frozenset()  # the stored columns that it read on the current row
    lagged_subjects: frozenset[str] = frozenset()  # and those that it read only after a lag
    needs: Timing = Timing.UNKNOWN  # it is harmless on rows that are less surely in time
    keys: tuple[str, ...] = ()
    per_period: bool = False  # it summarises each period, and is harmless at that frequency
    spans_rows: bool = False  # it is a window of so many rows, whatever their dates
    whole_frame: bool = False
    fills_gaps: bool = False  # this statistic stands in for missing values
    is_read: bool = False  # the code takes the coefficients of this fit
    guarded: bool = False  # by a mask at entity boundaries or, for a fit, by a condition

    def has(self, trait: str) -> bool:
        return self.api is not None and trait in self.api.traits


class Hop(NamedTuple):
    """One step of a trail."""

    kind: Literal["stored", "labelled", "lagged", "chosen", "spread"]
    site: Site
    name: str = ""


class Taint(NamedTuple):
    """The mark that a cause leaves on a value. `reach` counts periods into the future."""

    cause: Cause
    reach: Amount
    trail: tuple[Hop, ...] = ()
    latent: bool = False  # harmless until the value is put back beside the rows
    possible: bool = False  # it came through a choice of columns that could not be followed

    @property
    def leaks(self) -> bool:
        return not self.latent and self.cause.ahead.positive and self.reach.positive

    def hop(self, hop: Hop) -> "Taint":
        trail = self.trail if len(self.trail) < 8 else self.trail[:7]
        return Taint(self.cause, self.reach, (*trail, hop), self.latent, self.possible)


class Test(NamedTuple):
    """What a mask asks of a column, such as `month <= 2018-12`."""

    column: str
    operator: str
    bound: Amount | None = None
    dated: bool = False
    text: str = ""


class Column(NamedTuple):
    """Facts about the values of one column.

    `current` names the stored columns whose value on the same row went into it. Its `traits`:

    - where it came from: `stored` (as it was read), `constant`, `lagged` (by a grouped shift),
      `pooled` (over one date), `index`, `price`, `metric` (a model's score on the test rows);
    - in trading: `return`, `session` (a return from the open), `signal` (any flag), `position`
      (a flag that is named as traded);
    - as a key: `key`, `boundary` (marks where entities change), `mask`, `code` (no quantity);
    - as a time: `calendar` (a part of a date), `period` (a coarser date), `moved` (offset),
      `backdated` (moved to an earlier day), `latest` (the last date, or the mask of its rows).
    """

    taints: tuple[Taint, ...] = ()
    lag: Amount = ZERO
    current: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    tests: tuple[Test, ...] = ()
    made_at: Site | None = None

    def with_taints(self, taints: Iterable[Taint]) -> "Column":
        return Column(tuple(taints), self.lag, self.current, self.traits, self.tests, self.made_at)

    def marked(self, *traits: str) -> "Column":
        return Column(self.taints, self.lag, self.current, frozenset(traits), self.tests)

    def hop(self, hop: Hop) -> "Column":
        return self.with_taints(t.hop(hop) for t in self.taints) if self.taints else self

    def awake(self) -> "Column":
        """Without its latent taints."""
        return self.with_taints(t for t in self.taints if not t.latent) if self.taints else self

    def doubted(self) -> "Column":
        taints = tuple(t if t.possible else t._replace(possible=True) for t in self.taints)
        return Column(taints, self.lag, self.current, self.traits)


CLEAN = Column()


def mixed(columns: Iterable[Column]) -> Column:
    """The facts of a value computed, row by row, from several others."""
    parts = [column for column in columns if column is not CLEAN]
    if not parts:
        return CLEAN
    lag, current = parts[0].lag, parts[0].current
    taints = tuple([taint for part in parts for taint in part.taints])
    for part in parts[1:]:
        if part.lag is not lag and (part.lag - lag).positive:
            lag = part.lag
        if part.current:
            current |= part.current
    kept = _worst_of_each_cause(taints) if len(taints) > 1 else taints
    return Column(kept, lag, current if len(current) <= MAX_TAINTS else parts[0].current)


def _worst_of_each_cause(taints: tuple[Taint, ...]) -> tuple[Taint, ...]:
    worst: dict[Cause, Taint] = {}
    for taint in taints:
        known = worst.setdefault(taint.cause, taint)
        if known is not taint and _is_worse(taint, known):
            worst[taint.cause] = taint
    if len(worst) > MAX_TAINTS:
        return tuple(sorted(worst.values(), key=lambda taint: taint.leaks)[-MAX_TAINTS:])
    return tuple(worst.values())


def _is_worse(taint: Taint, other: Taint) -> bool:
    ranks = [(t.leaks, not t.possible) for t in (taint, other)]
    return ranks[0] > ranks[1] or (ranks[0] == ranks[1] and (taint.reach - other.reach).positive)
