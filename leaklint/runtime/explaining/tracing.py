"""Records, in a child process, a digest of the past rows of each value in the user's code."""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd

from leaklint.panel.clock import MISSING
from leaklint.panel.codes import Floats
from leaklint.panel.keys import key_names, key_values
from leaklint.panel.stamps import Instants
from leaklint.runtime.explaining.code import Site, assigned_names, is_blamable, site_at
from leaklint.runtime.inputs.containers import is_polars
from leaklint.runtime.inputs.tables import Inputs, has_default_index
from leaklint.runtime.outputs.columns import read_column
from leaklint.runtime.outputs.identity import row_times, rows_by_index
from leaklint.runtime.outputs.shapes import as_frame
from leaklint.runtime.probing.stage import Stage

RETURNED = "<returned>"

_INLINE_SCOPES = ("<lambda>", "<listcomp>", "<dictcomp>", "<setcomp>", "<genexpr>")
_MOST_VISITS = 24
_MOST_COLUMNS = 300
_MOST_LINES = 200_000


@dataclass(frozen=True)
class Event:
    """A statement gave a value to a variable of the function `scope`, or to one of its columns.

    For a returned value, `caller` is the statement that it went to. An argument has the site of
    the statement that passed it, and that statement's function as `site_scope`.
    """

    site: Site
    site_scope: str
    scope: str
    variable: str
    column: str | None
    caller: Site | None = None


@dataclass
class Digest:
    """Sums, so that the order of rows and of visits does not matter.

    A value that is not `is_dated`, such as a mean, is summed whole.
    """

    is_dated: bool
    sums: Floats = field(default_factory=lambda: np.zeros(3))
    scale: float = 0.0

    def differs(self, other: "Digest", precision: float = 1e-11) -> bool:
        tolerance = np.array([0.5, *[precision * self.scale] * 2])
        return bool((np.abs(self.sums - other.sums) > tolerance).any())


def trace(
    stage: Stage, change: Callable[[Inputs], Inputs] | None, cutoff: int, root: Path | None
) -> dict[Event, Digest]:
    """The events of one call, in order, on the true input or on a changed one."""
    inputs = change(stage.inputs) if change else stage.inputs
    tracer = _Tracer(inputs, cutoff, root)
    sys.settrace(tracer.on_call)
    try:
        stage.caller(inputs)
    finally:
        sys.settrace(None)
    return tracer.digests


class _Tracer:
    def __init__(self, inputs: Inputs, cutoff: int, root: Path | None) -> None:
        self.digests: dict[Event, Digest] = {}
        self._inputs, self._cutoff, self._root = inputs, cutoff, root
        self._running: dict[FrameType, Site | None] = {}
        self._visits: Counter[tuple[Site, str]] = Counter()
        self._lines = 0

    def on_call(self, frame: FrameType, _: str, __: Any) -> Any:
        if self._lines > _MOST_LINES or not is_blamable(frame.f_code.co_filename, self._root):
            return None
        caller = self._caller(frame)
        if caller and (site := self._running[caller]):
            for name in frame.f_code.co_varnames[: frame.f_code.co_argcount]:
                event = Event(site, caller.f_code.co_name, frame.f_code.co_name, name, None)
                self._note(event, frame.f_locals.get(name), caller)
        self._running[frame] = None
        return self._on_step

    def _on_step(self, frame: FrameType, kind: str, value: Any) -> Any:
        self._lines += 1
        if self._lines > _MOST_LINES:
            frame.f_trace_lines = False
        site, scope = site_at(frame.f_code.co_filename, frame.f_lineno), frame.f_code.co_name
        finished = self._running.get(frame)
        if finished and (kind == "return" or site != finished) and scope not in _INLINE_SCOPES:
            for name in sorted(assigned_names(finished.node)):
                event = Event(finished, scope, scope, name, None)
                self._note(event, frame.f_locals.get(name), frame)
        self._running[frame] = site
        if kind == "return":
            del self._running[frame]
            caller = self._caller(frame)
            if site and not scope.startswith("<"):
                event = Event(site, scope, scope, RETURNED, None, caller and self._running[caller])
                self._note(event, value, frame)
        return self._on_step

    def _caller(self, frame: FrameType) -> FrameType | None:
        caller = frame.f_back
        while caller is not None and caller not in self._running:
            caller = caller.f_back
        return caller

    def _note(self, event: Event, value: Any, frame: FrameType) -> None:
        self._visits[event.site, event.variable] += 1
        if self._visits[event.site, event.variable] > _MOST_VISITS:
            return
        try:
            self._digest(event, value, frame)
        except Exception:  # whatever cannot be read is simply not followed
            return

    def _digest(self, event: Event, value: Any, frame: FrameType) -> None:
        if isinstance(value, float | np.floating):
            value = np.array([value])
        is_column = isinstance(value, np.ndarray) or type(value).__name__ == "Series"
        if not (is_column or isinstance(value, pd.DataFrame | dict) or is_polars(value)):
            return
        table = as_frame(value).iloc[:, :_MOST_COLUMNS]
        times = self._times(table, frame)
        past = slice(None) if times is None else (times <= self._cutoff) & (times != MISSING)
        weights = 1.0 if times is None else pd.util.hash_array(times[past]) / 2.0**64
        for name, values in table.items():
            numbers = read_column(values).portable()[past]
            is_finite = np.isfinite(numbers)
            numbers = np.where(is_finite, numbers, 0)
            own = replace(event, column=None if is_column else str(name))
            digest = self.digests.setdefault(own, Digest(times is not None))
            digest.sums += (is_finite.sum(), numbers.sum(), (numbers * weights).sum())
            digest.scale += float(np.abs(numbers).sum())

    def _times(self, table: pd.DataFrame, frame: FrameType) -> Instants | None:
        """A column that was taken from a frame is dated by that frame, whatever became of it."""
        inputs = self._inputs
        clocks = [own.dated_by for own in inputs.tables.values() if own.dated_by is not None]
        hosts = [value for value in frame.f_locals.values() if isinstance(value, pd.DataFrame)]
        hosts.sort(key=lambda host: host.index is not table.index)
        for host in (table, *hosts):
            names = key_names(host)
            clock = next((name for name in clocks if name in names), None)
            if clock is not None and (host is table or host.index.equals(table.index)):
                return row_times(key_values(host, clock), clock, inputs)
        for given in (inputs.main, *inputs.tables.values()):
            if table.index.equals(given.frame.index):
                return given.known
        # Rows numbered from 0 could be any rows, unless there is one for each input row.
        is_renumbered = has_default_index(table) and len(table) != len(inputs.main)
        rows = None if is_renumbered else rows_by_index(table, inputs)
        return None if rows is None else inputs.main.known[rows]
