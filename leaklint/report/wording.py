"""Phrases that several formats share."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from leaklint.figures import Table, counted, percent
from leaklint.findings import Finding, Place, Report, Step
from leaklint.report.escaping import jsonable

_ITEMS_SHOWN = 8
_LONGEST_FACT = 30
_PUNCTUATION = re.compile(r"[()]|[.,:;](?= |$)")
_NUMBER = re.compile(r"[-+\d.,%± ]*")


def location(place: Place) -> str:
    """Such as `features.py:12:5` or `study.ipynb:cell 2:5:8`."""
    cell = f"cell {place.cell}" if place.cell else None
    return ":".join(str(part) for part in (place.path, cell, place.line, place.col) if part)


def subject(finding: Finding) -> str:
    """Where a finding is or, failing that, what was audited."""
    return location(finding) or finding.target or ""


def steps(finding: Finding) -> list[tuple[Step, bool]]:
    """The trail, and for each step whether its line of code is new to the reader."""
    seen = {(finding.path, finding.cell, finding.line)}
    marked = []
    for step in finding.trail:
        line = (step.path, step.cell, step.line)
        marked.append((step, line not in seen))
        seen.add(line)
    return marked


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


def remarks(finding: Finding, show_values: bool) -> list[tuple[str, str]]:
    """What follows a finding's trail, by name. Evidence that is a sentence gets its own line."""
    # The linter's evidence only repeats its trail.
    evidence = jsonable(finding.evidence) if finding.engine != "check" else {}
    news = {name: fact for name, fact in evidence.items() if not _is_told(fact, finding.message)}
    sentences = {n: f for n, f in news.items() if isinstance(f, str) and len(f) > _LONGEST_FACT}
    lines = [
        ("evidence", _facts({n: f for n, f in news.items() if n not in sentences}, ".4g")),
        *((name.replace("_", " "), sentence) for name, sentence in sentences.items()),
        # In full, since a leak may show only in the last digits.
        ("values", _facts(jsonable(finding.values), "") if show_values else ""),
        ("help", finding.help),
    ]
    return [(name, text) for name, text in lines if text]


def _is_told(fact: Any, message: str) -> bool:
    spellings = [str(fact)]
    if isinstance(fact, int | float):
        spellings += [f"{fact:,}", f"{fact:.3f}"]
        spellings += [f"{fact:.1%}", percent(fact)] if 0 <= fact <= 1 else []
    words = f" {_PUNCTUATION.sub(' ', message)} "
    return any(f" {spelling} " in words for spelling in spellings)


def _facts(details: Mapping[str, Any], precision: str) -> str:
    return "; ".join(
        f"{name.replace('_', ' ')}: {_brief(fact, precision)}"
        for name, fact in details.items()
        if fact not in ([], {})
    )


def _brief(value: Any, precision: str) -> str:
    if isinstance(value, dict):
        return f"({_listed([f'{k}: {_brief(item, precision)}' for k, item in value.items()])})"
    if isinstance(value, list):
        return _listed([_brief(item, precision) for item in value])
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return format(value, precision)
    return "none" if value is None else str(value)


def _listed(items: list[str]) -> str:
    more = len(items) - _ITEMS_SHOWN
    return ", ".join(items[:_ITEMS_SHOWN]) + (f" and {more:,} more" if more > 0 else "")
