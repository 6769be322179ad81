"""Stops the future from leaking into features.

Names are imported on first use, so that the commit hook never pays for pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from leaklint.errors import InputError, LeakError
    from leaklint.findings import Finding, Report
    from leaklint.panel.calendar import complete_calendar
    from leaklint.validation.splitters import PurgedKFold, WalkForward
    from leaklint.workflows.assertions import (
        assert_no_calendar_gaps,
        assert_point_in_time,
        assert_sorted_panel,
        assert_split_gaps,
    )
    from leaklint.workflows.audit import audit
    from leaklint.workflows.check import check
    from leaklint.workflows.data import audit_data
    from leaklint.workflows.splits import audit_splits

__version__ = "0.1.0"

__all__ = [
    "Finding",
    "InputError",
    "LeakError",
    "PurgedKFold",
    "Report",
    "WalkForward",
    "assert_no_calendar_gaps",
    "assert_point_in_time",
    "assert_sorted_panel",
    "assert_split_gaps",
    "audit",
    "audit_data",
    "audit_splits",
    "check",
    "complete_calendar",
]

_HOMES = {
    "Finding": "findings",
    "InputError": "errors",
    "LeakError": "errors",
    "PurgedKFold": "validation.splitters",
    "Report": "findings",
    "WalkForward": "validation.splitters",
    "assert_no_calendar_gaps": "workflows.assertions",
    "assert_point_in_time": "workflows.assertions",
    "assert_sorted_panel": "workflows.assertions",
    "assert_split_gaps": "workflows.assertions",
    "audit": "workflows.audit",
    "audit_data": "workflows.data",
    "audit_splits": "workflows.splits",
    "check": "workflows.check",
    "complete_calendar": "panel.calendar",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'leaklint' has no attribute {name!r}")
    return getattr(import_module(f"leaklint.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
