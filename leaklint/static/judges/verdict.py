"""What a judge returns, and the wording that judges share."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from leaklint.catalog import Severity
from leaklint.static.blocks import Block
from leaklint.static.flow.amounts import ONE, Amount
from leaklint.static.flow.facts import Cause, Context, Hop
from leaklint.static.flow.ledger import Arrival, Folding
from leaklint.static.hearsay import Question
from leaklint.static.parsing import Position, Site


class Note(NamedTuple):
    site: Site
    text: str


class Repair(NamedTuple):
    """New code for the text between two positions."""

    block: Block
    start: Position
    end: Position
    code: str


@dataclass(frozen=True)
class Verdict:
    rule: str
    site: Site
    message: str
    context: Context
    trail: tuple[Note, ...] = ()
    severity: Severity | None = None
    feature: str | None = None
    reach: Amount | None = None
    repair: Repair | None = None
    only_if: Question | None = None  # what another script has to show for it to stand


_HOPS = {
    "stored": "stored as {}",
    "labelled": "becomes the label {}",
    "lagged": "lagged or pooled, which does not undo its reach",
    "chosen": "kept among these columns",
    "spread": "put back beside the rows",
}


def periods(amount: Amount) -> str:
    return "1 period" if amount == ONE else f"{amount} periods".replace("?", "n")


def how_far(reach: Amount) -> str:
    return f"{periods(reach)} ahead" if reach.bounded else "later rows"


def feature_of(arrival: Arrival) -> str | None:
    """The column that a value arrived as, if the code names it."""
    stored = [hop.name for hop in reversed(arrival.taint.trail) if hop.name]
    return next((name for name in (arrival.name, *stored) if name and "{" not in name), None)


def subject_of(arrival: Arrival) -> str:
    return f"`{name}`" if (name := feature_of(arrival)) else "the value"


def calls_to(event: Cause | Folding) -> tuple[Note, ...]:
    return calls_into(event.site, event.context)


def calls_into(site: Site, context: Context) -> tuple[Note, ...]:
    """The calls that led from one file to another. Those within a file are plain to see."""
    path = [*context.calls, site]
    return tuple(
        Note(call, "called from here")
        for call, callee in pairwise(path)
        if call.block.source is not callee.block.source
    )


def trail_of(arrival: Arrival, origin: str) -> tuple[Note, ...]:
    """From the calls that led to the cause, through each hop, to the sink."""
    cause = arrival.taint.cause
    hops = [_note(hop) for hop in arrival.taint.trail]
    end = Note(arrival.site, f"{subject_of(arrival)} {arrival.sink.value}")
    return (*calls_to(cause), Note(cause.site, origin), *dict.fromkeys(hops), end)


def _note(hop: Hop) -> Note:
    return Note(hop.site, _HOPS[hop.kind].format(f"`{hop.name}`"))
