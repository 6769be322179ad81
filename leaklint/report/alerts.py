"""What the formats for CI services share: their list of alerts, with paths, text and ids."""

import hashlib
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from leaklint.findings import Finding, Place, Report
from leaklint.report import wording
from leaklint.report.escaping import printable_lines

# These services show alerts and nothing else, so a run that cannot pass must raise one.
INCONCLUSIVE = Finding(
    code="inconclusive",
    rule="inconclusive",
    severity="warning",
    engine="check",
    message="Part of the run could not be checked, so it has not passed.",
    help="Remove the cause that the message names, and run leaklint again.",
)
NOT_RUN = Finding(
    code="not-run",
    rule="not-run",
    severity="error",
    engine="check",
    message="A target could not be run, so it has not passed.",
    help=INCONCLUSIVE.help,
)


def alerts(report: Report) -> list[Finding]:
    """The errors and doubts, then the findings; those that fail come first."""
    stand_ins = [
        replace(model, message=sentence)
        for model, sentences in ((NOT_RUN, report.errors), (INCONCLUSIVE, report.doubts))
        for sentence in sentences
    ]
    return [*stand_ins, *sorted(report.findings, key=lambda finding: not finding.fails)]


def title(finding: Finding) -> str:
    return finding.code if finding.code == finding.rule else f"{finding.code} {finding.rule}"


def headline(finding: Finding) -> str:
    """The message, after whatever of its place the service cannot show."""
    where = ""
    if finding.cell:
        where = f"Cell {finding.cell}" + (f", line {finding.line}: " if finding.line else ": ")
    elif finding.target and not finding.path:
        where = f"{finding.target}: "
    return "\n".join(printable_lines(where + finding.message))


def explanation(finding: Finding, show_values: bool) -> str:
    """The message, trail, evidence and help, a line each."""
    lines = [
        f"{number}. {wording.step_text(finding, step)}"
        for number, step in enumerate(finding.trail, 1)
    ]
    lines += [f"{name}: {text}" for name, text in wording.remarks(finding, show_values)]
    return "\n".join([headline(finding), *printable_lines("\n".join(lines))])


def span_in_file(place: Place) -> Place:
    """A notebook's lines restart in each cell and a table has none, so both get line 1."""
    return place if place.line and not place.cell else Place(line=1)


class Repository:
    """Services want paths from the top of the checkout, wherever in it leaklint was run."""

    def __init__(self) -> None:
        self._here = Path.cwd()
        folders = (self._here, *self._here.parents)
        self._root = next((f for f in folders if os.path.exists(f / ".git")), self._here)

    def path(self, place: Place) -> str:
        """The top folder itself stands in where there is no file."""
        if not place.path or "://" in place.path:
            return place.path or "."
        absolute = Path(os.path.normpath(self._here / place.path))
        inside = absolute.is_relative_to(self._root)
        return (absolute.relative_to(self._root) if inside else absolute).as_posix()


def fingerprints(findings: Iterable[Finding]) -> list[str]:
    """An id for each that outlives moved lines, and tells a second copy from the first."""
    seen: Counter[tuple[str, ...]] = Counter()
    digests = []
    for finding in findings:
        identity = finding.identity
        seen[identity] += 1
        digests.append(hashlib.sha256(ascii((identity, seen[identity])).encode()).hexdigest()[:32])
    return digests
