"""What the commands that report share: flags made from their options, output and exit code."""

import inspect
import os
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from leaklint.config import Config
from leaklint.errors import InputError
from leaklint.files import write_atomically
from leaklint.findings import Report
from leaklint.options.declare import PATH, SWITCH, Declaration, declarations
from leaklint.options.report import ReportOptions
from leaklint.report import render

_CONFIG_FLAGS = {
    "config": Declaration(PATH, "Use this config file, not the nearest."),
    "isolated": Declaration(SWITCH, "Use no config file."),
}
_NO_ENTITY = {"no_entity": Declaration(SWITCH, "The data is one series.")}


def with_flags(
    options: type, *, without: Collection[str] = ()
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command a flag for each option. Its `**given` receives those that were typed."""
    declared = declarations(options)
    shared = declarations(ReportOptions)
    flags = {name: declared[name] for name in declared if name not in shared}
    flags |= (_NO_ENTITY if "entity" in declared else {}) | shared | _CONFIG_FLAGS
    flags = {name: flag for name, flag in flags.items() if flag.flag != "" and name not in without}

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        own = [p for p in inspect.signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
        parameters = [*own, *(_parameter(name, flag) for name, flag in flags.items())]

        def run(**values: Any) -> None:
            untyped = {name for name in flags if values[name] in (None, False, [])}
            command(**{name: value for name, value in values.items() if name not in untyped})

        run.__doc__ = command.__doc__
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return run

    return decorate


def _parameter(name: str, declared: Declaration) -> inspect.Parameter:
    kind = declared.kind
    spelling = declared.flag or "--" + name.replace("_", "-")
    flag = typer.Option(spelling, help=declared.help, metavar=kind.metavar, show_default=False)
    typed: Any = bool if kind is SWITCH else list[str] | None if kind.repeats else str | None
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=False if kind is SWITCH else None,
        annotation=Annotated[typed, flag],
    )


def publish(work: Callable[[], Report], given: dict[str, Any], near: str = ".") -> NoReturn:
    """Do the work, write its report as the options say, and exit with the report's code."""
    wanted = {name: value for name, value in given.items() if name in declarations(ReportOptions)}
    options = Config.find(near, given).options(ReportOptions, wanted)
    if options.format == "html":
        render(Report(), "html")  # a missing extra is better refused before a long audit
    with _stdout_sent_to_stderr():
        report = work()
    write_report(report, options)
    raise typer.Exit(0 if options.exit_zero and report.exit_code != 2 else report.exit_code)


def write_report(report: Report, options: ReportOptions) -> None:
    on_screen = sys.stdout.isatty() and not options.output_file
    interactive = on_screen and options.format == "text" and not os.environ.get("CI")
    terminal = on_screen or (bool(os.environ.get("FORCE_COLOR")) and not options.output_file)
    output = render(
        report,
        options.format,
        show_values=options.show_values or interactive,
        statistics=options.statistics,
        terminal=terminal,
    )
    write_output(output, options.output_file)


def write_output(output: str, file: str | None = None) -> None:
    content = output.encode(errors="backslashreplace")
    if file:
        write_atomically(Path(file), content)
        return
    try:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Python would fail again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):  # a reader that has seen enough is no fault
            raise InputError(f"Cannot write the report: {error.strerror}.") from None


@contextmanager
def _stdout_sent_to_stderr() -> Iterator[None]:
    """Keep what the user's code prints, from Python or from C, out of the report."""
    stdout = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        sys.stdout.flush()
        os.dup2(stdout, 1)
        os.close(stdout)
