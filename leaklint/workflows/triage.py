"""Applies the user's choice of rules, strictness and baseline to what an engine found."""

from collections.abc import Collection
from dataclasses import replace

from leaklint.catalog import Engine
from leaklint.findings import Report
from leaklint.options.report import ReportOptions


def triage(
    report: Report, options: ReportOptions, engine: Engine, covered: Collection[str]
) -> Report:
    """`covered` names the targets that the engine ran on, as their findings' `target` does."""
    findings = [
        replace(finding, severity="warning") if options.strict and not finding.fails else finding
        for finding in report.findings
        if options.reports(finding.rule)
    ]
    return replace(report, findings=findings)
