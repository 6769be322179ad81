"""A GitLab code quality report."""

from leaklint.findings import Report
from leaklint.report.alerts import Repository, alerts, fingerprints, headline, span_in_file
from leaklint.report.json import dumps
from leaklint.report.view import View

_SEVERITIES = {"error": "critical", "warning": "major", "info": "info"}


def render(report: Report, view: View) -> str:
    repository = Repository()
    findings = alerts(report)
    return dumps(
        [
            {
                "description": f"{finding.rule}: {headline(finding)}",
                "check_name": finding.code,
                "fingerprint": fingerprint,
                "severity": _SEVERITIES[finding.severity],
                "location": {
                    "path": repository.path(finding),
                    "lines": {"begin": span_in_file(finding).line},
                },
            }
            for finding, fingerprint in zip(findings, fingerprints(findings), strict=True)
        ]
    )
