"""Smaller inputs for the sweep: windows of a long history, and samples of many entities.

Each is a valid input in its own right, with its own baseline, so what it shows is proof.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from leaklint.panel.clock import MISSING
from leaklint.panel.codes import Flags
from leaklint.runtime.inputs.entities import row_of_each
from leaklint.runtime.inputs.tables import Inputs, Table
from leaklint.runtime.probing.schedule import Plan

LARGEST_WHOLE = 60_000
SAMPLE_ROWS = 16_000
_SHORTEST_WINDOW = 1200
_FEWEST_ENTITIES = 12
_CUTOFFS_PER_SAMPLE = 32


def is_large(inputs: Inputs) -> bool:
    return inputs.size > LARGEST_WHOLE


def reduced(inputs: Inputs, plan: Plan, seed: int) -> Iterator[tuple[Inputs, list[int]]]:
    """Inputs of about SAMPLE_ROWS rows, each with the cutoffs to probe on it."""
    random = np.random.default_rng(seed)
    periods = len(inputs.decisions)
    length = max(SAMPLE_ROWS * periods // len(inputs.main), _SHORTEST_WINDOW)
    # A window keeps 30% of its length before its first cutoff, and 10% after its last.
    core = int(0.6 * length) if 1.5 * length < periods else periods
    windows: dict[int, list[int]] = {}
    for cutoff in plan:
        windows.setdefault(int(inputs.period_of(cutoff)) // core, []).append(cutoff)
    for window, cutoffs in windows.items():
        first, last = window * core - core // 2, (window + 1) * core + core // 6
        part = inputs if core == periods else _between(inputs, first, last)
        if len(part.main) <= 1.5 * SAMPLE_ROWS and part.size <= LARGEST_WHOLE:
            yield part, cutoffs
            continue
        sizes, present = np.bincount(part.main.entities), row_of_each(part.periods.clip(0))
        for start in range(0, len(cutoffs), _CUTOFFS_PER_SAMPLE):
            some = cutoffs[start : start + _CUTOFFS_PER_SAMPLE]
            rows = present[inputs.period_of(some).clip(max=len(present) - 1)]
            hinted = [entity for cutoff in some for entity in sorted(plan[cutoff])]
            wanted = [*hinted, *part.main.entities[rows[rows >= 0]]]
            yield of_entities(part, _sample(sizes, wanted, part.size, random)), some


def _between(inputs: Inputs, first: int, last: int) -> Inputs:
    """Small side tables stay whole, since a row may join something much older."""
    low = inputs.decisions[first] if first > 0 else MISSING
    high = inputs.decisions[last] if last < len(inputs.decisions) else inputs.last_known
    return inputs.with_tables(
        {
            name: table.keep((table.known >= low) & (table.known <= high))
            for name, table in inputs.tables.items()
            if table is inputs.main or (table.dated_by and len(table) > SAMPLE_ROWS)
        }
    )


def _sample(sizes: np.ndarray, wanted: list[int], total: int, random: np.random.Generator) -> Flags:
    """The wanted entities first, and then others at random, until there are enough rows."""
    priority = random.random(len(sizes)) + (sizes == 0)
    first = np.array([entity for entity in wanted if entity < len(sizes)], np.intp)
    priority[first[::-1]] = np.arange(-len(first), 0)[::-1]
    order = np.argsort(priority, kind="stable")
    # Side tables shrink with the sample, and may be far larger than the main table.
    budget = min(SAMPLE_ROWS, LARGEST_WHOLE * sizes.sum() // total)
    count = max(int(np.searchsorted(sizes[order].cumsum(), budget)) + 1, _FEWEST_ENTITIES)
    chosen = np.zeros(len(sizes), bool)
    chosen[order[:count]] = True
    return chosen


def of_entities(inputs: Inputs, chosen: Flags) -> Inputs:
    """The rows of some entities, in each table that has them. Small side tables stay whole."""

    def sampled(table: Table) -> Table:
        is_small = table is not inputs.main and len(table) <= SAMPLE_ROWS // 4
        if is_small or table.entities.max(initial=-1) < 0:
            return table
        return table.keep(np.append(chosen, False)[np.minimum(table.entities, len(chosen))])

    return replace(inputs, tables={name: sampled(table) for name, table in inputs.tables.items()})
