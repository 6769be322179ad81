"""Which table a leak comes through, and how many rows joined data that was not yet available."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from leaklint.runtime.inputs.futures import Probe
from leaklint.runtime.probing.bench import Bench, Record, by_record, moves_of
from leaklint.runtime.probing.search import Search

_ROWS_FOR_COUNTING = 4_000_000


def find_sources(bench: Bench, leaks: Mapping[str, Record]) -> dict[str, Record]:
    """For each column, a probe that moves it by changing one table, and by values if it can."""
    sources: dict[str, Record] = {}
    for record, names in by_record(leaks).items():
        wanted = set(names)
        for probes in _narrower(record):
            for result in bench.alone([(record.stage, probe) for probe in probes]):
                for name, move in moves_of(result).items():
                    if (
                        name in wanted
                        and isinstance(result, Record)
                        and (move.large or not record.moves[name].large)
                    ):
                        sources[name] = result
                        wanted.remove(name)
            if not wanted:
                break
    return {name: sources[name] for name in leaks if name in sources}


def _narrower(record: Record) -> list[list[Probe]]:
    inputs, probe = record.stage.inputs, record.probe
    dated = [name for name, table in inputs.tables.items() if table.last_known > probe.cutoff]
    dated.sort(key=lambda name: name == inputs.main_name)
    replaced = [replace(probe, kind="replace", only=name) for name in dated]
    labels = tuple(n for n, name in enumerate(inputs.main.frame.columns) if name in inputs.labels)
    of_labels = [replace(probe, kind="replace", only=inputs.main_name, columns=labels)]
    return [
        [*of_labels[: len(labels)], *replaced],
        [
            *(replace(own, seed=own.seed + 1) for own in replaced),
            *(replace(own, kind="cut") for own in replaced),
        ],
    ]


def count_late_joins(
    bench: Bench, search: Search, table: str, names: list[str]
) -> tuple[dict[str, int], bool]:
    """Per column, the rows that read a later row of the table; and whether that is all of them.

    Such a row moves at the last cutoff before the date that it read, so those cutoffs suffice.
    """
    whole, cutoffs = search.whole, search.schedule.cutoffs
    places = np.searchsorted(cutoffs, whole.inputs.tables[table].known) - 1
    places, rows = np.unique(places[places >= 0], return_counts=True)
    records = [record for record in search.records if record.stage is whole]
    done = {
        record.probe.cutoff
        for record in records
        if not record.is_partial and record.probe.kind == "cut"
    }
    needed = [int(c) for c in cutoffs[places[np.lexsort((-places, -rows))]] if c not in done]
    affordable = needed[: max(_ROWS_FOR_COUNTING // whole.inputs.size, 2)][:256]
    results = bench.together([(whole, Probe("cut", c, bench.seed, table)) for c in affordable])
    failed = [
        c
        for c, r in zip(affordable, results, strict=True)
        if not isinstance(r, Record) or r.is_partial
    ]
    results += bench.together([(whole, Probe("replace", c, bench.seed, table)) for c in failed])
    records += [result for result in results if isinstance(result, Record)]
    counts = {}
    for name in names:
        # With no rows to join, a column is rightly empty: here that counts as moved.
        masks = [m.packed_rows for r in records if (m := r.outcome.difference.moves.get(name))]
        counts[name] = int(np.unpackbits(np.bitwise_or.reduce(masks)).sum()) if masks else 0
    return counts, len(affordable) == len(needed)
