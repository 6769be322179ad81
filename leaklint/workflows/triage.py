"""Applies the user's choice of rules, strictness and baseline to what an engine found."""

from collections.abc import Callable, Collection
from dataclasses import replace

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


def has_rules(options: ReportOptions, engine: str) -> bool:
    if options.select is None:
        return True
    chosen = filter(options.reports, options.select | options.extend_select)
    return any(engine in catalog.rule(name).engines for name in chosen)


def require_rules(*jobs: tuple[ReportOptions, str]) -> None:
    """Refuse a run in which no engine has a rule to check."""
    if not any(has_rules(options, engine) for options, engine in jobs):
        engines = " or ".join(dict.fromkeys(f"`{engine}`" for _, engine in jobs))
        raise InputError(f"None of the selected rules is one that {engines} checks.")


def selected(
    report: Report, options: ReportOptions, engine: Engine, covered: Collection[str]
) -> Report:
    report = without(report, lambda finding: not options.reports(finding.rule))
    if not has_rules(options, engine):
        report.unchecked.append(f"None of the selected rules is one that `{engine}` checks.")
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
