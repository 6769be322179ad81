"""Writes a report in each output format. A format's module is imported only when asked for."""

from importlib import import_module

from leaklint.errors import InputError, did_you_mean
from leaklint.findings import Report
from leaklint.options.report import FORMATS
from leaklint.report.view import View


def render(
    report: Report,
    format: str,
    *,
    show_values: bool = False,
    statistics: bool = False,
    terminal: bool = False,
) -> str:
    """`terminal` says that the result goes to one, so text may use its width and colours."""
    if format not in FORMATS:
        hint = did_you_mean(format, FORMATS) or f" The formats are {', '.join(FORMATS)}."
        raise InputError(f"There is no format '{format}'.{hint}")
    view = View(show_values=show_values, statistics=statistics, terminal=terminal)
    return import_module(f"leaklint.report.{format}").render(report, view)


def render_for_notebook(report: Report) -> str | None:
    """None without the `html` extra, so that Jupyter shows the text."""
    from leaklint.report import html

    return None if html.missing_libraries() else html.render_fragment(report)
