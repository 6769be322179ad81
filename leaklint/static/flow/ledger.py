"""What the interpreter saw. The judges read this, and never the code."""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from leaklint.static.flow.amounts import Amount
from leaklint.static.flow.facts import Cause, Column, Context, Cut, Rows, Taint, Timing
from leaklint.static.parsing import Site


class Sink(Enum):
    """Where a value can arrive, in the words of a message."""

    MODEL = "is an input of the model"
    INPUTS = "is among the inputs"
    SIGNAL = "is a trading signal"
    SAVED = "is saved"
    TABLE = "is in the feature table"
    RETURNED = "is returned"
    HELD_OUT = "is held out"
    COLUMN = "is stored"
    LABEL = "is a label"
    SCORE = "is scored or shown"


FEATURES = frozenset({Sink.MODEL, Sink.INPUTS, Sink.SIGNAL, Sink.SAVED, Sink.TABLE, Sink.RETURNED})


class Arrival(NamedTuple):
    """A tainted value reached a sink, as the column or variable `name`."""

    sink: Sink
    taint: Taint
    site: Site
    context: Context
    name: str
    rows: Rows


class Folding(NamedTuple):
    """Rows were split by a library. `scheme` is shuffled, blocks, groups or forward."""

    site: Site
    context: Context
    rows: Rows
    scheme: str
    gap: Amount | None
    horizon: Amount | None
    groups: str = ""
    train: Cut | None = None


class Fit(NamedTuple):
    """Something was fitted. It stopped early by its score on the rows `watched`."""

    cause: Cause
    watched: tuple[Rows, ...]
    chooses: bool  # features or settings, which live on whatever is fitted later


class Choice(NamedTuple):
    """A loop kept its best candidate by a score on `rows`, after so many `predictions`."""

    site: Site
    context: Context
    rows: Rows
    predictions: int


class Input(NamedTuple):
    """A column was given to a model, or was among the features."""

    name: str
    column: Column
    site: Site
    context: Context


@dataclass
class Ledger:
    causes: list[Cause] = field(default_factory=list)
    arrivals: dict[Cause, list[Arrival]] = field(default_factory=lambda: defaultdict(list))
    cuts: list[tuple[Cut, Context]] = field(default_factory=list)
    foldings: list[Folding] = field(default_factory=list)
    fits: list[Fit] = field(default_factory=list)
    choices: dict[Site, Choice] = field(default_factory=dict)  # the last round of each
    thresholds: list[Choice] = field(default_factory=list)
    features: list[Input] = field(default_factory=list)  # kept if decisions come at the start
    inputs: list[Input] = field(default_factory=list)
    handed_on: list[Input] = field(default_factory=list)  # in tables of features, saved or not
    predicted: list[Rows] = field(default_factory=list)
    # By entry point: the stored columns that are predicted on their own row.
    targets: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    # By entry point: the columns that are used as dates, whatever their names.
    dates: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    has_training_rows: bool = False
    with_model: set[str] = field(default_factory=set)
    dropped_sorts: list[tuple[Site, Rows]] = field(default_factory=list)

    def settle(self) -> None:
        """In a file that builds lags and windows, the frames that come in are series too."""
        if not any(cause.has("temporal") for cause in self.causes):
            return
        tables = [cause.rows.table for cause in self.causes if cause.rows.table.mentioned]
        for table in [*tables, *(folding.rows.table for folding in self.foldings)]:
            if table.origin == "parameter":
                table.note_timing(Timing.SERIES)
