"""Tables and pictures that engines attach to a report, as plain data.

They hold dates, counts and scores, never a cell's value or an entity's id. A point in time is
an ISO string, or a number where the data's clock is one.
"""

from dataclasses import dataclass

Time = str | float


@dataclass(frozen=True)
class Heading:
    """Says which target the figures that follow are about, in a report of several."""

    title: str


@dataclass(frozen=True)
class Table:
    """Results that read best side by side, such as a score under each kind of fold."""

    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


@dataclass(frozen=True)
class Listing:
    """Code to read or paste."""

    title: str
    text: str
    language: str = "python"


@dataclass(frozen=True)
class MovedRows:
    """Which past rows of a leaking column moved when the data after `cutoff` changed."""

    feature: str
    cutoff: Time
    end: Time
    times: list[Time]
    rows: list[int]
    moved: list[int]


@dataclass(frozen=True)
class Fold:
    """One fold's spans of time: its rows, the label windows past them, and where both meet."""

    number: int
    train: list[tuple[Time, Time]]
    test: list[tuple[Time, Time]]
    label_windows: list[tuple[Time, Time]]
    overlap: list[tuple[Time, Time]]
    overlap_share: float


@dataclass(frozen=True)
class FoldTimeline:
    folds: list[Fold]


@dataclass(frozen=True)
class LabelAgreement:
    """How alike an entity's labels are at lags 1, 2, ..., beside what chance would give."""

    label: str
    measure: str
    by_lag: list[float]
    chance: float
    horizon: float | None


@dataclass(frozen=True)
class FeatureScores:
    """Each feature's score alone, against all the unsuspected features together."""

    measure: str
    alone: dict[str, float]
    joint: float
    suspects: list[str]


@dataclass(frozen=True)
class GapMap:
    """The share of missing periods: a row per band of entities, a column per span of time."""

    times: list[Time]
    entities_per_band: int
    missing: list[list[float]]


Figure = (
    Heading | Table | Listing | MovedRows | FoldTimeline | LabelAgreement | FeatureScores | GapMap
)


def counted(amount: float, noun: str) -> str:
    return f"{amount:,.12g} {noun}{'' if amount == 1 else 's'}"


def percent(share: float) -> str:
    """A share in words: never 0% for some, nor 100% for nearly all."""
    if share in (0, 1):
        return f"{share:.0%}"
    if share < 0.001:
        return "under 0.1%"
    return "over 99.9%" if share > 0.999 else f"{share:.1%}"
