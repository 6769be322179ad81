"""Phrases that several formats share."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from leaklint.figures import Table
from leaklint.findings import Finding, Place, Report, Step
from leaklint.report.escaping import jsonable

_ITEMS_SHOWN = 8
_NUMBER = re.compile(r"[-+\d.,%± ]*")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def location(place: Place) -> str:
    """Such as `features.py:12:5` or `study.ipynb:cell 2:5:8`."""
    cell = f"cell {place.cell}" if place.cell else None
    return ":".join(str(part) for part in (place.path, cell, place.line, place.col) if part)


def subject(finding: Finding) -> str:
    """Where a finding is or, failing that, what was audited."""
    return location(finding) or finding.target or ""


def step_text(finding: Finding, step: Step) -> str:
    nearby = step.line and (step.path, step.cell) == (finding.path, finding.cell)
    where = f"line {step.line}" if nearby else location(step)
    return f"{where}: {step.note}" if where else step.note


def verdict(report: Report) -> tuple[str, str]:
    """A headline, and the sentence that backs it."""
    if report.conclusion:
        return "Demo", report.conclusion
    severities = Counter(finding.severity for finding in report.findings if finding.fails)
    found = " and ".join(counted(number, name) for name, number in sorted(severities.items()))
    gaps = []
    if report.errors:
        gaps.append(f"{counted(len(report.errors), 'target')} could not be run")
    if report.doubts:
        gaps.append("some of it could not be checked")
    if found:
        return "Failed", f"found {'; '.join([found, *gaps])}."
    if gaps:
        return "Inconclusive", f"{' and '.join(gaps)}, so this is not a pass."
    return "Passed", f"no {'new ' if report.baselined else ''}leaks found in what was checked."


def baseline_note(report: Report) -> str:
    return f"The baseline hides {counted(report.baselined, 'known finding')}."


def by_rule(findings: Iterable[Finding]) -> list[list[Finding]]:
    """The findings of each rule: those that fail first, then the commonest."""
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.code, []).append(finding)
    return sorted(groups.values(), key=lambda group: (not any(f.fails for f in group), -len(group)))


def numeric_columns(table: Table) -> list[bool]:
    """Which columns hold only numbers, and so read best aligned to the right."""
    return [
        all(_NUMBER.fullmatch(str(row[column])) for row in table.rows)
        for column in range(len(table.header))
    ]


def facts(details: Mapping[str, Any]) -> list[tuple[str, str]]:
    """A finding's evidence or values, as names and short text."""
    known = jsonable(details).items()
    return [(name.replace("_", " "), _brief(fact)) for name, fact in known if fact not in ([], {})]


def remarks(finding: Finding, show_values: bool) -> list[tuple[str, str]]:
    """What follows a finding's trail, by name. The linter's evidence only repeats its trail."""
    details = {
        "evidence": finding.evidence if finding.engine != "check" else {},
        "values": finding.values if show_values else {},
    }
    lines = [
        (title, "; ".join(f"{name}: {fact}" for name, fact in facts(known)))
        for title, known in details.items()
        if known
    ]
    return [*lines, ("help", finding.help)]


def _brief(value: Any) -> str:
    if isinstance(value, dict):
        return f"({_listed([f'{name}: {_brief(item)}' for name, item in value.items()])})"
    if isinstance(value, list):
        return _listed([_brief(item) for item in value])
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.7g}"
    return "none" if value is None else str(value)


def _listed(items: list[str]) -> str:
    more = len(items) - _ITEMS_SHOWN
    return ", ".join(items[:_ITEMS_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
