"""The search for movement: a few deep probes on all the data, then a wide and cheap sweep."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from leaklint.options.audit import ProbeOptions
from leaklint.runtime.inputs.futures import Probe
from leaklint.runtime.isolation import Failure
from leaklint.runtime.probing.bench import Bench, Record, Trial
from leaklint.runtime.probing.sampling import is_large, reduced
from leaklint.runtime.probing.schedule import Plan, Schedule
from leaklint.runtime.probing.stage import Stage

_MOST_HANGS = 2
_MOST_FALLBACKS = 24


class Search:
    """Afterwards, `records` holds the probes that ran and `failures` those that did not."""

    def __init__(self, bench: Bench, whole: Stage, options: ProbeOptions) -> None:
        self._bench, self._options, self.whole = bench, options, whole
        self.schedule = Schedule(
            whole.inputs, None if bench.takes_as_of else whole.reference, options
        )
        self.records: list[Record] = []
        self.failures: list[tuple[Trial, Failure]] = []
        self.ran_out_of_time = False
        self._is_stateful = False
        self._swept: list[Trial] = []

    @property
    def hangs(self) -> int:
        return sum(failure.kind == "hung" for _, failure in self.failures)

    @property
    def smallest_stage(self) -> Stage:
        stages = (record.stage for record in self.records if not record.stage.is_whole)
        return next(stages, self.whole)

    def run(self, seconds_per_call: float) -> None:
        if not len(self.schedule.cutoffs):
            return
        fixed, guided = self.schedule.fixed(), self.schedule.guided()
        deep = [cutoff for cutoff in guided if self._cut(cutoff) not in fixed]
        deep = deep[: self.schedule.guided_on_all_data]
        self._try(self._on_whole([*fixed, *map(self._cut, deep)]), alone=True)
        if not any(record.probe.kind == "cut" for record in self.records) and not self.hangs:
            self._try(self._on_whole([self.schedule.late_cut()]), alone=True)
        done = {record.probe.cutoff for record in self.records if record.probe.kind != "hybrid"}
        plan = {cutoff: entities for cutoff, entities in guided.items() if cutoff not in deep}
        if not self._options.quick:
            plan |= self.schedule.sweep(done | set(plan))
        if is_large(self.whole.inputs):  # a leak is far cheaper to explain on a sample
            plan = self._where_it_moved() | plan
        self._sweep(plan, seconds_per_call)

    def repeat_sweep_alone(self) -> None:
        """For a function that turns out to remember its earlier calls."""
        self._is_stateful = True
        self.records = [record for record in self.records if not record.shared]
        self.failures = [failed for failed in self.failures if failed[0] not in self._swept]
        self._try(self._swept, alone=True)

    def _where_it_moved(self) -> Plan:
        plan: Plan = {}
        for record in self.records:
            for move in record.moves.values():
                entity = int(record.stage.reference.entities[move.strongest_row])
                plan.setdefault(record.probe.cutoff, set()).update({entity} - {-1})
        return plan

    def _sweep(self, plan: Plan, seconds_per_call: float) -> None:
        limit = self._options.timeout or float("inf")
        deadline = time.monotonic() + limit
        is_slow = seconds_per_call * len(plan) > limit / 2
        for trials in self._rounds(plan, 4 * self._bench.pool.workers if is_slow else len(plan)):
            if self.hangs >= _MOST_HANGS or time.monotonic() > deadline:
                self.ran_out_of_time = True
                return
            self._swept += trials
            self._try(trials, alone=self._is_stateful)

    def _rounds(self, plan: Plan, size: int) -> Iterator[list[Trial]]:
        """The likeliest cutoffs first, so that a slow function can be cut short.

        The trials are the same whatever the size of a round.
        """
        cutoffs = list(plan)
        if not is_large(self.whole.inputs):
            for start in range(0, len(cutoffs), size or 1):
                yield self._on_whole([self._cut(c) for c in cutoffs[start : start + size]])
            return
        rank = {cutoff: place for place, cutoff in enumerate(cutoffs)}
        trials = sorted(self._on_samples(plan), key=lambda trial: rank.get(trial[1].cutoff, 0))
        for start in range(0, len(trials), size or 1):
            yield trials[start : start + size]

    def _cut(self, cutoff: int) -> Probe:
        return Probe("cut", cutoff, self._options.seed)

    def _on_whole(self, probes: Sequence[Probe]) -> list[Trial]:
        if not self._bench.takes_as_of:
            return [(self.whole, probe) for probe in probes]
        inputs = self.whole.inputs
        calls = [(self._bench.caller(inputs, probe.cutoff), inputs) for probe in probes]
        stages = self._bench.stages(calls, is_whole=True)
        return [_trial(stage, probe) for stage, probe in zip(stages, probes, strict=True) if stage]

    def _on_samples(self, plan: Plan) -> list[Trial]:
        parts = list(reduced(self.whole.inputs, plan, self._options.seed))
        if self._bench.takes_as_of:
            parts = [(inputs, [cutoff]) for inputs, cutoffs in parts for cutoff in cutoffs]
        calls = [(self._bench.caller(inputs, cutoffs[0]), inputs) for inputs, cutoffs in parts]
        trials, refused = [], set()
        for stage, (_, cutoffs) in zip(self._bench.stages(calls), parts, strict=True):
            if stage and len(stage.reference):
                trials += [_trial(stage, self._cut(cutoff)) for cutoff in cutoffs]
            else:
                refused.update(cutoffs)
        # Some functions need all their entities or all their history.
        fallbacks = [cutoff for cutoff in plan if cutoff in refused][:_MOST_FALLBACKS]
        return trials + self._on_whole([self._cut(cutoff) for cutoff in fallbacks])

    def _try(self, trials: Sequence[Trial], *, alone: bool) -> None:
        """Where deleting the future crashes the function or hides past rows, replace it instead."""
        run = self._bench.alone if alone else self._bench.together
        results = run(trials)
        if not alone and self._failed_from_state(trials, results):
            self._is_stateful, run = True, self._bench.alone
            results = run(trials)
        self._keep(trials, results)
        second = [
            (stage, replace(probe, kind="replace"))
            for (stage, probe), result in zip(trials, results, strict=True)
            if (result.kind != "hung" if isinstance(result, Failure) else result.is_partial)
            and any(table.free for table in stage.inputs.tables.values())
        ]
        self._keep(second, run(second))

    def _failed_from_state(
        self, trials: Sequence[Trial], results: Sequence[Record | Failure]
    ) -> bool:
        failed = [
            trial
            for trial, result in zip(trials, results, strict=True)
            if isinstance(result, Failure) and result.kind != "hung"
        ]
        latest = sorted(failed, key=lambda trial: trial[1].cutoff)[-1:]
        return any(isinstance(result, Record) for result in self._bench.alone(latest))

    def _keep(self, trials: Sequence[Trial], results: Sequence[Record | Failure]) -> None:
        for trial, result in zip(trials, results, strict=True):
            if isinstance(result, Failure):
                self.failures.append((trial, result))
            else:
                self.records.append(result)


def _trial(stage: Stage, probe: Probe) -> Trial:
    """An as-of date may name a longer period than the cutoff that it was made from."""
    as_of = stage.caller.as_of
    return stage, probe if as_of is None else replace(probe, cutoff=as_of)
