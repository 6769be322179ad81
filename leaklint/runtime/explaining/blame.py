"""Finds the line where the future enters a column.

The call is traced twice, with the future as it is and changed. From where the column is made, the
walk goes back through the values whose past differs between the two, to the first of them.
"""

import ast
from collections.abc import Mapping
from dataclasses import asdict, replace
from functools import partial
from itertools import islice

from leaklint.findings import Step
from leaklint.runtime.explaining.code import Site, names_read, part_making
from leaklint.runtime.explaining.tracing import RETURNED, Digest, Event, trace
from leaklint.runtime.isolation import Failure
from leaklint.runtime.probing.bench import Bench, Record, by_record

_MOST_TRACES = 6
_MOST_TRAILS = 100
_LONGEST_TRAIL = 12


def find_trails(bench: Bench, records: Mapping[str, Record]) -> dict[str, tuple[Step, ...]]:
    """For each column, the steps from where the future enters to where the column is made."""
    traced = dict(islice(by_record(records).items(), _MOST_TRACES))
    root = bench.subject.code_root
    results = bench.pool.each(
        [
            partial(trace, record.stage, change, record.probe.cutoff, root)
            for record in traced
            for change in (None, record.probe)
        ]
    )
    trails: dict[str, tuple[Step, ...]] = {}
    for record, true, changed in zip(traced, results[::2], results[1::2], strict=True):
        if not isinstance(true, Failure) and not isinstance(changed, Failure):
            tables = record.stage.inputs.tables.values()
            late = (t.frame.columns[list(cells.columns)] for t in tables for cells in t.late)
            history = _History(true, changed, {str(name) for names in late for name in names})
            trails |= {name: history.trail(name) for name in traced[record][:_MOST_TRAILS]}
    return trails


class _History:
    """`given` columns already differ in the input, as a stored label does."""

    def __init__(
        self, true: dict[Event, Digest], changed: dict[Event, Digest], given: set[str]
    ) -> None:
        self._events, self._given = list(true), given
        self._order = {event: place for place, event in enumerate(true)}
        self._dated = {event for event, digest in true.items() if digest.is_dated}
        self._moved = [e for e in true if e in changed and true[e].differs(changed[e])]

    def trail(self, column: str) -> tuple[Step, ...]:
        steps: dict[Site, Step] = {}
        event = self._made(column)
        for _ in range(_LONGEST_TRAIL):
            if event is None:
                break
            part = part_making(event.site.node, event.column or column)
            step = Step(**asdict(event.site.place(part)), note=self._note(event))
            steps[event.site] = steps.pop(event.site, step)
            event = self._cause(event, part)
        return tuple(reversed(steps.values()))

    def _note(self, event: Event) -> str:
        variable = f"{event.scope}()" if event.variable == RETURNED else event.variable
        if event in self._dated:
            return f"past rows of `{event.column or variable}` move with the future"
        return f"`{event.column or variable}` changes with the future"

    def _made(self, column: str) -> Event | None:
        """Best is a statement that both names the column and is seen to move it."""
        naming = {site for site in {e.site for e in self._events} if part_making(site.node, column)}
        moving = [event for event in self._moved if event.column == column]
        returned = [event for event in self._moved if event.variable == RETURNED]
        choices = (
            [event for event in moving if event.site in naming and event.scope == event.site_scope],
            [event for event in self._moved if event.site in naming and event.column is None],
            [event for event in moving if event in self._dated and column not in self._given],
            [replace(event, column=column) for event in self._events if event.site in naming],
            [event for event in moving if event.variable == RETURNED],
            returned[-1:],
        )
        return next((events[0] for events in choices if events), None)

    def _cause(self, effect: Event, part: ast.AST | None) -> Event | None:
        """The earlier value, read by this statement, that had already moved."""
        names, columns = names_read(part or effect.site.node)
        before = self._order.get(effect) or self._last_at(effect.site)
        earlier = [
            e for e in self._moved if self._order[e] < before and e.column not in self._given
        ]
        returned = [
            event
            for event in earlier
            if event.caller == effect.site
            and (part is None or event.scope in names)
            and event.column in (None, effect.column, *columns)
        ]
        elsewhere = [event for event in earlier if event.site != effect.site]
        of_columns = [e for e in elsewhere if e.column in columns and e in self._dated]
        latest = {
            event.variable: event.site
            for event in self._events[:before]
            if event.scope == effect.site_scope and event.site != effect.site
        }
        of_variables = [
            event
            for event in elsewhere
            if event.scope == effect.site_scope
            and event.variable in names
            and latest[event.variable] == event.site
            and (event.column is None or (event not in self._dated and event.column in columns))
        ]
        causes = [*returned, *of_columns[:1], *of_variables]
        return next((e for e in causes if e in self._dated), causes[0] if causes else None)

    def _last_at(self, site: Site) -> int:
        return max(place for event, place in self._order.items() if event.site == site)
