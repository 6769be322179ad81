"""Follows up on what the controls let stand, and writes the findings."""

from dataclasses import replace

from leaklint.errors import did_you_mean
from leaklint.figures import counted, percent
from leaklint.findings import Report
from leaklint.options.audit import ProbeOptions
from leaklint.runtime.explaining.blame import find_trails
from leaklint.runtime.explaining.code import Site
from leaklint.runtime.explaining.gaps import find_row_gaps
from leaklint.runtime.explaining.order import find_spills, find_unsorted
from leaklint.runtime.explaining.reach import measure_reach
from leaklint.runtime.explaining.sources import count_late_joins, find_sources
from leaklint.runtime.explaining.steps import place_of, row_steps
from leaklint.runtime.explaining.witness import find_witnesses
from leaklint.runtime.probing.bench import Bench, Record
from leaklint.runtime.probing.controls import Proof
from leaklint.runtime.probing.search import Search
from leaklint.runtime.verdict.labels import judge_label, overreaches
from leaklint.runtime.verdict.leaks import Leak, finding, leak_finding, moved_rows_figure
from leaklint.runtime.verdict.shape import column_findings, row_findings

_MOST_WITNESSES = 10


class Judge:
    def __init__(
        self, bench: Bench, search: Search, proof: Proof, options: ProbeOptions, report: Report
    ) -> None:
        self._bench, self._search, self._proof = bench, search, proof
        self._subject, self._options, self._report = bench.subject, options, report

    def run(self) -> None:
        subject, records, proof = self._subject, self._search.records, self._proof
        labels = self._labels()
        checks_order = bool(records) and not self._bench.takes_as_of and not self._search.hangs
        stage = self._search.smallest_stage
        spills, sites = find_spills(self._bench, stage) if checks_order else (set(), [])
        leaks = self._explained({n: r for n, r in proof.leaks.items() if n not in labels}, spills)
        self._report.findings += [leak_finding(subject, leak) for leak in leaks]
        self._report.figures += [moved_rows_figure(leak) for leak in leaks[:_MOST_WITNESSES]]
        self._judge_spills(
            spills - {leak.name for leak in leaks if leak.rule == "ungrouped"}, sites
        )
        self._judge_labels({n: r for n, r in proof.leaks.items() if n in labels})
        self._report.findings += row_findings(subject, records, proof)
        self._report.findings += column_findings(subject, records, proof)
        if checks_order:
            self._judge_gaps()

    def _labels(self) -> set[str]:
        whole = self._search.whole
        columns = set(whole.reference.columns)
        if self._subject.is_label_function:
            return columns
        known = columns | set(map(str, whole.inputs.main.frame.columns))
        for label in sorted(whole.inputs.labels - known):
            absence = f"The label '{label}' is in neither the input nor the output."
            self._report.unchecked.append(absence + did_you_mean(label, known))
        return columns & {*whole.inputs.labels, self._options.label_end}

    def _explained(self, evidence: dict[str, Record], spills: set[str]) -> list[Leak]:
        bench, records = self._bench, self._search.records
        sources = find_sources(bench, evidence)
        witnesses = find_witnesses(bench, dict(list(sources.items())[:_MOST_WITNESSES]))
        trails = find_trails(bench, evidence | sources)
        unsorted = find_unsorted(bench, evidence)
        order = {name: place for place, name in enumerate(self._search.whole.reference.columns)}
        leaks = [
            Leak(
                name=name,
                shown=self._to_show(name, evidence[name]),
                reach=measure_reach(name, records, evidence[name]),
                source=sources.get(name),
                witness=witnesses.get(name),
                trail=trails.get(name, ()),
                is_unsorted=name in unsorted,
                is_ungrouped=name in spills,
            )
            for name in sorted(evidence, key=lambda name: order.get(name, 0))
        ]
        return leaks if bench.takes_as_of else self._with_late_joins(leaks)

    def _to_show(self, name: str, best: Record) -> Record:
        """The user's own cutoff, or else a probe on all the data, if one shows the leak."""
        showing = [
            record
            for record in self._search.records
            if record.stage.is_whole and (move := record.moves.get(name))
            if move.large or not best.moves[name].large
        ]
        chosen = [
            record for record in showing if record.probe.cutoff in self._search.schedule.chosen
        ]
        if chosen or not showing or best.stage.is_whole:
            return chosen[0] if chosen else best
        return max(showing, key=lambda record: record.moves[name].count)

    def _with_late_joins(self, leaks: list[Leak]) -> list[Leak]:
        joined = [leak for leak in leaks if leak.rule == "future-as-of"]
        counted_leaks = {}
        for table in dict.fromkeys(str(leak.table) for leak in joined):
            own = [leak for leak in joined if leak.table == table]
            counts, are_all = count_late_joins(
                self._bench, self._search, table, [leak.name for leak in own]
            )
            for leak in own:
                counted_leaks[leak.name] = replace(
                    leak, late_joins=counts[leak.name], late_joins_are_all=are_all
                )
        return [counted_leaks.get(leak.name, leak) for leak in leaks]

    def _judge_spills(self, spills: set[str], sites: list[Site | None]) -> None:
        for name in sorted(spills - self._proof.noisy):
            message = (
                f"'{name}' runs across entities: it changes when they swap places, "
                "with the time order kept."
            )
            self._report.findings.append(
                finding(self._subject, "ungrouped", message, place_of(name, sites), feature=name)
            )

    def _judge_labels(self, evidence: dict[str, Record]) -> None:
        options = self._options
        reaches = {n: measure_reach(n, self._search.records, r) for n, r in evidence.items()}
        too_far = {n: r for n, r in evidence.items() if overreaches(reaches[n], r, options)}
        trails = find_trails(self._bench, too_far)
        for name, record in evidence.items():
            trail = trails.get(name, ())
            judge_label(self._subject, name, reaches[name], record, trail, options, self._report)

    def _judge_gaps(self) -> None:
        search, is_declared = self._search, self._options.frequency is not None
        inputs = search.whole.inputs
        found = find_row_gaps(self._bench, inputs, search.smallest_stage, is_declared=is_declared)
        if found is None or not found.columns:
            return
        sites = row_steps(self._bench, search.smallest_stage, across_entities=False)
        gaps = f"{counted(found.gaps, 'calendar gap')} ({percent(found.share)} of its steps)"
        for name in found.columns:
            self._report.findings.append(
                finding(
                    self._subject,
                    "row-gaps",
                    f"'{name}' counts rows, not {inputs.clock.unit}s, and the data has {gaps}.",
                    place_of(name, sites),
                    feature=name,
                    severity="warning" if is_declared or found.is_widespread else "info",
                    evidence={"gaps": found.gaps, "share": round(found.share, 4)},
                )
            )
