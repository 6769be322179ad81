"""Audits shards of entities on a Dask cluster, each just as one machine would.

A shard is a valid input, so a leak that it shows is proof. But a feature that spans entities is
another feature on a shard, so only the columns that are shown to be entity-local can pass.
"""

import warnings
from collections.abc import Iterator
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
    entities = int(inputs.main.entities.max()) + 1
    if entities < 2 * _FEWEST_ENTITIES:
        raise InputError("`--scheduler` splits the data by entity, and there are too few of them.")
    with dask_client(str(options.scheduler)) as client:
        workers = len(client.nthreads())
        count = min(
            max(-(-len(inputs.main) // SHARD_ROWS), workers, 2), entities // _FEWEST_ENTITIES
        )
        shard_of = np.random.default_rng(options.seed).permutation(entities) % count
        # The workers get the shards, and so must not get the whole tables along with them.
        light = replace(subject, inputs={}), replace(options, data=None, tables={}, scheduler=None)
        jobs = (pack((*light, of_entities(inputs, shard_of == shard))) for shard in range(count))
        results = list(_on_cluster(client, jobs, ahead=2 * workers))
    return _merged(subject.name, results, len(inputs.main))


def _on_cluster(client: Any, jobs: Iterator[bytes], ahead: int) -> Iterator[_Result]:
    """Jobs travel inside their tasks, so the scheduler can repeat one whose worker dies."""

    def submit(job: bytes) -> Any:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            return client.submit(_audit_shard, job, pure=False)

    running = [submit(job) for job in islice(jobs, ahead)]
    while running:
        yield running.pop(0).result()
        running += map(submit, islice(jobs, 1))


def _audit_shard(job: bytes) -> _Result:
    subject, options, inputs = unpack(job)
    return _Result(audit_inputs(subject, inputs, options), _spanning(subject, inputs, options))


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
