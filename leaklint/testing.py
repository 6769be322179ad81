"""For use in a test suite."""

from collections.abc import Callable
from typing import Any

from leaklint.errors import LeakError
from leaklint.findings import Report
from leaklint.workflows.audit import audit


def assert_no_leaks(build: Callable[..., Any] | Any, data: Any = None, **options: Any) -> Report:
    """Audit `build`, and fail with the report unless it is clean; inconclusive fails too.

    Takes the arguments of `leaklint.audit`.
    """
    __tracebackhide__ = True  # pytest then shows the user's line, not ours
    report = audit(build, data, **options)
    if report.status != "clean":
        raise LeakError("\n" + report.render(show_values=options.get("show_values", False)), report)
    return report
