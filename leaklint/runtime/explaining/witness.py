"""Shrinks a leak to its smallest case: change this future cell, and that past cell moves."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from leaklint.runtime.inputs.futures import Probe, unknown_cells, with_cells
from leaklint.runtime.inputs.structure import measures
from leaklint.runtime.inputs.tables import Inputs, Rows
from leaklint.runtime.isolation import Failure
from leaklint.runtime.outputs.columns import read_column
from leaklint.runtime.outputs.comparing import compare, pair_rows
from leaklint.runtime.probing.bench import Bench, Record
from leaklint.runtime.probing.sampling import is_large
from leaklint.runtime.probing.stage import Stage

_MOST_CALLS = 24
_MOST_CALLS_ON_LARGE = 5


@dataclass(frozen=True, eq=False)
class Change:
    """Some of what `probe` does to its one table: these cells, or with no columns, these rows."""

    probe: Probe
    rows: Rows
    columns: tuple[int, ...]

    def __call__(self, inputs: Inputs) -> Inputs:
        assert self.probe.only is not None
        table = inputs.tables[self.probe.only]
        if self.columns:
            redrawn = replace(self.probe, columns=self.columns)(inputs).tables[self.probe.only]
            table = with_cells(table, self.columns, self.rows, redrawn, self.rows)
        else:
            table = table.take(np.setdiff1d(np.arange(len(table)), self.rows))
        return inputs.with_tables({self.probe.only: table})


@dataclass(frozen=True, eq=False)
class Witness:
    """`row` is the output row that moves. The values are set once one change has been replayed."""

    stage: Stage
    row: int
    change: Change
    output_after: Any = None
    input_after: Any = None


_Shrinking = Generator[Witness, Witness | None, Witness | None]


def find_witnesses(bench: Bench, sources: Mapping[str, Record]) -> dict[str, Witness]:
    """`sources` has, for each column, a probe that moved it by changing only one table."""
    searches = {name: _shrink(record, name) for name, record in sources.items()}
    attempts = {name: next(search) for name, search in searches.items()}
    smallest: dict[str, Witness] = {}
    for call in range(_MOST_CALLS):
        if call >= _MOST_CALLS_ON_LARGE:
            attempts = {n: w for n, w in attempts.items() if not is_large(w.stage.inputs)}
        results = bench.pool.each([partial(_replay, *attempt) for attempt in attempts.items()])
        for name, result in zip(list(attempts), results, strict=True):
            held = None if isinstance(result, Failure) else result
            if held is not None:
                smallest[name] = replace(attempts[name], output_after=held[0], input_after=held[1])
            try:
                attempts[name] = searches[name].send(held and smallest[name])
            except StopIteration:
                del attempts[name]
    return smallest


def _replay(name: str, witness: Witness) -> tuple[Any, Any] | None:
    """If the row moves, its new value and that of the first changed cell."""
    stage, change = witness.stage, witness.change
    changed = change(stage.inputs)
    output = stage.output_on(changed)
    pairing = pair_rows(stage.reference, output, change.probe.cutoff)
    reference = replace(stage.reference, columns={name: stage.reference.columns[name]})
    move = compare(reference, output, pairing).moves.get(name)
    if move is None or witness.row not in move.rows:
        return None
    after = output.columns[name].cell(int(pairing.theirs[pairing.ours == witness.row][0]))
    if not change.columns or change.probe.only is None:
        return after, None
    return after, cell_of(changed, change)


def cell_of(inputs: Inputs, change: Change) -> Any:
    frame = inputs.tables[str(change.probe.only)].frame
    return read_column(frame.iloc[change.rows[:1], change.columns[0]]).cell(0)


def _shrink(record: Record, name: str) -> _Shrinking:
    """Yields the witnesses to try, and is told of each whether it held."""
    stage, probe, row = record.stage, record.probe, record.moves[name].strongest_row
    table = stage.inputs.tables[str(probe.only)]
    columns: tuple[int, ...] = ()
    unknown = table.known > probe.cutoff
    nearness = -table.known
    if probe.kind == "replace":
        groups = unknown_cells(table, probe.cutoff)
        changed = {column for group, _ in groups for column in group}
        plainest = set(measures(table))
        columns = probe.columns or tuple(sorted(changed, key=lambda n: (n not in plainest, n)))
        unknown = np.logical_or.reduce([rows for _, rows in groups])
        nearness = np.abs(table.known - stage.reference.times[row])
    rows = np.flatnonzero(unknown)
    rows = rows[np.lexsort((nearness[rows], table.entities[rows] != stage.reference.entities[row]))]

    def attempt(rows: Rows, columns: tuple[int, ...]) -> Witness:
        return Witness(stage, row, Change(probe, rows, columns))

    if not columns:
        own = rows[table.entities[rows] == table.entities[rows[0]]]
        if (yield attempt(own[-1:], columns)):  # the next row, before those at the far end
            return None
    namesake = tuple(n for n in columns if str(table.frame.columns[n]) in name)[-1:]
    if len(columns) > 1 and namesake and (yield attempt(rows[:1], namesake)):
        return None
    fails, holds = 0, 1
    while not (yield attempt(rows[:holds], columns)):
        if holds >= len(rows):
            return None
        fails, holds = holds, min(holds * 8, len(rows))
    while holds - fails > 1:
        middle = (fails + holds) // 2
        fails, holds = (
            (fails, middle) if (yield attempt(rows[:middle], columns)) else (middle, holds)
        )
    rows = rows[:holds]
    if holds > 1 and (yield attempt(rows[-1:], columns)):
        rows = rows[-1:]
    while len(columns) > 1:
        halves = columns[: len(columns) // 2], columns[len(columns) // 2 :]
        if (yield attempt(rows, halves[0])):
            columns = halves[0]
        elif (yield attempt(rows, halves[1])):
            columns = halves[1]
        else:
            break
    return None
