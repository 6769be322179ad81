"""Finds the splits that code makes by hand: pairs of cuts of the same rows."""

from collections import defaultdict
from collections.abc import Iterator

from leaklint.static.flow.facts import Context, Cut, Table
from leaklint.static.flow.ledger import Ledger

# Cuts of one table that are compared with each other. Real splits lie close together in the code.
_NEARBY = 12


def pairs_of_cuts(ledger: Ledger) -> Iterator[tuple[Cut, Cut, Context]]:
    """Each earlier part, a later part that is held out from it, and where that was cut."""
    recent: dict[Table, list[Cut]] = defaultdict(list)
    for cut, context in ledger.cuts:
        if cut.lower is None and cut.upper is None:
            continue
        for other in recent[cut.of.table][-_NEARBY:]:
            for early, late in ((other, cut), (cut, other)):
                if _is_split(early, late):
                    yield early, late, context
        recent[cut.of.table].append(cut)


def _is_split(early: Cut, late: Cut) -> bool:
    if (
        early.upper is None
        or late.lower is None
        or (early.dated, early.key) != (late.dated, late.key)
    ):
        return False
    if early.role and late.role:
        order = ("train", "valid", "test")
        return order.index(early.role) < order.index(late.role)
    is_trim = not early.upper.unknowns and abs(early.upper.number) < 3
    is_window = early.upper.past_cursor is not None  # a sequence, unless a model shows otherwise
    return (
        early.upper == late.lower
        and early.lower is None
        and not is_trim
        and not is_window
        and early.of.cuts == late.of.cuts
    )
