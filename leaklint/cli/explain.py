"""`leaklint explain`."""

from typing import Annotated

import typer

from leaklint import catalog
from leaklint.cli.reporting import write_output
from leaklint.workflows import explain as workflow


def explain(
    rule: Annotated[str | None, typer.Argument(help="A rule's name or code.")] = None,
) -> None:
    """Say what a rule means, with examples; or list the rules."""
    write_output(workflow.explain(catalog.rule(rule)) if rule else workflow.list_rules())
