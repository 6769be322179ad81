"""`leaklint check`."""

import atexit
import gc
import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from leaklint.cli.reporting import publish, with_flags, write_output
from leaklint.errors import InputError
from leaklint.options.check import CheckOptions
from leaklint.workflows import check as workflow


@with_flags(CheckOptions)
def check(
    paths: Annotated[
        list[str] | None, typer.Argument(help="Files or folders; `-` is standard input.")
    ] = None,
    fix: Annotated[bool, typer.Option("--fix", help="Make the evident repairs.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Print those repairs instead.")] = False,
    stdin_filename: Annotated[
        str | None, typer.Option(metavar="PATH", help="The file that standard input stands for.")
    ] = None,
    **given: Any,
) -> None:
    """Find leaks in Python files and notebooks, without running them."""
    # A check makes little garbage, and looking for it, on the way and at exit, costs a fifth more.
    gc.disable()
    atexit.register(gc.freeze)
    named, contents = paths or [], {}
    if stdin_filename or "-" in named:
        name = stdin_filename or "-"
        named = [name, *(path for path in named if path != "-")]
        contents[Path(os.path.abspath(name))] = sys.stdin.buffer.read()
    if fix and (diff or contents):
        raise InputError(
            "`--fix` rewrites files: it goes with neither `--diff` nor standard input."
        )
    near = named[0] if named else "."
    if fix:
        publish(lambda: workflow.check(named, fix=True, **given), given, near)
    run = workflow.Check(named, given, contents)
    if diff:
        _print_diff(run, given.get("output_file"))
    publish(run.report, given, near)


def _print_diff(run: workflow.Check, file: str | None) -> None:
    report = run.report()
    write_output(run.diff(), file)
    failing = [finding for finding in report.findings if finding.fails]
    repairable = sum(bool(finding.edits) for finding in failing)
    summary = f"Findings: {len(failing)}; with an evident repair: {repairable}."
    print(summary, *report.errors, *report.doubts, sep="\n", file=sys.stderr)
    raise typer.Exit(report.exit_code)
