"""SARIF 2.1.0, as GitHub code scanning and editors read it."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from leaklint import __version__, catalog
from leaklint.findings import Finding, Place, Report, Step
from leaklint.report import wording
from leaklint.report.alerts import (
    INCONCLUSIVE,
    NOT_RUN,
    Repository,
    alerts,
    fingerprints,
    headline,
    span_in_file,
)
from leaklint.report.json import dumps
from leaklint.report.view import View

_LEVELS = {"error": "error", "warning": "warning", "info": "note"}
_LONGEST_DESCRIPTION = 1024


def render(report: Report, view: View) -> str:
    repository = Repository()
    findings = alerts(report)
    codes = {code: index for index, code in enumerate(sorted({f.code for f in findings}))}
    results = [
        _result(finding, repository, view.show_values)
        | {"ruleIndex": codes[finding.code], "partialFingerprints": {"leaklint/v1": fingerprint}}
        for finding, fingerprint in zip(findings, fingerprints(findings), strict=True)
    ]
    names = {finding.code: finding.rule for finding in findings}
    driver = {"name": "leaklint", "version": __version__, "rules": [_rule(names[c]) for c in codes]}
    run = {
        "tool": {"driver": driver},
        "invocations": [_invocation(report)],
        "columnKind": "unicodeCodePoints",
        "results": results,
        "properties": {"status": report.status, "checked": report.checked},
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=None)


def _rule(name: str) -> dict[str, Any]:
    known: Finding | catalog.Rule
    if name in (INCONCLUSIVE.rule, NOT_RUN.rule):
        known = INCONCLUSIVE if name == INCONCLUSIVE.rule else NOT_RUN
        summary = why = known.message
    else:
        known = catalog.rule(name)
        summary, why = known.summary, " ".join(known.why.split())
    return {
        "id": known.code,
        "name": name,
        "shortDescription": {"text": summary[:_LONGEST_DESCRIPTION]},
        "fullDescription": {"text": why[:_LONGEST_DESCRIPTION]},
        "help": {"text": known.help},
        "defaultConfiguration": {"level": _LEVELS[known.severity]},
    }


def _invocation(report: Report) -> dict[str, Any]:
    lists = (("error", report.errors), ("warning", report.doubts), ("note", report.unchecked))
    return {
        "executionSuccessful": not report.errors and not report.doubts,
        "toolExecutionNotifications": [
            {"level": level, "message": _message(sentence)}
            for level, sentences in lists
            for sentence in sentences
        ],
    }


def _result(finding: Finding, repository: Repository, show_values: bool) -> dict[str, Any]:
    properties = {
        "help": finding.help,
        "feature": finding.feature,
        "target": finding.target,
        "evidence": finding.evidence,
        "values": finding.values if show_values else None,
    }
    result = {
        "ruleId": finding.code,
        "level": _LEVELS[finding.severity],
        "message": _message(headline(finding)),
        "locations": [_location(finding, repository)],
        "properties": {name: value for name, value in properties.items() if value},
    }
    if finding.trail:
        steps = [{"location": _step(step, finding, repository)} for step in finding.trail]
        result["codeFlows"] = [{"threadFlows": [{"locations": steps}]}]
    return result


def _step(step: Step, finding: Finding, repository: Repository) -> dict[str, Any]:
    note = f"{wording.location(step)}: {step.note}" if step.cell else step.note
    return _location(step if step.path else finding, repository) | {"message": _message(note)}


def _location(place: Place, repository: Repository) -> dict[str, Any]:
    span = span_in_file(place)
    region = {
        "startLine": span.line,
        "startColumn": span.col,
        "endLine": span.end_line,
        "endColumn": span.end_col,
    }
    return {
        "physicalLocation": {
            "artifactLocation": {"uri": _uri(repository.path(place))},
            "region": {name: number for name, number in region.items() if number},
        }
    }


def _uri(path: str) -> str:
    if Path(path).is_absolute():
        return Path(path).as_uri()
    return quote(path, safe="/:" if "://" in path else "/", errors="surrogateescape")


def _message(text: str) -> dict[str, str]:
    """SARIF reads `{0}` as a placeholder, and `[text](target)` as a link."""
    if "](" in text:
        text = re.sub(r"[][\\]", r"\\\g<0>", text)
    return {"text": text.replace("{", "{{").replace("}", "}}")}
