"""Faults of row order: history that spills between entities, and rows out of time order."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from leaklint.panel.codes import Codes
from leaklint.panel.history import Histories
from leaklint.panel.keys import key_names, key_values
from leaklint.runtime.explaining.code import Site
from leaklint.runtime.explaining.steps import row_steps
from leaklint.runtime.explaining.tracing import trace
from leaklint.runtime.inputs import jitter
from leaklint.runtime.inputs.entities import row_of_each
from leaklint.runtime.inputs.tables import Inputs, Table
from leaklint.runtime.isolation import Failure
from leaklint.runtime.outputs.comparing import compare, pair_rows
from leaklint.runtime.probing.bench import Bench, Record, by_record, moves_of
from leaklint.runtime.probing.stage import ALL_TIME, Stage, run_again


def find_unsorted(bench: Bench, leaks: Mapping[str, Record]) -> set[str]:
    """The leaks that go away once the rows are in time order."""
    cured: set[str] = set()
    for record, names in by_record(leaks).items():
        inputs = record.stage.inputs
        main = inputs.main
        if not Histories.of(main.entities, inputs.periods).backward_steps:
            continue
        ordered = inputs.with_main(main.take(np.lexsort((main.known, main.entities))))
        for stage in filter(None, bench.stages([(record.stage.caller, ordered)])):
            (again,) = bench.alone([(stage, record.probe)])
            if isinstance(again, Record):
                cured |= set(names) - again.moves.keys()
    return cured


def find_spills(bench: Bench, stage: Stage) -> tuple[set[str], list[Site | None]]:
    """The columns that change when entities swap places, and the ungrouped steps that were run."""
    main = stage.inputs.main
    histories = Histories.of(main.entities, stage.inputs.periods)
    is_stacked = int(np.count_nonzero(np.diff(main.entities))) < histories.entities
    # In a log of events, the previous row of any account is a fair thing to use.
    is_panel = not histories.repeated_rows and histories.rows >= 1.5 * len(pd.unique(main.known))
    if histories.entities < 2 or histories.backward_steps or not (is_stacked or is_panel):
        return set(), []
    if not (sites := row_steps(bench, stage, across_entities=True)):
        return set(), []
    present = np.flatnonzero(np.bincount(main.entities))
    places = np.arange(present[-1] + 1)
    places[present] = _shuffled(present, bench.seed)
    moved = stage.inputs.with_main(_swapped(main, places, is_stacked=is_stacked))
    # A function that sorts by id undoes the move, unless the ids are swapped as well.
    swaps = moved, _renamed(moved, places)
    results = bench.pool.each([partial(_changes, stage, inputs) for inputs in swaps])
    by_place, by_id = (
        changes
        if not isinstance(changes, Failure)
        and changes
        and _a_step_moves(bench, stage, inputs, sites)
        else {}
        for changes, inputs in zip(results, swaps, strict=True)
    )
    if by_id.keys() - by_place.keys():
        tied_to_ids = _tied_to_ids(bench, stage, present)
        by_place = {n: rows for n, rows in by_id.items() if n not in tied_to_ids} | by_place
    if not by_place:
        return set(), []
    jittered = jitter.everywhere(stage.inputs)
    controls = bench.pool.each([partial(run_again, stage), partial(run_again, stage, jittered)])
    noise = [{name: move.large for name, move in moves_of(each).items()} for each in controls]
    spills = {n for n, rows in by_place.items() if all(rows > 5 * own.get(n, 0) for own in noise)}
    return spills, sites


def _a_step_moves(bench: Bench, stage: Stage, swapped: Inputs, sites: list[Site | None]) -> bool:
    """A seeded forest also depends on the order of rows, so the step itself must be seen to."""
    root = bench.subject.code_root
    true, changed = bench.pool.each(
        [
            partial(trace, replace(stage, inputs=inputs), None, ALL_TIME, root)
            for inputs in (stage.inputs, swapped)
        ]
    )
    if isinstance(true, Failure) or isinstance(changed, Failure):
        return True
    if not set(sites) <= {event.site for event in true}:
        return True  # a step whose result cannot be seen, such as a polars expression
    had_moved: set[str | None] = set(map(str, stage.inputs.keys.entity))
    for event, digest in true.items():
        if event in changed and digest.differs(changed[event], precision=1e-8):
            if event.site in sites and event.column not in had_moved:
                return True
            had_moved |= {event.column} - {None}
    return False


def _shuffled(entities: Codes, seed: int) -> Codes:
    """An order in which no entity keeps its predecessor, or nearly none."""
    return (
        entities[::-1] if len(entities) < 8 else np.random.default_rng(seed).permutation(entities)
    )


def _swapped(main: Table, places: Codes, *, is_stacked: bool) -> Table:
    if is_stacked:
        return main.take(np.argsort(places[main.entities], kind="stable"))
    rows = np.empty(len(main), np.intp)
    rows[np.argsort(main.known, kind="stable")] = np.lexsort((places[main.entities], main.known))
    return main.take(rows)


def _renamed(inputs: Inputs, namesakes: Codes, donor: Table | None = None) -> Inputs:
    """Give each entity the id of another, in every table."""
    donor = donor or inputs.main
    rows = row_of_each(donor.entities)
    tables = {}
    for name, table in inputs.tables.items():
        if set(inputs.keys.entity) <= set(key_names(table.frame)):
            table = table.keep(np.isin(table.entities, inputs.main.entities))
            for key in inputs.keys.entity:
                ids = key_values(donor.frame, key).array.take(rows[namesakes[table.entities]])
                table = table.with_key(key, ids)
            tables[name] = table
    return inputs.with_tables(tables)


def _tied_to_ids(bench: Bench, stage: Stage, present: Codes) -> set[str]:
    """The columns that change when ids do even though their order is kept, as with a lookup."""
    main = stage.inputs.main
    ids = pd.DataFrame(
        {
            n: key_values(main.frame, key).array.take(row_of_each(main.entities)[present])
            for n, key in enumerate(stage.inputs.keys.entity)
        }
    )
    ranked = present[ids.sort_values(list(ids.columns)).index]
    namesakes = np.arange(present[-1] + 1)
    namesakes[ranked[:-1]] = ranked[1:]
    fewer = stage.inputs.with_main(main.keep(main.entities != ranked[-1]))
    for own in filter(None, bench.stages([(stage.caller, fewer)])):
        (result,) = bench.pool.each([partial(run_again, own, _renamed(fewer, namesakes, main))])
        if not isinstance(result, Failure):
            return {name for name, move in moves_of(result).items() if move.large}
    return set(stage.reference.columns)


def _changes(stage: Stage, inputs: Inputs) -> dict[str, int]:
    """How many rows of each column change, leaving out what is only another way to break ties."""
    reference, output = stage.reference, stage.output_on(inputs)
    pairing = pair_rows(reference, output, ALL_TIME)
    times, changes = reference.times[pairing.ours], {}
    for name, move in compare(reference, output, pairing).moves.items():
        before = reference.columns[name].numbers[pairing.ours]
        after = output.columns[name].in_terms_of(reference.columns[name])[pairing.theirs]
        ours, theirs = (side[np.lexsort((side, times))] for side in (before, after))
        is_reshuffled = np.allclose(ours, theirs, equal_nan=True)
        pairs = pd.DataFrame({"before": before, "after": after}).drop_duplicates()
        is_recoded = (
            len(pairs) < len(before) / 2 and pairs["before"].is_unique and pairs["after"].is_unique
        )
        if move.large and not is_reshuffled and not is_recoded:
            changes[name] = move.large
    return changes
