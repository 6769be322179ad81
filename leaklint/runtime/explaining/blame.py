"""Finds the line where the future enters a column.

The call is traced twice, with the future as it is and changed. From where the column is made, the
walk goes back through the values whose past differs between the two, to the first of them.
"""

import ast
from collections.abc import Mapping
from dataclasses import asdict
from functools import partial

from leaklint.findings import Step
from leaklint.runtime.explaining.code import names_read, part_making
from leaklint.runtime.explaining.tracing import RETURNED, Digest, Event, trace
from leaklint.runtime.isolation import Failure
from leaklint.runtime.probing.bench import Bench, Record

_MOST_TRACES = 6
_LONGEST_TRAIL = 12


def find_trails(bench: Bench, records: Mapping[str, Record]) -> dict[str, tuple[Step, ...]]:
    """For each column, the steps from where the future enters to where the column is made."""
    traced = list(dict.fromkeys(records.values()))[:_MOST_TRACES]
    root = bench.subject.code_root
    results = bench.pool.each(
        [
            partial(trace, record.stage, record.probe, root, is_changed=is_changed)
            for record in traced
            for is_changed in (False, True)
        ]
    )
    trails = {}
    for record, true, changed in zip(traced, results[::2], results[1::2], strict=True):
        if not isinstance(true, Failure) and not isinstance(changed, Failure):
            history = _History(true, changed)
            trails |= {name: history.trail(name) for name, own in records.items() if own is record}
    return trails


class _History:
    def __init__(self, true: dict[Event, Digest], changed: dict[Event, Digest]) -> None:
        self._events = list(true)
        self._order = {event: place for place, event in enumerate(true)}
        self._dated = {event for event, digest in true.items() if digest.is_dated}
        self._moved = [
            e for e, digest in true.items() if e in changed and digest.differs(changed[e])
        ]

    def trail(self, column: str) -> tuple[Step, ...]:
        steps: list[Step] = []
        event = self._made(column)
        while event is not None and len(steps) < _LONGEST_TRAIL:
            part = part_making(event.site.node, event.column or column)
            place = asdict(event.site.place(part))
            if not any(step.line == place["line"] and step.path == place["path"] for step in steps):
                steps.append(Step(**place, note=self._note(event)))
            elif event.scope == event.site_scope or steps[-1].line != place["line"]:
                steps.append(steps.pop([step.line for step in steps].index(place["line"])))
            event = self._cause(event, part)
        return tuple(reversed(steps))

    def _note(self, event: Event) -> str:
        what = event.column or (
            f"{event.scope}()" if event.variable == RETURNED else event.variable
        )
        if event in self._dated:
            return f"past rows of `{what}` move with the future"
        return f"`{what}` changes with the future"

    def _made(self, column: str) -> Event | None:
        named = [event for event in self._moved if event.column == column]
        if dated := [event for event in named if event in self._dated]:
            return dated[0]
        making = [event for event in self._events if part_making(event.site.node, column)]
        returned = [event for event in self._moved if event.variable == RETURNED]
        return next(iter(making or named or returned[-1:]), None)

    def _cause(self, effect: Event, part: ast.AST | None) -> Event | None:
        """The earlier value, read by this statement, that had already moved."""
        names, columns = names_read(part or effect.site.node)
        before = self._order[effect]
        earlier = [e for e in self._moved if self._order[e] < before and e != effect]
        returned = [
            event
            for event in earlier
            if event.caller == effect.site
            and (part is None or event.scope in names)
            and event.column
            in (None, effect.column, *columns, event.column if effect.column is None else None)
        ]
        latest = {
            event.variable: event.site
            for event in self._events[:before]
            if event.scope == effect.site_scope
            and (event.site != effect.site or event.scope != event.site_scope)
        }
        of_columns = [
            e for e in earlier if e.column in columns and e in self._dated and e.site != effect.site
        ]
        of_variables = [
            event
            for event in earlier
            if event.scope == effect.site_scope
            and event.variable in names
            and latest.get(event.variable) == event.site
            and (event.column is None or (event not in self._dated and event.column in columns))
        ]
        causes = [*returned, *of_columns[:1], *of_variables]
        return next(
            (event for event in causes if event in self._dated), causes[0] if causes else None
        )
