"""Applies the user's choice of rules, strictness and baseline to what an engine found."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from leaklint import catalog
from leaklint.catalog import Engine
from leaklint.errors import InputError
from leaklint.findings import Finding, Report
from leaklint.options.report import ReportOptions
from leaklint.workflows import baseline


def triage(
    report: Report, options: ReportOptions, engine: Engine, covered: Collection[str]
) -> Report:
    """`covered` names the targets that the engine ran on, as their findings' `target` does."""
    return against_baseline(selected(report, options, engine, covered), options)


def require_rules(options: ReportOptions, given: Mapping[str, Any], engine: Engine) -> None:
    """A config's `select` serves every command. One that is given to a command must suit it."""
    if "select" in given and options.select is not None:
        chosen = filter(options.reports, options.select | options.extend_select)
        if not any(engine in catalog.rule(name).engines for name in chosen):
            raise InputError(f"None of the selected rules is one that `{engine}` checks.")


def selected(
    report: Report, options: ReportOptions, engine: Engine, covered: Collection[str]
) -> Report:
    report = without(report, lambda finding: not options.reports(finding.rule))
    if options.strict:
        report.findings = [
            f if f.fails else replace(f, severity="warning") for f in report.findings
        ]
    if not report.doubts and not report.errors:
        report.covered = {(engine, target) for target in covered}
    return report


def against_baseline(report: Report, options: ReportOptions) -> Report:
    if options.write_baseline:
        written = baseline.update(options.write_baseline, report, options.reports)
        report = replace(report, checked=[*report.checked, written])
    if not (path := options.write_baseline or options.baseline):
        return report
    rest = without(report, baseline.matcher(path))
    rest.baselined += len(report.findings) - len(rest.findings)
    return rest


def without(report: Report, hide: Callable[[Finding], bool]) -> Report:
    """The report less some findings. Code that was never read stays on it as a blind spot."""
    rest = replace(report, findings=[], unchecked=list(report.unchecked))
    for finding in report.findings:
        if not hide(finding):
            rest.findings.append(finding)
        elif finding.rule == "syntax-error":
            cell = f", cell {finding.cell}," if finding.cell else ""
            rest.unchecked.append(f"{finding.path}{cell} cannot be parsed.")
    return rest
