"""Finds, by watching a call, the user's statements that step along rows: shifts and windows."""

import sys
from functools import partial
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np
import pandas as pd

from leaklint.findings import Place
from leaklint.runtime.explaining.code import Site, is_blamable, part_making, site_at
from leaklint.runtime.isolation import Failure
from leaklint.runtime.probing.bench import Bench
from leaklint.runtime.probing.stage import Stage

_WINDOWS = frozenset({"shift", "diff", "pct_change", "rolling", "roll", "convolve"})
_RUNNING = ("cum", "ewm", "expanding", "ffill", "bfill", "interpolate", "forward_fill")


def row_steps(bench: Bench, stage: Stage, *, across_entities: bool) -> list[Site | None]:
    """Shifts and windows; or else any step over more rows than one entity has.

    None stands for a step whose source cannot be shown.
    """
    job = partial(_watch, stage, bench.subject.code_root, across_entities=across_entities)
    (sites,) = bench.pool.each([job])
    return [] if isinstance(sites, Failure) else sites


def place_of(column: str, sites: list[Site | None]) -> Place | None:
    """The step that names the column, or else the first."""
    shown = [site for site in sites if site]
    for site in shown:
        if part := part_making(site.node, column):
            return site.place(part)
    return shown[0].place() if shown else None


def _watch(stage: Stage, root: Path | None, *, across_entities: bool) -> list[Site | None]:
    longest = np.bincount(stage.inputs.main.entities).max()
    sites: dict[Site | None, None] = {}

    def on_call(frame: FrameType, _: str, __: Any) -> None:
        name = frame.f_code.co_name
        is_window = name in _WINDOWS or name.startswith("rolling_")
        if not is_window and not (across_entities and name.startswith(_RUNNING)):
            return
        if not across_entities or _may_span_entities(frame, longest, root):
            sites[_users_site(frame, root)] = None

    sys.settrace(on_call)
    try:
        stage.caller(stage.inputs)
    finally:
        sys.settrace(None)
    return list(sites)


def _may_span_entities(frame: FrameType, longest: int, root: Path | None) -> bool:
    """A polars expression does not show the rows that it will run on."""
    library = frame.f_globals.get("__name__", "").partition(".")[0]
    rows = frame.f_locals.get("self")
    if library == "numpy":
        return frame.f_back is not None and is_blamable(frame.f_back.f_code.co_filename, root)
    return library == "polars" or (
        isinstance(rows, pd.Series | pd.DataFrame) and len(rows) > longest
    )


def _users_site(frame: FrameType | None, root: Path | None) -> Site | None:
    while frame is not None and not is_blamable(frame.f_code.co_filename, root):
        frame = frame.f_back
    return frame and site_at(frame.f_code.co_filename, frame.f_lineno)
