"""GitHub Actions annotations."""

from leaklint.findings import Finding, Report
from leaklint.report import wording
from leaklint.report.alerts import Repository, alerts, explanation, span_in_file, title
from leaklint.report.escaping import printable, without_runner_commands
from leaklint.report.view import View

_COMMANDS = {"error": "error", "warning": "warning", "info": "notice"}
_IN_TEXT = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_TEXT | str.maketrans({":": "%3A", ",": "%2C"})


def render(report: Report, view: View) -> str:
    repository = Repository()
    lines = [_annotation(alert, repository, view.show_values) for alert in alerts(report)]
    return "".join(f"{line}\n" for line in lines)


def _annotation(finding: Finding, repository: Repository, show_values: bool) -> str:
    properties: dict[str, object] = {}
    if finding.path:
        span = span_in_file(finding)
        properties = {"file": repository.path(finding), "line": span.line}
        if span.end_line in (None, span.line):
            properties |= {"col": span.col, "endColumn": span.end_col}
        else:  # GitHub refuses columns on a span of several lines
            properties["endLine"] = span.end_line
    properties["title"] = f"leaklint {title(finding)}"
    listed = ",".join(
        f"{name}={printable(str(value)).translate(_IN_PROPERTY)}"
        for name, value in properties.items()
        if value is not None
    )
    text = explanation(finding, show_values)
    if finding.path and not finding.cell:  # the job's log shows the text alone
        text = f"{printable(wording.location(finding))}: {text}"
    body = without_runner_commands(f"{listed}::{text.translate(_IN_TEXT)}")
    return f"::{_COMMANDS[finding.severity]} {body}"
