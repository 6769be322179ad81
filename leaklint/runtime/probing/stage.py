"""An input with the function's true output on it, against which changed inputs are compared.

The functions here call the user's code, so they run as jobs in a child process.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from leaklint.runtime.inputs.futures import Probe
from leaklint.runtime.inputs.tables import Inputs, Rows, has_default_index
from leaklint.runtime.outputs.choosing import choose_layout
from leaklint.runtime.outputs.comparing import Difference, compare, pair_rows
from leaklint.runtime.outputs.existence import RowChange, row_change
from leaklint.runtime.outputs.identity import Order
from leaklint.runtime.outputs.layout import Layout, Output, UndatedError
from leaklint.runtime.outputs.shapes import as_frame
from leaklint.runtime.probing.watching import files_opened, scramble_generators

ALL_TIME = np.iinfo(np.int64).max


@dataclass(frozen=True)
class Caller:
    """`as_of` is the instant that an as-of function builds for, and `arguments` tells it so.

    `order` is how the function was found to sort an output that has no keys.
    """

    call: Callable[[dict[str, Any]], Any]
    as_of: int | None = None
    arguments: tuple[tuple[str, Any], ...] = ()
    order: Order = ()

    def __call__(self, inputs: Inputs) -> pd.DataFrame:
        return as_frame(self.call({**inputs.for_call(), **dict(self.arguments)}))


@dataclass(frozen=True, eq=False)
class Baseline:
    """`output` is None if its rows cannot be dated."""

    layout: Layout
    output: Output | None
    files_read: frozenset[str]
    files_written: frozenset[str]


@dataclass(frozen=True, eq=False)
class Stage:
    caller: Caller
    inputs: Inputs
    layout: Layout
    reference: Output
    is_whole: bool

    def output_on(self, inputs: Inputs) -> Output:
        return self.layout.read(self.caller(inputs), inputs)


@dataclass(frozen=True, eq=False)
class Outcome:
    """`kept_future` means that rows whose input had been deleted still came out, unchanged.

    `unpaired`, if it was asked for, holds the past rows that could not be compared.
    """

    difference: Difference
    rows: RowChange
    kept_future: bool = False
    unpaired: Rows | None = None


def run_baseline(caller: Caller, inputs: Inputs) -> Baseline:
    with files_opened() as (read, written):
        frame = caller(inputs)
    layout = replace(choose_layout(frame, inputs, caller.as_of), order=caller.order)
    try:
        output: Output | None = layout.read(frame, inputs)
    except UndatedError:
        output = None
    is_ambiguous = (
        layout.goes_by_index and has_default_index(frame) and len(frame) != len(inputs.main)
    )
    if output is not None and is_ambiguous and not keeps_index(caller, inputs):
        output = None
    return Baseline(layout, output, frozenset(read), frozenset(written))


def keeps_index(caller: Caller, inputs: Inputs) -> bool:
    """Rows 0 to n may be the first rows of the input, or any rows with a fresh index."""
    rows = len(inputs.main)
    frame = inputs.main.frame.set_axis(pd.RangeIndex(rows, 2 * rows))
    try:
        return not has_default_index(caller(inputs.with_main(replace(inputs.main, frame=frame))))
    except Exception:
        return False


def run_probe(stage: Stage, probe: Probe, *, with_rows: bool = False) -> Outcome:
    changed = probe(stage.inputs)
    reference, output = stage.reference, stage.output_on(changed)
    pairing = pair_rows(reference, output, probe.cutoff)
    was_cut = len(changed.main) < len(stage.inputs.main) and stage.caller.as_of is None
    rows = row_change(reference, output, pairing, changed, probe.cutoff, was_cut=was_cut)
    if stage.layout.carried:  # rows also come and go as their values happen to repeat
        rows = RowChange(at_all=rows.at_all)
    difference = compare(reference, output, pairing)
    is_as_long = was_cut and len(output) == len(reference) > difference.compared
    kept_future = is_as_long and _is_unchanged(reference, output)
    return Outcome(difference, rows, kept_future, pairing.unpaired if with_rows else None)


def _is_unchanged(reference: Output, output: Output) -> bool:
    return np.array_equal(reference.times, output.times) and all(
        name in output.columns
        and np.array_equal(column.numbers, output.columns[name].numbers, equal_nan=True)
        for name, column in reference.columns.items()
    )


def run_again(stage: Stage, inputs: Inputs | None = None) -> Outcome:
    """Compare every row with the reference, by default on the very same input."""
    if inputs is None:
        scramble_generators()
    output = stage.output_on(stage.inputs if inputs is None else inputs)
    pairing = pair_rows(stage.reference, output, ALL_TIME)
    rows = RowChange(at_all=len(pairing.vanished) + len(pairing.appeared))
    return Outcome(compare(stage.reference, output, pairing), rows)
