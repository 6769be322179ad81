"""The `leaklint` command: a file per subcommand, and the one boundary for errors."""

import sys
from importlib import import_module
from typing import Annotated

import typer

from leaklint import __version__
from leaklint.errors import InputError, internal_error

COMMANDS = ("check", "audit", "data", "splits", "ci", "init", "explain", "demo")


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"leaklint {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """Stop the future from leaking into features.

    Exit codes: 0 clean, 1 findings, 2 bad usage or input, 3 inconclusive.
    """


def _app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_root)
    # Building a command's flags takes time that the commit hook should not spend on the others.
    for name in [name for name in arguments[:1] if name in COMMANDS] or COMMANDS:
        app.command(name)(getattr(import_module(f"leaklint.cli.{name}"), name))
    return app


def main() -> None:
    try:
        _app(sys.argv[1:])(prog_name="leaklint")
    except Exception as error:
        message = error if isinstance(error, InputError) else internal_error(error)
        print(f"leaklint: {message}", file=sys.stderr)
        sys.exit(2)
