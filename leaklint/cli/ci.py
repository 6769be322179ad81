"""`leaklint ci`."""

from typing import Any

from leaklint.cli.reporting import publish, with_flags
from leaklint.options.report import ReportOptions


@with_flags(ReportOptions)
def ci(**given: Any) -> None:
    """Run every check, audit, table and split in the config, as one report."""
    from leaklint.workflows import ci as workflow

    publish(lambda: workflow.ci(**given), given)
