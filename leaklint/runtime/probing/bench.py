"""Sends stages and probes to the pool, and keeps what came back."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from leaklint.panel.stamps import to_wall
from leaklint.runtime.inputs.futures import Probe
from leaklint.runtime.inputs.tables import Inputs
from leaklint.runtime.isolation import Failure, Pool
from leaklint.runtime.outputs.comparing import Move
from leaklint.runtime.outputs.identity import Order
from leaklint.runtime.probing.stage import (
    Baseline,
    Caller,
    Outcome,
    Stage,
    run_baseline,
    run_probe,
)
from leaklint.runtime.subject import Subject

Trial = tuple[Stage, Probe]

_BATCH = 32
# With less than this share of its rows, a function may rightly give up and return nothing.
_SHORT_HISTORY = 0.25


@dataclass(frozen=True, eq=False)
class Record:
    """A probe that ran. One that `shared` its process with others is a hint until repeated."""

    stage: Stage
    probe: Probe
    outcome: Outcome
    shared: bool = False

    @property
    def is_short(self) -> bool:
        few = self.outcome.difference.compared < _SHORT_HISTORY * len(self.stage.reference)
        return few and self.probe.kind != "replace"

    @cached_property
    def moves(self) -> dict[str, Move]:
        difference = self.outcome.difference
        excused = difference.emptied if self.is_short else frozenset()
        return {name: move for name, move in difference.moves.items() if name not in excused}

    @property
    def is_partial(self) -> bool:
        """Whether deleting the future also hid some of the past, which replacing it would not."""
        difference = self.outcome.difference
        gave_up = self.is_short and bool(difference.emptied or difference.absent)
        return gave_up or self.outcome.rows.at_all > 0


class Bench:
    def __init__(self, subject: Subject, pool: Pool, seed: int) -> None:
        self.subject, self.pool, self.seed = subject, pool, seed
        self.order: Order = ()

    @property
    def takes_as_of(self) -> bool:
        return self.subject.as_of_parameter is not None

    def caller(self, inputs: Inputs, cutoff: int) -> Caller:
        if self.subject.as_of_parameter is None:
            return Caller(self.subject.call, order=self.order)
        value = _as_of_value(inputs, cutoff, self.subject.as_of_example)
        if self.subject.as_of_example is not None and not inputs.decides_at_start:
            cutoff = inputs.clock.parse(value)
        return Caller(self.subject.call, cutoff, ((self.subject.as_of_parameter, value),))

    def baselines(self, calls: Sequence[tuple[Caller, Inputs]]) -> list[Baseline | Failure]:
        return self.pool.each([partial(run_baseline, caller, inputs) for caller, inputs in calls])

    def stages(
        self, calls: Sequence[tuple[Caller, Inputs]], *, is_whole: bool = False
    ) -> list[Stage | None]:
        """None where the function fails on that input, or its output cannot be dated."""
        return [
            None
            if isinstance(baseline, Failure) or baseline.output is None
            else Stage(caller, inputs, baseline.layout, baseline.output, is_whole)
            for (caller, inputs), baseline in zip(calls, self.baselines(calls), strict=True)
        ]

    def alone(self, trials: Sequence[Trial]) -> list[Record | Failure]:
        outcomes = self.pool.each([partial(run_probe, *trial) for trial in trials])
        return _records(trials, outcomes, shared=False)

    def together(self, trials: Sequence[Trial]) -> list[Record | Failure]:
        """Much quicker than `alone`, and as sound, since cutoffs only rise within a process.

        Whatever the function keeps from an earlier call holds nothing from after this cutoff. It
        can make a row move, which a repeat exposes, but cannot hide one that moves.
        """
        by_stage: dict[tuple[Stage, str], list[int]] = {}
        for place, (stage, probe) in enumerate(trials):
            by_stage.setdefault((stage, probe.kind), []).append(place)
        size = min(_BATCH, -(-len(trials) // self.pool.workers)) or 1
        batches = [
            sorted(places[start : start + size], key=lambda place: trials[place][1].cutoff)
            for places in by_stage.values()
            for start in range(0, len(places), size)
        ]
        results = self.pool.run([[partial(run_probe, *trials[n]) for n in b] for b in batches])
        outcomes = dict(zip(_joined(batches), _joined(results), strict=True))
        return _records(trials, [outcomes[place] for place in range(len(trials))], shared=True)


def _joined(lists: Iterable[list[Any]]) -> list[Any]:
    return [item for items in lists for item in items]


def _records(
    trials: Sequence[Trial], outcomes: Sequence[Outcome | Failure], *, shared: bool
) -> list[Record | Failure]:
    return [
        outcome if isinstance(outcome, Failure) else Record(stage, probe, outcome, shared)
        for (stage, probe), outcome in zip(trials, outcomes, strict=True)
    ]


def by_record(evidence: Mapping[str, Record]) -> dict[Record, list[str]]:
    """Columns that share a probe can share the calls that follow it up."""
    groups: dict[Record, list[str]] = {}
    for name, record in evidence.items():
        groups.setdefault(record, []).append(name)
    return groups


def moves_of(result: Record | Outcome | Failure) -> dict[str, Move]:
    """A crashed probe is not evidence."""
    if isinstance(result, Failure):
        return {}
    return result.moves if isinstance(result, Record) else result.difference.moves


def _as_of_value(inputs: Inputs, cutoff: int, example: Any) -> Any:
    clock, period = inputs.clock, int(inputs.period_of(cutoff))
    own = clock.labels[period : period + 1].tolist()[0]
    if example is None or not clock.is_calendar or type(example) is type(own):
        return own
    time = pd.Timestamp(to_wall(np.array([cutoff]), clock.zone)[0])
    time = time if clock.grain == "instant" else time.normalize()
    if isinstance(example, pd.Period):
        return time.to_period(example.freq)
    if isinstance(example, dt.datetime):
        return (
            time
            if example.tzinfo is None
            else pd.Timestamp(cutoff, tz="UTC").tz_convert(example.tzinfo)
        )
    if isinstance(example, dt.date):
        return time.date()
    return clock.show(cutoff) if isinstance(example, str) else own
