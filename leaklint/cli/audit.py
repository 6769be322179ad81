"""`leaklint audit`."""

from typing import Annotated, Any

import typer

from leaklint.cli.reporting import publish, with_flags
from leaklint.options.target import AuditOptions


@with_flags(AuditOptions)
def audit(file: Annotated[str, typer.Argument(metavar="FILE[:NAME]")], **given: Any) -> None:
    """Change the future, and report each feature whose past moves."""
    from leaklint.workflows.audit import audit

    publish(lambda: audit(file, **given), given)
