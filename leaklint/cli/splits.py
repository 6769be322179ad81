"""`leaklint splits`."""

from typing import Annotated, Any

import typer

from leaklint.cli.reporting import publish, with_flags
from leaklint.options.splits import SplitsOptions


@with_flags(SplitsOptions, without=["data"])
def splits(
    path: Annotated[str, typer.Argument(help="The table that is split: a file, folder or URL.")],
    **given: Any,
) -> None:
    """Check validation folds for overlapping labels, and for what that adds to the score."""
    from leaklint.workflows.splits import audit_splits

    publish(lambda: audit_splits(data=path, **given), given)
