"""The stages of an audit on one machine: baseline, search, controls and verdict."""

import time

from leaklint.findings import Report
from leaklint.options.audit import ProbeOptions
from leaklint.runtime.explaining.code import forget_sources
from leaklint.runtime.inputs.tables import Inputs
from leaklint.runtime.isolation import Failure, Pool
from leaklint.runtime.probing.alignment import better_order
from leaklint.runtime.probing.bench import Bench
from leaklint.runtime.probing.controls import Controls
from leaklint.runtime.probing.schedule import chosen_cutoffs
from leaklint.runtime.probing.search import Search
from leaklint.runtime.probing.stage import Caller, Stage
from leaklint.runtime.progress import Progress
from leaklint.runtime.subject import Subject
from leaklint.runtime.verdict.coverage import describe_cache, describe_files, describe_search
from leaklint.runtime.verdict.judge import Judge

# Once a call is known to be quick, a probe that takes this much longer has hung.
_PATIENCE = 100
_LEAST_PATIENCE_SECONDS = 60


def audit_inputs(subject: Subject, inputs: Inputs, options: ProbeOptions) -> Report:
    report = Report()
    forget_sources()
    with Progress(subject.name) as progress, Pool(options.timeout, progress.count_call) as pool:
        bench = Bench(subject, pool, options.seed)
        started = time.monotonic()
        whole = _baseline(bench, inputs, options, report)
        if whole is None:
            return report
        seconds = time.monotonic() - started
        pool.timeout = min(options.timeout, max(_PATIENCE * seconds, _LEAST_PATIENCE_SECONDS))
        progress.doing = "probing"
        search = _search(bench, whole, options, seconds)
        progress.doing = "explaining"
        proof = Controls(bench, search).proof()
        describe_search(subject.name, search, proof, options, report)
        Judge(bench, search, proof, options, report).run()
        report.metrics[subject.name]["calls"] = pool.calls
    return report


def first_caller(bench: Bench, inputs: Inputs, options: ProbeOptions) -> Caller:
    """An as-of function is first asked about the user's cutoff, or else a late period."""
    chosen = chosen_cutoffs(inputs, options)
    period = inputs.period_of(chosen[0]) if chosen else len(inputs.decisions) * 7 // 10
    return bench.caller(inputs, int(inputs.decisions[period]))


def _search(bench: Bench, whole: Stage, options: ProbeOptions, seconds: float) -> Search:
    """Starts again if what moved shows that the function sorts its rows."""
    search = Search(bench, whole, options)
    search.run(seconds)
    bench.order = better_order(bench, search.records)
    if bench.order:
        calls = [(first_caller(bench, whole.inputs, options), whole.inputs)]
        for stage in filter(None, bench.stages(calls, is_whole=True)):
            search = Search(bench, stage, options)
            search.run(seconds)
    return search


def _baseline(bench: Bench, inputs: Inputs, options: ProbeOptions, report: Report) -> Stage | None:
    """The function on the data as it is. If it fails there, the input is bad."""
    name = bench.subject.name
    caller = first_caller(bench, inputs, options)
    (baseline,) = bench.baselines([(caller, inputs)])
    if isinstance(baseline, Failure):
        raise baseline.as_error(name)
    describe_files(name, baseline, report)
    if baseline.files_written:
        (second,) = bench.baselines([(caller, inputs)])
        if not isinstance(second, Failure):
            describe_cache(name, baseline, second, report)
    if baseline.output is None:
        report.doubts.append(
            f"The rows that {name} returns cannot be dated. "
            f"Keep the input's index, or return '{inputs.keys.time}' and the entity with them."
        )
        return None
    return Stage(caller, inputs, baseline.layout, baseline.output, is_whole=True)
