"""What the probes covered, what they could not see, and when that is too much for a pass."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from leaklint.figures import counted
from leaklint.files import shown_path
from leaklint.findings import Report
from leaklint.options.audit import ProbeOptions
from leaklint.runtime.probing.controls import Proof
from leaklint.runtime.probing.search import Search
from leaklint.runtime.probing.stage import Baseline
from leaklint.runtime.probing.watching import TABLE_SUFFIXES


def listed(names: Iterable[str]) -> str:
    names = sorted(names)
    more = f" and {len(names) - 8} more" if len(names) > 8 else ""
    return ", ".join(f"'{name}'" for name in names[:8]) + more


def describe_files(name: str, baseline: Baseline, report: Report) -> None:
    read = baseline.files_read - baseline.files_written
    tables = {file for file in read if TABLE_SUFFIXES.intersection(Path(file.lower()).suffixes)}
    if tables:
        report.doubts.append(
            f"{name} reads {listed(map(shown_path, tables))} by itself, so the future in there "
            "could not be changed. Pass it in as an argument."
        )
    if others := read - tables:
        files = listed(map(shown_path, others))
        report.unchecked.append(f"{name} reads {files}, which may hold the future.")


def describe_cache(name: str, first: Baseline, second: Baseline, report: Report) -> None:
    if cached := first.files_written & second.files_read - second.files_written:
        report.doubts.append(
            f"{name} keeps results in {listed(map(shown_path, cached))} between calls, "
            "which can hide a leak. Turn that cache off for the audit."
        )


def describe_search(
    name: str, search: Search, proof: Proof, options: ProbeOptions, report: Report
) -> None:
    useful = [record for record in search.records if record.outcome.difference.compared]
    useful = [record for record in useful if record.probe.kind != "hybrid"] or useful
    probed = {record.probe.cutoff for record in useful}
    on_whole = {record.probe.cutoff for record in useful if record.stage.is_whole}
    whole, total = search.whole, max(len(search.schedule.cutoffs), len(probed))
    sampled = f" ({len(on_whole)} on all rows, the rest on samples)" if on_whole != probed else ""
    columns, rows = len(whole.reference.columns), len(whole.inputs.main)
    report.checked.append(
        f"{name}: {counted(columns, 'column')} on {counted(rows, 'row')}, "
        f"at {len(probed):,} of {total:,} cutoffs{sampled}."
    )
    report.metrics[name] = {"cutoffs": total, "cutoffs_probed": len(probed)}
    if options.fit_end is not None:
        report.unchecked.append(f"Rows up to {options.fit_end} may read each other (`--fit-end`).")
    if len(probed) < total:
        how = "Leave out `--quick`" if options.quick else "Raise `--probes`"
        advice = f" {how} to try more." if options.quick or len(probed) >= options.probes else ""
        report.unchecked.append(f"A leak that shows only at the other cutoffs.{advice}")
    if sampled and probed:
        report.unchecked.append(
            "At the sampled cutoffs, a leak that needs rows outside the sample."
        )
    if carried := listed(map(str, whole.layout.carried)):
        report.unchecked.append(f"{carried} served to tell which row is which, so could not move.")
    if order := " and ".join(whole.layout.order):
        report.checked.append(f"The rows that {name} returns are sorted by {order} (inferred).")
    if empty := _empty_columns(search) - proof.leaks.keys():
        report.unchecked.append(f"{listed(empty)} had no value in any row, so could not move.")
    if proof.rounded:
        report.checked.append(f"{listed(proof.rounded)} moved no more than rounding explains.")
    _describe_failures(name, search, report)
    report.doubts += _doubts(name, search, proof, has_compared=bool(useful))


def _empty_columns(search: Search) -> set[str]:
    columns = search.whole.reference.columns
    return {name for name, column in columns.items() if np.isnan(column.numbers).all()}


def _describe_failures(name: str, search: Search, report: Report) -> None:
    for summary, count in Counter(failure.summary for _, failure in search.failures).items():
        report.unchecked.append(
            f"{name} {summary} in {counted(count, 'probe')}, which showed nothing."
        )
    if search.records and all(record.probe.kind == "replace" for record in search.records):
        report.unchecked.append(
            "Leaks through which rows exist: it never ran with later rows deleted."
        )
    if search.ran_out_of_time:
        report.unchecked.append("The sweep was cut short by `--timeout`.")


def _doubts(name: str, search: Search, proof: Proof, *, has_compared: bool) -> list[str]:
    doubts = []
    if not len(search.schedule.cutoffs):
        doubts.append(
            f"No output row of {name} has any data after it, so there is no future to change."
        )
    elif not has_compared:
        doubts.append(f"No probe of {name} gave any past rows to compare.")
    elif len(_empty_columns(search)) == len(search.whole.reference.columns):
        doubts.append(f"{name} returns no values apart from its keys.")
    if search.hangs:
        doubts.append(f"{name} hung on a changed input.")
    cuts = [
        record for record in search.records if record.probe.kind == "cut" and record.stage.is_whole
    ]
    if cuts and all(record.outcome.kept_future for record in cuts):
        doubts.append(
            f"{name} returns the same rows whatever is deleted from its input, "
            "so it takes its data from somewhere else."
        )
    if proof.noisy:
        doubts.append(
            f"{listed(proof.noisy)} changed between identical calls, so cannot be audited. Seed it."
        )
    if proof.reordered:
        doubts.append(
            f"{listed(proof.reordered)} moved, but {name} may only have put its rows in another "
            "order. Keep the input's index, or return the time and the entity with them."
        )
    if proof.has_noisy_rows:
        doubts.append(f"{name} returns different rows on identical calls. Seed it.")
    return doubts
