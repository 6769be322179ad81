"""`leaklint audit`."""

from typing import Annotated, Any

import typer

from leaklint.cli.reporting import publish, with_flags
from leaklint.options.target import AuditOptions
from leaklint.panel.importing import split_reference

_FILES = "Files or notebooks, each with a function, method or variable if you like."


@with_flags(AuditOptions)
def audit(
    files: Annotated[
        list[str] | None, typer.Argument(metavar="[FILE[:NAME]]...", help=_FILES)
    ] = None,
    **given: Any,
) -> None:
    """Change the future, and report each feature whose past moves."""
    from leaklint.workflows.audit import audit_files

    near = str(split_reference(files[0])[0]) if files else "."
    publish(lambda: audit_files(files or [], given), given, near)
