"""How far ahead a column reads, from which of its rows moved at which cutoffs."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from leaklint.figures import counted
from leaklint.runtime.probing.bench import Record


@dataclass(frozen=True)
class Reach:
    """`periods` is the furthest that was seen, and 0 for the period being decided.

    `warm_up_rows` is set if only that many rows, at the start of each entity, ever moved.
    """

    periods: int
    text: str
    is_whole_sample: bool = False
    warm_up_rows: int | None = None


def measure_reach(name: str, records: list[Record], best: Record) -> Reach:
    inputs, is_large = best.stage.inputs, best.moves[name].large > 0
    moved = [r for r in records if (move := r.moves.get(name)) and (move.large or not is_large)]
    moved = [record for record in moved if record.probe.kind != "hybrid"] or moved
    rows = inputs.period_of([record.moves[name].earliest for record in moved])
    cutoffs = inputs.period_of([record.probe.cutoff for record in moved])
    # A row that moves when all after the cutoff changes reads at least one period past it.
    ordinals = inputs.clock.ordinals
    distances = ordinals[cutoffs] - ordinals[rows] + (not inputs.decides_at_start)
    place = int(distances.argmax())
    furthest, periods = moved[place], int(distances[place])
    times = furthest.stage.reference.times
    first, last = inputs.period_of([times.min(), times.max()])
    lag = cutoffs[place] - rows[place]
    is_whole = bool(lag >= max(0.6 * (last - first), 3))
    if is_whole:
        text = "the whole sample"
    elif not periods:
        text = f"the {inputs.clock.unit} that is being decided"
    elif inputs.clock.frequency is None and inputs.clock.is_calendar:
        span = pd.Timedelta(furthest.probe.cutoff - furthest.moves[name].earliest).floor("s")
        text = f"more than {str(span).removesuffix(' 00:00:00')} ahead" if span else "later rows"
    else:
        text = f"{counted(periods, inputs.clock.unit)} ahead"
    return Reach(periods, text, is_whole, _warm_up_rows(name, moved))


def _warm_up_rows(name: str, moved: list[Record]) -> int | None:
    """Judged on all the data, since a window has a warm-up of its own."""
    whole = [
        record for record in moved if record.stage.is_whole and record.stage.caller.as_of is None
    ]
    if not whole:
        return None
    reference = whole[0].stage.reference
    rows = np.flatnonzero(
        np.unpackbits(np.bitwise_or.reduce([r.moves[name].packed_rows for r in whole]))
    )
    if len(rows) > len(reference) / 4:
        return None
    theirs = np.flatnonzero(np.isin(reference.entities, reference.entities[rows]))
    ages = (
        pd.Series(reference.times[theirs], theirs).groupby(reference.entities[theirs]).rank("dense")
    )
    oldest = int(ages[rows].max())
    is_dense = len(rows) >= 0.3 * (ages <= oldest).sum()
    return oldest if is_dense and oldest <= ages.max() / 4 else None
