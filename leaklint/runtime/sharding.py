"""Audits shards of entities on a Dask cluster, each just as one machine would.

A shard is a valid input, so a leak that it shows is proof. But a feature that spans entities is
another feature on a shard, so only the columns that are shown to be entity-local can pass.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

from leaklint.errors import InputError
from leaklint.figures import MovedRows
from leaklint.findings import Finding, Report
from leaklint.options.audit import ProbeOptions
from leaklint.panel.cluster import dask_client
from leaklint.panel.executor import Executor
from leaklint.panel.keys import resolve_keys
from leaklint.runtime.inputs.dating import date_inputs
from leaklint.runtime.inputs.stored import Piece, StoredTable, assembled
from leaklint.runtime.inputs.tables import Inputs
from leaklint.runtime.isolation import Failure, Pool
from leaklint.runtime.isolation.shipping import pack, unpack
from leaklint.runtime.probing.bench import Bench
from leaklint.runtime.probing.sampling import of_entities
from leaklint.runtime.probing.stage import run_again
from leaklint.runtime.session import audit_inputs, first_caller
from leaklint.runtime.subject import Subject
from leaklint.runtime.verdict.coverage import listed

SHARD_ROWS = 500_000
_FEWEST_ENTITIES = 2  # with fewer, a shard could not show that a column spans entities


@dataclass(frozen=True)
class _Result:
    """`spanning` is None where it could not be worked out."""

    report: Report
    spanning: set[str] | None


def audit_shards(subject: Subject, inputs: Inputs, options: ProbeOptions) -> Report:
    """The client has the table, and sends out the shards."""
    entities = int(inputs.main.entities.max()) + 1
    _require_enough(entities)
    with _cluster(options) as client:
        count = _shard_count(len(inputs.main), entities, client)
        shard_of = np.random.default_rng(options.seed).permutation(entities) % count
        light = replace(subject, inputs={}), _without_tables(options)
        jobs = (pack((*light, of_entities(inputs, shard_of == shard))) for shard in range(count))
        # Jobs travel inside their tasks, so the scheduler can repeat one whose worker dies.
        tasks = (client.submit(_audit_sent, job, pure=False) for job in jobs)
        results = list(_results(tasks, ahead=2 * len(client.nthreads())))
    return _merged(subject.name, results, len(inputs.main))


def audit_stored_shards(subject: Subject, stored: StoredTable, options: ProbeOptions) -> Report:
    """The workers read the table, and deal its rows among themselves."""
    head = subject.inputs[subject.data_name]
    keys = resolve_keys(head, options.time, options.entity, exclude=options.label)
    if not keys.entity:
        _require_enough(1)
    light = replace(subject, inputs={**subject.inputs, subject.data_name: head[:0]}, stored=None)
    keyed: dict[str, Any] = {"time": keys.time, "entity": keys.entity}
    with _cluster(options) as client:
        executor = Executor(client)
        census = stored.census(keys, head, executor)
        _require_enough(entities := len(census.entities))
        count = _shard_count(stored.rows, entities, client)
        starts = census.entities[np.arange(count) * entities // count]
        job = executor.share(
            pack((light, replace(_without_tables(options), **keyed), census.times))
        )
        shards = stored.shards(keys, head, starts, executor)
        results = client.gather([client.submit(_audit_dealt, job, s, pure=False) for s in shards])
    return Report.joined(
        [Report(checked=[keys.sentence]), _merged(subject.name, results, stored.rows)]
    )


@contextmanager
def _cluster(options: ProbeOptions) -> Iterator[Any]:
    with dask_client(str(options.scheduler)) as client, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        yield client


def _require_enough(entities: int) -> None:
    if entities < 2 * _FEWEST_ENTITIES:
        raise InputError("`--scheduler` splits the data by entity, and there are too few of them.")


def _shard_count(rows: int, entities: int, client: Any) -> int:
    wanted = max(-(-rows // SHARD_ROWS), len(client.nthreads()), 2)
    return min(wanted, entities // _FEWEST_ENTITIES)


def _without_tables(options: ProbeOptions) -> ProbeOptions:
    """The workers get the shards, and so must not get the whole tables along with them."""
    return replace(options, data=None, tables={}, scheduler=None)


def _results(tasks: Iterator[Any], ahead: int) -> Iterator[_Result]:
    running = list(islice(tasks, ahead))
    while running:
        yield running.pop(0).result()
        running += islice(tasks, 1)


def _audit_sent(job: bytes) -> _Result:
    subject, options, inputs = unpack(job)
    return _Result(audit_inputs(subject, inputs, options), _spanning(subject, inputs, options))


def _audit_dealt(job: bytes, pieces: list[Piece]) -> _Result:
    subject, options, all_times = unpack(job)
    frame, origins = assembled(pieces, like=subject.inputs[subject.data_name])
    assumptions = Report()
    shard = replace(subject, inputs={**subject.inputs, subject.data_name: frame})
    inputs = date_inputs(shard, options, assumptions, all_times)
    del assumptions.checked[0]  # the client names the keys, since it knows which it inferred
    inputs = inputs.with_main(replace(inputs.main, origins=origins))
    inputs = of_entities(inputs, np.ones(inputs.main.entities.max() + 1, bool))
    subject = replace(subject, inputs={})
    report = Report.joined([assumptions, audit_inputs(subject, inputs, options)])
    return _Result(report, _spanning(subject, inputs, options))


def _spanning(subject: Subject, inputs: Inputs, options: ProbeOptions) -> set[str] | None:
    """The columns that change for one half of the entities when the other half is taken away."""
    present = np.flatnonzero(np.bincount(inputs.main.entities))
    numbers = np.arange(present[-1] + 1)
    halves = [of_entities(inputs, np.isin(numbers, present[side::2])) for side in (0, 1)]
    with Pool(options.timeout) as pool:
        bench = Bench(subject, pool, options.seed)
        (stage,) = bench.stages([(first_caller(bench, inputs, options), inputs)])
        if stage is None:
            return None
        outcomes = pool.each([partial(run_again, stage, half) for half in halves])
    spanning: set[str] = set()
    for outcome in outcomes:
        if isinstance(outcome, Failure) or not outcome.difference.compared:
            return None
        spanning |= {name for name, move in outcome.difference.moves.items() if move.large}
    return spanning


def _merged(name: str, results: list[_Result], rows: int) -> Report:
    every = Report.joined(result.report for result in results)
    findings: dict[tuple[str, str | None], Finding] = {}
    for finding in sorted(every.findings, key=lambda finding: not finding.fails):
        message = f"{finding.message} The counts are those of one shard."
        findings.setdefault((finding.rule, finding.feature), replace(finding, message=message))
    figures = {f.feature: f for f in reversed(every.figures) if isinstance(f, MovedRows)}
    report = Report(
        findings=list(findings.values()),
        checked=[
            f"{name}: {rows:,} rows in {len(results)} shards. In the first:",
            *results[0].report.checked,
        ],
        unchecked=list(dict.fromkeys(every.unchecked)),
        doubts=list(dict.fromkeys(every.doubts)),
        metrics={name: {"shards": len(results)}},
        figures=list(reversed(figures.values())),
    )
    advice = "Audit without `--scheduler`, on a span of time if need be."
    if any(result.spanning is None for result in results):
        report.doubts.append(f"No column of {name} could be shown to be entity-local. {advice}")
    elif spanning := set().union(*(r.spanning or () for r in results)) - report.leaky_columns:
        report.doubts.append(
            f"Shards cannot clear {listed(spanning)}, which span entities. {advice}"
        )
    return report
