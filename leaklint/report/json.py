"""The report for programs."""

import json
from typing import Any

from leaklint.findings import Finding, Place, Report
from leaklint.report.escaping import jsonable
from leaklint.report.view import View

SCHEMA = 1
_TOP_LEVEL_METRICS = ("mistakes",)  # the matrix that is the whole result of `leaklint demo`


def render(report: Report, view: View) -> str:
    return dumps(
        {
            "schema": SCHEMA,
            "status": report.status,
            "findings": [_finding(finding, view.show_values) for finding in report.findings],
            "unchecked": [*report.errors, *report.doubts, *report.unchecked],
            "checked": report.checked,
            "errors": report.errors,
            "baselined": report.baselined,
            "metrics": {k: v for k, v in report.metrics.items() if k not in _TOP_LEVEL_METRICS},
            **{k: v for k, v in report.metrics.items() if k in _TOP_LEVEL_METRICS},
        }
    )


def dumps(document: Any, indent: int | None = 2) -> str:
    """Strict JSON, in which no string holds the `##[` that a CI runner obeys."""
    return json.dumps(jsonable(document), indent=indent).replace("##", "#\\u0023") + "\n"


def _finding(finding: Finding, show_values: bool) -> dict[str, Any]:
    fields = {
        "code": finding.code,
        "rule": finding.rule,
        "severity": finding.severity,
        "engine": finding.engine,
        "message": finding.message,
        "help": finding.help,
        **_place(finding),
        "feature": finding.feature,
        "target": finding.target,
        "reads_future": finding.reads_future or None,
        "evidence": finding.evidence,
        "values": (finding.values or None) if show_values else None,
        "trail": [{**_place(step), "note": step.note} for step in finding.trail] or None,
        "edits": [{**_place(e), "replacement": e.replacement} for e in finding.edits] or None,
    }
    return {name: value for name, value in fields.items() if value is not None}


def _place(place: Place) -> dict[str, Any]:
    names = ("path", "cell", "line", "col", "end_line", "end_col")
    return {name: value for name in names if (value := getattr(place, name)) is not None}
