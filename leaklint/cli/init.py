"""`leaklint init`."""

from typing import Annotated

import typer

from leaklint.cli.reporting import write_output


def init(
    data: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH", help="Also describe this table, in a schema to commit."),
    ] = None,
    with_values: Annotated[
        bool, typer.Option("--with-values", help="Put ranges and categories in the schema.")
    ] = False,
    time: Annotated[
        str | None, typer.Option(metavar="COL", help="The column that dates each row.")
    ] = None,
    entity: Annotated[
        list[str] | None, typer.Option(metavar="COL", help="The columns that name a series.")
    ] = None,
) -> None:
    """Write a first config, and print the hook and workflow snippets. Overwrites nothing."""
    from leaklint.workflows import init as workflow

    keys = {name: key for name, key in (("time", time), ("entity", entity)) if key}
    write_output(workflow.init(data or (), with_values=with_values, **keys))
