"""`leaklint data`."""

import gc
import os
from typing import Annotated, Any

import typer

from leaklint.cli.reporting import publish, with_flags
from leaklint.options.data import DataOptions


@with_flags(DataOptions, without=["data"])
def data(
    path: Annotated[str, typer.Argument(help="A table: a file, folder, glob or URL.")],
    **given: Any,
) -> None:
    """Check a table for broken structure, late dates and suspicious columns."""
    # Arrow's own allocator keeps what it frees, which adds a fifth to the peak of a streamed scan.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Once it has freed a large block, glibc reuses each batch's memory instead of mapping it anew.
    bytes(30 << 20)
    # Collecting garbage among pandas' modules, as they load and again at exit, takes 0.1 s.
    gc.disable()
    from leaklint.workflows.data import audit_data

    gc.freeze()
    gc.enable()
    publish(lambda: audit_data(path, **given), given)
