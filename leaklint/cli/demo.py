"""`leaklint demo`."""

import sys
from typing import Annotated, Any

import typer

from leaklint.cli.reporting import with_flags, write_report
from leaklint.config import Config
from leaklint.errors import InputError
from leaklint.options.declare import declarations
from leaklint.options.report import ReportOptions

_FIRST_DEMO = "A1"
_UNUSED_FLAGS = {*declarations(ReportOptions), "config", "isolated"} - {"format", "output_file"}


@with_flags(ReportOptions, without=_UNUSED_FLAGS)
def demo(
    mistake: Annotated[str | None, typer.Argument(help="A1 to A13, or B1 to B5.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Run every pipeline.")] = False,
    small: Annotated[bool, typer.Option("--small", help="Use less data, for speed.")] = False,
    **given: Any,
) -> None:
    """Watch a clean pipeline pass and a broken one be caught, on simulated data."""
    if mistake and everything:
        raise InputError("Name one mistake or give --all, not both.")
    options = Config().options(ReportOptions, given)
    from leaklint.workflows.demo import demo_all, demo_one

    if everything:
        report = demo_all(small=small, progress=_show_progress)
    else:
        report = demo_one(
            mistake or _FIRST_DEMO, small=small or not mistake, progress=_show_progress
        )
    write_report(report, options)
    # Findings are what a demo is for. It fails only if the engines did not do as promised.
    raise typer.Exit(3 if report.doubts else 0)


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(text, file=sys.stderr)
