"""The second pass over a table: everything that the structural checks count, batch by batch.

Tallies of consecutive batches merge exactly, so the findings do not depend on how a table is cut.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from leaklint.options.data import DataOptions
from leaklint.panel.clock import MISSING, Clock
from leaklint.panel.codes import Flags, look_up
from leaklint.panel.executor import merged_as_they_come
from leaklint.panel.history import NEVER, Histories, Integers
from leaklint.panel.windows import decision_times, known_times, window_ends
from leaklint.tables.columns import coded, coded_rows, is_present, is_set
from leaklint.tables.dating import UNMATCHED, Dating, OwnDates
from leaklint.tables.events import Event
from leaklint.tables.roles import Roles
from leaklint.tables.source import Part
from leaklint.tables.timeline import Timeline

_SPAN_KEYS = ["split", "period", "end"]
NO_SPLIT = ""


@dataclass(frozen=True)
class Hits:
    """How many `rows` have a fault, `among` those that could; the first, and the latest date.

    `unmatched` counts the rows that a side table has no record for.
    """

    rows: int
    among: int
    first_row: int
    latest: int
    unmatched: int = 0

    @classmethod
    def of(
        cls, faulty: Flags, among: Flags, first_row: int, dates: Integers | None = None
    ) -> "Hits":
        rows = np.flatnonzero(faulty & among)
        if not len(rows):
            return cls(0, int(among.sum()), NEVER, MISSING)
        latest = MISSING if dates is None else int(dates[rows].max())
        return cls(len(rows), int(among.sum()), first_row + int(rows[0]), latest)

    @classmethod
    def merged(cls, parts: Sequence["Hits"]) -> "Hits":
        return cls(
            sum(part.rows for part in parts),
            sum(part.among for part in parts),
            min(part.first_row for part in parts),
            max(part.latest for part in parts),
            sum(part.unmatched for part in parts),
        )


@dataclass(frozen=True, eq=False)
class Tally:
    """`late` has an entry per dating of the plan, and `faults` one per kind of labelled row.

    `spans` counts the labelled rows by split, period and the end of their label window.
    """

    histories: Histories | None
    late: list[Hits]
    faults: dict[str, Hits]
    spans: "pd.Series[Any] | None"

    def __len__(self) -> int:
        """How much there is to merge."""
        runs = (
            0
            if self.histories is None
            else max(len(self.histories.starts), len(self.histories.names))
        )
        return runs + (0 if self.spans is None else len(self.spans))

    @classmethod
    def merged(cls, parts: Sequence["Tally"]) -> "Tally":
        histories = [part.histories for part in parts if part.histories is not None]
        spans = [part.spans for part in parts if part.spans is not None]
        return cls(
            Histories.merged(histories) if histories else None,
            [Hits.merged(hits) for hits in zip(*(part.late for part in parts), strict=True)],
            {kind: Hits.merged([part.faults[kind] for part in parts]) for kind in parts[0].faults},
            pd.concat(spans).groupby(level=_SPAN_KEYS).sum() if spans else None,
        )


@dataclass(frozen=True, eq=False)
class Plan:
    """What to count. `dated_marks` are the closed and outcome columns that hold dates."""

    roles: Roles
    options: DataOptions
    timeline: Timeline
    datings: list[Dating] = field(default_factory=list)
    dated_marks: tuple[Hashable, ...] = ()
    event: Event | None = None

    @property
    def clock(self) -> Clock:
        return self.timeline.clock

    @property
    def decisions(self) -> Integers:
        return decision_times(self.clock, self.options.decision_time)

    @property
    def has_windows(self) -> bool:
        return self.options.horizon is not None or self.roles.label_end is not None

    @property
    def data_end(self) -> int | None:
        given = self.options.data_end
        return None if given is None else self.clock.parse(given, "data end")

    def tally(self, part: Part) -> Tally:
        return merged_as_they_come(self._tallies(part), Tally.merged)

    def _tallies(self, part: Part) -> Iterator[Tally]:
        columns = {*self.roles.declared, *(name for d in self.datings for name in d.columns)}
        columns |= {self.event.column} if self.event else set()
        first_row = part.first_row
        for frame in part.batches(columns):
            yield _Batch(self, frame, first_row).tally()
            first_row += len(frame)


class _Batch:
    def __init__(self, plan: Plan, frame: pd.DataFrame, first_row: int) -> None:
        self.plan, self.roles, self.frame, self.first_row = plan, plan.roles, frame, first_row
        self.periods = plan.timeline.periods(frame)
        self.is_dated = self.periods >= 0
        self.is_scored = self.is_dated
        if self.roles.labels:
            has_label = [is_present(frame, label) for label in self.roles.labels]
            self.is_scored = self.is_dated & np.any(has_label, axis=0)
        self.is_event = plan.event.in_rows(frame) if plan.event else None

    def tally(self) -> Tally:
        event = self.plan.event
        has_label = is_present(self.frame, event.column) if event else self.is_scored
        faults = {"unlabelled": Hits.of(~has_label, self.is_dated, self.first_row)}
        if self.roles.outcome is not None:
            happened = self._is_marked(self.roles.outcome, self._per_row(self.plan.decisions))
            faults["happened"] = Hits.of(happened, self.is_scored, self.first_row)
        spans, totals = None, {}
        if self.roles.split is not None or self.plan.data_end is not None:
            ends = self._window_ends()
            if self.roles.label_end is not None and not self.plan.options.horizon:
                is_endless = ~is_present(self.frame, self.roles.label_end)
                faults["endless"] = Hits.of(is_endless, self.is_scored, self.first_row)
            spans = self._spans(ends)
            if self.plan.data_end is not None:
                totals = self._maturity(ends, self.plan.data_end)
                is_open = totals["unfinished"] & ~totals["closed"]
                faults["immature"] = Hits.of(is_open, self.is_scored, self.first_row)
        histories = self._histories(totals) if self.roles.has_histories else None
        return Tally(histories, list(map(self._late, self.plan.datings)), faults, spans)

    def _per_row(self, by_period: Integers) -> Integers:
        return look_up(by_period, self.periods, MISSING)

    def _dates(self, name: Hashable, *, at_day_end: bool = False) -> Integers:
        date_format = self.plan.options.date_format
        codes, distinct = coded(self.frame, name)
        known = known_times(distinct, name, self.plan.clock, date_format, at_day_end=at_day_end)
        return look_up(known, codes, MISSING)

    def _is_marked(self, name: Hashable, by: Integers | int) -> Flags:
        if name not in self.plan.dated_marks:
            return is_set(self.frame, name)
        dates = self._dates(name)
        return (dates != MISSING) & (dates <= by)

    def _histories(self, totals: dict[str, Flags]) -> Histories:
        entities, names = coded_rows(self.frame, self.roles.entity, spare=True)
        return Histories.of(
            entities,
            self.periods,
            names=names,
            first_row=self.first_row,
            marked=self.is_event,
            totals=totals,
        )

    def _late(self, dating: Dating) -> Hits:
        deadlines = self.plan.decisions
        if isinstance(dating, OwnDates):
            known = self._dates(dating.column, at_day_end=dating.at_day_end)
            deadlines = deadlines + dating.slack
        else:
            known = dating.known_times(self.frame, self._per_row(self.plan.clock.starts))
        is_late = known > self._per_row(deadlines)
        hits = Hits.of(is_late, self.is_dated & (known > UNMATCHED), self.first_row, known)
        return replace(hits, unmatched=int(np.count_nonzero(known == UNMATCHED)))

    def _window_ends(self) -> Integers:
        """A label with no known window is taken to be settled at once, which accuses nobody."""
        options = self.plan.options
        ends = self._per_row(self.plan.decisions)
        if options.horizon:
            ends = self._per_row(
                window_ends(self.plan.clock, options.horizon, options.decision_time)
            )
        if self.roles.label_end is None:
            return ends
        stated = self._dates(self.roles.label_end)
        return np.where(stated == MISSING, ends, stated)

    def _spans(self, ends: Integers) -> "pd.Series[Any]":
        codes, names = np.zeros(len(self.frame), np.intp), pd.Index([NO_SPLIT])
        if self.roles.split is not None:
            codes, names = coded(self.frame, self.roles.split)
        rows = pd.DataFrame(dict(zip(_SPAN_KEYS, (codes, self.periods, ends), strict=True)))
        counts = rows[self.is_scored].groupby(_SPAN_KEYS, as_index=False).size()
        counts["split"] = np.array([*map(_split_name, names), NO_SPLIT], object)[counts["split"]]
        return counts.set_index(_SPAN_KEYS)["size"]

    def _maturity(self, ends: Integers, data_end: int) -> dict[str, Flags]:
        """An event that has been seen is known, however much of its window is left."""
        closed = np.zeros(len(self.frame), bool)
        if self.roles.closed is not None:
            closed = self._is_marked(self.roles.closed, data_end)
        unfinished = self.is_scored & (ends > data_end)
        if self.roles.labels and self.is_event is not None:
            unfinished &= ~self.is_event
        return {"closed": closed, "unfinished": unfinished}


def _split_name(value: Any) -> str:
    """A batch with a null reads whole numbers as floats, and one without does not."""
    return str(value).removesuffix(".0")
