"""Arranges a report for the templates, which escape all that they are given."""

import re
from base64 import b64encode
from collections import Counter
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from leaklint import __version__, catalog
from leaklint.figures import Figure, Heading, Listing, MovedRows, Table
from leaklint.findings import Finding, Report
from leaklint.report import wording
from leaklint.report.escaping import printable_lines
from leaklint.report.excerpt import excerpt

MOST_COLUMN_PICTURES = 12
_MOST_OPEN_FINDINGS = 8
_CODE_WIDTH = 240
_BACKTICKS = re.compile(r"`([^`\n]+)`")


@dataclass(frozen=True)
class Group:
    rule: catalog.Rule
    severity: str
    count: int
    shown: list[Finding]


def fill(
    template: str, report: Report, *, show_values: bool = False, most_findings: int | None = None
) -> str:
    groups = _groups(report, most_findings)
    column_pictures, others, undrawn = _placed_figures(report)
    page = _templates().get_template(template)
    html = page.render(
        report=report,
        groups=groups,
        column_picture=lambda finding: column_pictures.get(id(finding)),
        figures=others,
        undrawn=undrawn,
        open_each=max(_MOST_OPEN_FINDINGS // max(len(groups), 1), 1),
        show_values=show_values,
    )
    return html.replace("##", "#&#35;") + "\n"  # CI runners obey `##[` in what is printed


def _groups(report: Report, most_findings: int | None) -> list[Group]:
    by_rule = wording.by_rule(report.findings)
    most_each = most_findings and max(most_findings // max(len(by_rule), 1), 1)
    groups = []
    for findings in by_rule:
        ranked = sorted(findings, key=lambda finding: _rank(finding.severity))
        rule = catalog.rule(ranked[0].rule)
        groups.append(Group(rule, ranked[0].severity, len(ranked), ranked[:most_each]))
    return sorted(groups, key=lambda group: _rank(group.severity))


def _rank(severity: str) -> int:
    return ("error", "warning", "info").index(severity)


def _placed_figures(report: Report) -> tuple[dict[int, MovedRows], list[Figure], int]:
    """Columns' pictures by the id of their finding, the other figures, and how many are left out.

    A picture whose column leaks in several targets stays among the others, under its heading.
    """
    leaks: dict[str | None, list[Finding]] = {}
    for finding in report.findings:
        if finding.engine == "audit":
            leaks.setdefault(finding.feature, []).append(finding)
    moved = [f for f in report.figures if isinstance(f, MovedRows) and f.feature in leaks]
    drawn = moved[:MOST_COLUMN_PICTURES]
    copies = Counter(figure.feature for figure in moved)
    attached = {id(leaks[f.feature][0]): f for f in drawn if copies[f.feature] == 1}
    loose = {id(figure) for figure in drawn if copies[figure.feature] > 1}
    rest = [f for f in report.figures if not isinstance(f, MovedRows) or id(f) in loose]
    others = [
        figure
        for figure, following in zip(rest, [*rest[1:], None], strict=False)
        if not isinstance(figure, Heading) or not isinstance(following, Heading | None)
    ]
    return attached, others, len(moved) - len(drawn)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("leaklint.report.html"),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["prose"] = _prose
    for kind in (Heading, Table, Listing):
        templates.tests[kind.__name__.lower()] = lambda figure, kind=kind: isinstance(figure, kind)
    script = (Path(__file__).parent / "templates" / "filter.js").read_text(encoding="utf-8")
    templates.globals.update(
        script=Markup(script),
        script_hash=f"sha256-{b64encode(sha256(script.encode()).digest()).decode()}",
        version=__version__,
        wording=wording,
        excerpt=lambda place: excerpt(place, _CODE_WIDTH),
        picture=_picture,
    )
    return templates


def _as_text(value: Any) -> Any:
    if isinstance(value, Markup) or not isinstance(value, str) or value.isprintable():
        return value
    return "\n".join(printable_lines(value))


def _prose(text: str) -> Markup:
    """Escaped text, in which what stands between backticks is set as code."""
    return Markup(_BACKTICKS.sub(r"<code>\1</code>", str(escape(_as_text(text)))))


def _picture(figure: Figure) -> Any:
    from leaklint.report.html.pictures import draw  # matplotlib takes a while to import

    return draw(figure)
