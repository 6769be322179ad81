"""Writes a report in each output format."""

import json
from dataclasses import asdict

from leaklint.findings import Report


def render(
    report: Report,
    format: str,
    *,
    show_values: bool = False,
    statistics: bool = False,
    terminal: bool = False,
) -> str:
    """`terminal` says that the result goes to one, so text may use its width and colours."""
    findings = [asdict(finding) for finding in report.findings]
    if not show_values:
        findings = [{**finding, "values": {}} for finding in findings]
    body = {"schema": 1, "status": report.status, **asdict(report), "findings": findings}
    return json.dumps(body, indent=2, default=str) + "\n"


def render_for_notebook(report: Report) -> str | None:
    return None
