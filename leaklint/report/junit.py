"""JUnit XML: a suite per file, and a case per finding."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from leaklint.findings import Finding, Report
from leaklint.report import wording
from leaklint.report.alerts import INCONCLUSIVE, NOT_RUN, alerts, explanation, headline, title
from leaklint.report.escaping import printable
from leaklint.report.view import View


def render(report: Report, view: View) -> str:
    by_file: dict[str, list[Finding]] = {}
    for finding in alerts(report):
        name = printable(finding.path or finding.target or "leaklint")
        by_file.setdefault(name, []).append(finding)
    root = Element("testsuites", name="leaklint")
    for name, findings in by_file.items():
        root.append(_suite(name, findings, view.show_values))
    if report.status == "clean":
        suite = SubElement(root, "testsuite", name="leaklint")
        SubElement(suite, "testcase", name="No leaks found", classname="leaklint")
    for element in (root, *root):
        element.set("tests", str(len(element.findall(".//testcase"))))
        for attribute, tag in (
            ("failures", "failure"),
            ("errors", "error"),
            ("skipped", "skipped"),
        ):
            element.set(attribute, str(len(element.findall(f".//{tag}"))))
    indent(root)
    xml = tostring(root, encoding="unicode").replace("##", "#&#35;")  # CI runners obey `##[`
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'


def _suite(name: str, findings: list[Finding], show_values: bool) -> Element:
    suite = Element("testsuite", name=name)
    seen: Counter[str] = Counter()
    for finding in findings:
        parts = (title(finding), finding.feature, wording.location(finding))
        case_name = printable(" ".join(part for part in parts if part))
        seen[case_name] += 1
        if seen[case_name] > 1:  # services keep only one case of each name
            case_name += f" ({seen[case_name]})"
        case = SubElement(suite, "testcase", name=case_name, classname=name)
        outcome = SubElement(case, _outcome(finding), message=headline(finding))
        # Quoted, so that no line of it can start with a CI runner's `::`.
        outcome.text = explanation(finding, show_values).replace("\n", "\n| ")
    return suite


def _outcome(finding: Finding) -> str:
    if finding.code in (INCONCLUSIVE.code, NOT_RUN.code):
        return "error"
    return "failure" if finding.fails else "skipped"
