"""Calls the function once on made-up tables, and says how far it got and what it lacked."""

import linecache
import re
import sys
import traceback
from dataclasses import dataclass, field, replace
from functools import cache
from types import FrameType
from typing import Any

import pandas as pd

from leaklint.errors import InputError
from leaklint.panel.importing import is_users, user_traceback
from leaklint.runtime.target.binding import Bound
from leaklint.runtime.target.given import output_of

_QUOTED = re.compile(r"""['"]([^'"\n]{1,80})['"]""")
# How pandas, polars and scikit-learn name the columns that they lack.
_LACKING = re.compile(
    r"""(?:has\ no\ attribute | unable\ to\ find\ column | Column\ not\ found: | ^name
    | columns\ are\ missing: | Level(?=\ \S+\ not\ found) | level\ name(?=\ \S+\ is\ not)
    | Requested\ level )\ ?(\{.*?\}|\S+)""",
    re.VERBOSE,
)
_FEWEST_ROWS = 5


@dataclass(frozen=True)
class Trial:
    """`error` is None if the call returned.

    After an error, `lacking` names the columns that it asked for, `seen` those of the frame that
    it asked, and `code` is the user's failing lines. After a return, `empty` and `constant` name
    the output columns that the data did not bring to life, and `skipped` the order-dependent
    lines that never ran.
    """

    progress: tuple[int, ...] = ()
    error: str | None = None
    lacking: list[str] = field(default_factory=list)
    seen: list[str] = field(default_factory=list)
    code: str = ""
    rows: int = 0
    empty: list[str] = field(default_factory=list)
    constant: list[str] = field(default_factory=list)
    skipped: list[tuple[str, int]] = field(default_factory=list)

    @property
    def is_idle(self) -> bool:
        return self.rows < _FEWEST_ROWS

    @property
    def merit(self) -> tuple[Any, ...]:
        if self.error:
            return (False, self.progress)
        return (True, not self.is_idle, -len(self.empty), -len(self.constant))


def run_trial(bound: Bound) -> Trial:
    lines: set[tuple[str, int]] = set()
    is_theirs = cache(is_users)

    def trace(frame: FrameType, event: str, _: Any) -> Any:
        if not is_theirs(frame.f_code.co_filename):
            return None
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return trace

    sys.settrace(trace)
    try:
        output = output_of(bound, {name: table.copy() for name, table in bound.inputs.items()})
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        return _failed(error, len(lines))
    finally:
        sys.settrace(None)
    files = {file for file, _ in lines}
    skipped = [
        line for line in bound.call.found.ordered_lines if line[0] in files and line not in lines
    ]
    return replace(_returned(output, bound), skipped=skipped)


def _returned(output: pd.DataFrame, bound: Bound) -> Trial:
    passed_on = {name for table in bound.inputs.values() for name in table.columns}
    found = bound.call.found
    filtered = passed_on - found.made if output.shape[1] > 1 else set()  # to one value, maybe
    columns = [(str(name), v) for name, v in output.items() if name not in found.row_local]
    empty = [name for name, values in columns if values.isna().all()]
    constant = [
        name
        for name, values in columns
        if name not in filtered and values.dropna().astype(str).nunique() == 1
    ]
    return Trial(rows=len(output) if output.shape[1] else 0, empty=empty, constant=constant)


def _failed(error: BaseException, lines_run: int) -> Trial:
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    own = [f for f in traceback.extract_tb(error.__traceback__) if is_users(f.filename)]
    tables = [t for frame in frames if (t := _table_in(frame)) is not None]
    code = [
        linecache.getline(frame.filename, number)
        for frame in own[-2:]
        for number in range(frame.lineno or 0, (frame.end_lineno or 0) + 1)
    ]
    return Trial(
        progress=(lines_run, *(frame.end_colno or 0 for frame in own[-1:])),
        error=user_traceback(error),
        lacking=_lacking(error) or (_lacking(error.__cause__) if error.__cause__ else []),
        seen=[str(name) for name in tables[0].columns] if tables else [],
        code="".join(code),
    )


def _table_in(frame: FrameType) -> pd.DataFrame | None:
    owner = frame.f_locals.get("self")
    owner = (
        vars(owner).get("obj") if type(owner).__name__.endswith(("GroupBy", "Indexer")) else owner
    )
    return owner if isinstance(owner, pd.DataFrame) else None


def _lacking(error: BaseException) -> list[str]:
    message = str(error.args[0]) if error.args else ""
    if isinstance(error, AttributeError) and "DataFrame" not in message and "Pandas" not in message:
        return []
    if match := _LACKING.search(message):
        return _QUOTED.findall(match[1]) or [match[1].strip("();")]
    if not isinstance(error, KeyError) and "ColumnNotFound" not in type(error).__name__:
        return _QUOTED.findall(message) if re.search("missing|required", message, re.I) else []
    listed = re.search(r"\[(['\"].*?)\]", message, re.DOTALL)
    if listed or isinstance(error.args[0], str):
        return _QUOTED.findall(listed[1] if listed else message)[:100] or [
            message.partition("\n")[0]
        ]
    return []
