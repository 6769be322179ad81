"""The report as one page that needs no other file and no network."""

from importlib.util import find_spec

from leaklint.errors import InputError
from leaklint.findings import Report
from leaklint.report.view import View

_MOST_FINDINGS_IN_NOTEBOOK = 200


def missing_libraries() -> list[str]:
    return [name for name in ("jinja2", "matplotlib") if find_spec(name) is None]


def render(report: Report, view: View) -> str:
    if missing := missing_libraries():
        raise InputError(
            f"HTML reports need leaklint's `html` extra: `pip install {' '.join(missing)}`."
        )
    from leaklint.report.html.page import fill

    return fill("page.html.jinja", report, show_values=view.show_values)


def render_fragment(report: Report) -> str:
    """For a notebook, which is saved and shared with its output: short, and without values."""
    from leaklint.report.html.page import fill

    return fill("report.html.jinja", report, most_findings=_MOST_FINDINGS_IN_NOTEBOOK)
