"""Decides which movements are proof: not noise, not rounding, and not left by an earlier call."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from leaklint.runtime.isolation import Failure
from leaklint.runtime.outputs.comparing import Move
from leaklint.runtime.probing.alignment import maybe_reordered
from leaklint.runtime.probing.bench import Bench, Record, by_record, moves_of
from leaklint.runtime.probing.rounding import FEW_ROWS, only_rounding, rows_only_rounding
from leaklint.runtime.probing.sampling import is_large
from leaklint.runtime.probing.search import Search
from leaklint.runtime.probing.stage import Stage, run_again, run_probe

# Stands among the column names for the output's set of rows and columns.
_SHAPE = "<shape>"
_OTHER_ROWS_TRIED = 6


@dataclass
class Proof:
    """`leaks` has the probe that best shows each column's leak."""

    leaks: dict[str, Record] = field(default_factory=dict)
    noisy: set[str] = field(default_factory=set)
    rounded: set[str] = field(default_factory=set)
    reordered: set[str] = field(default_factory=set)
    has_noisy_rows: bool = False
    has_rounded_rows: bool = False


class Controls:
    def __init__(self, bench: Bench, search: Search) -> None:
        self._bench, self._search = bench, search
        self._proof = Proof()
        self._repeated: set[Stage] = set()
        self._wobble: dict[str, float] = {}

    def proof(self) -> Proof:
        """Costs nothing unless something has moved."""
        evidence = self._steady_evidence()
        shaky = self._not_repeatable(evidence)
        if any(record.shared for record in shaky.values()):
            self._search.repeat_sweep_alone()
            evidence = self._steady_evidence()
            shaky = self._not_repeatable(evidence)
        proof = self._proof
        proof.noisy |= shaky.keys() - {_SHAPE}
        proof.has_noisy_rows |= _SHAPE in shaky
        if _SHAPE in evidence:
            proof.has_rounded_rows = rows_only_rounding(self._bench, evidence[_SHAPE])
        steady = _without(evidence, {_SHAPE, *shaky})
        proof.rounded = self._only_rounding(steady)
        elsewhere = self._unrounded_elsewhere({name: steady[name] for name in proof.rounded})
        proof.rounded -= elsewhere.keys()
        for record, names in by_record(steady | elsewhere).items():
            proof.leaks |= self._if_possible(record, [n for n in names if n not in proof.rounded])
        proof.reordered = maybe_reordered(self._bench, proof.leaks, self._search.records)
        proof.leaks = _without(proof.leaks, proof.reordered)
        return proof

    def _only_rounding(self, evidence: dict[str, Record], *, thorough: bool = False) -> set[str]:
        return {
            name
            for record, names in by_record(evidence).items()
            for name in only_rounding(self._bench, record, names, self._wobble, thorough)
        }

    def _unrounded_elsewhere(self, excused: dict[str, Record]) -> dict[str, Record]:
        """A leak that moves a row or two may have met a tie there, but not at every cutoff."""
        others = {n: _on_other_rows(n, r, self._search.records) for n, r in sorted(excused.items())}
        found: dict[str, Record] = {}
        for turn in range(_OTHER_ROWS_TRIED):
            tried = {n: rs[turn] for n, rs in others.items() if turn < len(rs) and n not in found}
            tried = _without(tried, self._not_repeatable(tried))
            tried = _without(tried, self._only_rounding(tried))
            # Each turn is one more chance to accuse correct code.
            found |= _without(tried, self._only_rounding(tried, thorough=True))
        return found

    def _if_possible(self, record: Record, names: list[str]) -> dict[str, Record]:
        """Drop what only an impossible future moves, such as one that repeats a past key.

        A replaced future is proof where deleting it hid the rows. Elsewhere, the rows must also
        move when it is deleted, or when nothing but measurements is replaced.
        """
        if record.probe.kind == "cut" or not names:
            return dict.fromkeys(names, record)
        stage = record.stage
        probes = (
            replace(record.probe, kind="cut"),
            replace(record.probe, kind="replace", measures_only=True),
        )
        cut, gentle = self._bench.pool.each(
            [partial(run_probe, stage, p, with_rows=True) for p in probes]
        )
        if isinstance(cut, Failure):
            return dict.fromkeys(names, record)
        assert cut.unpaired is not None  # asked for by `with_rows`
        difference, standing = cut.difference, {}
        for name in names:
            move = record.moves[name]
            was_hidden = np.isin(move.rows, cut.unpaired).mean() >= 0.5 or name in difference.absent
            shown = (moves_of(outcome).get(name) for outcome in (cut, gentle))
            if was_hidden or any(again and (again.large or not move.large) for again in shown):
                standing[name] = record
        return standing

    def _steady_evidence(self) -> dict[str, Record]:
        """The best probe for each column that does not move by itself."""
        evidence = best_records(self._search.records, self._search.schedule.chosen)
        reshaped = [record for record in self._search.records if _reshaped(record)]
        if reshaped:
            evidence[_SHAPE] = max(reshaped, key=lambda r: (not r.stage.is_whole, _reshaped(r)))
        self._repeat_baselines(record.stage for record in evidence.values())
        if self._proof.has_noisy_rows:
            evidence.pop(_SHAPE, None)
        return _without(evidence, self._proof.noisy)

    def _repeat_baselines(self, stages: Iterable[Stage]) -> None:
        new = [stage for stage in dict.fromkeys(stages) if stage not in self._repeated]
        self._repeated.update(new)
        jobs = [partial(run_again, s) for s in new for _ in range(1 if is_large(s.inputs) else 2)]
        for outcome in self._bench.pool.each(jobs):
            if isinstance(outcome, Failure):
                continue
            self._proof.has_noisy_rows |= outcome.rows.at_all > 0
            self._proof.noisy |= outcome.difference.absent | outcome.difference.added
            for name, move in outcome.difference.moves.items():
                self._proof.noisy |= {name} if move.large else set()
                self._wobble[name] = max(self._wobble.get(name, 0), move.largest_small)

    def _not_repeatable(self, evidence: dict[str, Record]) -> dict[str, Record]:
        records = list(dict.fromkeys(evidence.values()))
        repeats = dict(
            zip(records, self._bench.alone([(r.stage, r.probe) for r in records]), strict=True)
        )

        def repeats_itself(name: str, record: Record) -> bool:
            again = repeats[record]
            if isinstance(again, Failure):
                return False
            if name == _SHAPE:
                return _reshaped(again) == _reshaped(record)
            return record.moves[name].repeats(again.moves.get(name))

        return {
            name: record for name, record in evidence.items() if not repeats_itself(name, record)
        }


def _without(evidence: dict[str, Record], names: Collection[str]) -> dict[str, Record]:
    return {name: record for name, record in evidence.items() if name not in names}


def _reshaped(record: Record) -> int:
    """How many rows and columns came or went."""
    difference, rows = record.outcome.difference, record.outcome.rows
    return rows.selected + rows.trimmed + len(difference.absent) + len(difference.added)


def _on_other_rows(name: str, best: Record, records: list[Record]) -> list[Record]:
    """Where the best probe moves only a few rows by much, a probe for each row that it spares."""
    if not 0 < best.moves[name].large <= FEW_ROWS:
        return []
    by_row = {
        move.strongest_row: record
        for record in reversed(records)
        if record.stage is best.stage and (move := record.moves.get(name)) and move.large
    }
    by_row.pop(best.moves[name].strongest_row, None)
    return list(by_row.values())


def best_records(records: list[Record], chosen: Collection[int]) -> dict[str, Record]:
    """A strong probe for each column that moved, with few probes in all, and cheap ones."""
    by_column: dict[str, list[tuple[Record, Move]]] = {}
    for record in records:
        for name, move in record.moves.items():
            by_column.setdefault(name, []).append((record, move))
    options = {name: dict.fromkeys(_strongest(found, chosen)) for name, found in by_column.items()}
    best: dict[str, Record] = {}
    while options:
        votes: dict[Record, int] = {}
        for record in (record for strong in options.values() for record in strong):
            votes[record] = votes.get(record, 0) + 1
        winner = max(votes, key=lambda record: votes[record])
        best |= {name: winner for name, strong in options.items() if winner in strong}
        options = {name: strong for name, strong in options.items() if name not in best}
    return {name: best[name] for name in by_column}


def _strongest(found: list[tuple[Record, Move]], chosen: Collection[int]) -> list[Record]:
    """Large movements come first, then those from deleting the future, then those on samples."""

    def rank(record: Record, move: Move) -> tuple[bool, ...]:
        return move.large > 0, record.probe.kind == "cut", not record.stage.is_whole

    best = max(rank(*pair) for pair in found)
    sizes = [(r, move.large or move.largest_small) for r, move in found if rank(r, move) == best]
    most = max(size for _, size in sizes)
    strong = [record for record, size in sizes if size > most / 2]
    # The user's own cutoff is the one to explain, if it shows enough to rule out a fluke.
    asked = [
        r for r, size in sizes if r.probe.cutoff in chosen and best[0] and size >= min(most / 2, 10)
    ]
    return asked or strong
