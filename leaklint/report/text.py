"""The report for a terminal or a log."""

from leaklint.figures import Figure, Heading, Listing, Table, counted
from leaklint.findings import Finding, Place, Report
from leaklint.report import wording
from leaklint.report.console import Console, display_width
from leaklint.report.escaping import printable, printable_lines
from leaklint.report.excerpt import excerpt
from leaklint.report.view import View

_LOG_WIDTH = 200
_VERDICT_STYLES = {"leak": "error", "inconclusive": "warning", "clean": "passed"}


def render(report: Report, view: View) -> str:
    console = Console(view.terminal)
    if view.statistics:
        _statistics(console, report)
    else:
        failing = [finding for finding in report.findings if finding.fails]
        for previous, finding in zip([None, *failing], failing, strict=False):
            _finding(console, finding, previous, view.show_values)
        _figures(console, report.figures)
    _coverage(console, report)
    _summary(console, report)
    return console.text()


def _finding(
    console: Console, finding: Finding, previous: Finding | None, show_values: bool
) -> None:
    console.gap()
    lead = f"{finding.severity} {finding.code} {finding.rule}: "
    console.paragraph(lead, finding.message, finding.severity, "strong", indent=2)
    gutter = len(str(max(place.end_line or place.line or 0 for place in (finding, *finding.trail))))
    if subject := wording.subject(finding):
        console.line(console.paint(" " * gutter + "--> ", "frame") + printable(subject))
    if not previous or (wording.subject(previous), previous.end_col) != (subject, finding.end_col):
        _frame(console, finding, gutter, finding.severity)
    margin = " " * gutter + " = "
    _trail(console, finding, f"{margin}trail: ")
    for name, text in wording.remarks(finding, show_values):
        lead_style = "help" if name == "help" else "frame"
        console.paragraph(f"{margin}{printable(name)}: ", text, lead_style)


def _trail(console: Console, finding: Finding, lead: str) -> None:
    margin = " " * len(lead)
    for number, (step, shows_code) in enumerate(wording.steps(finding), 1):
        start = f"{lead if number == 1 else margin}{number}. "
        console.paragraph(start, wording.step_text(finding, step), "frame")
        room = (console.width or _LOG_WIDTH) - len(start) - 2
        for line in excerpt(step, room)[:1] if shows_code else []:
            code = f"| {line.before}{line.marked}{line.after}"
            console.line(" " * len(start) + console.paint(code, "faint"))


def _frame(console: Console, place: Place, gutter: int, style: str) -> None:
    lines = excerpt(place, (console.width or _LOG_WIDTH) - gutter - 3)
    if not lines:
        return
    rail = console.paint(" " * gutter + " |", "frame")
    console.line(rail)
    for line in lines:
        if line.number is None:
            console.line(console.paint(" " * gutter + " :", "frame"))
            continue
        number = console.paint(f"{line.number:>{gutter}} | ", "frame")
        console.line(number + line.before + line.marked + line.after)
        if line.marked:
            carets = console.paint("^" * display_width(line.marked), style)
            console.line(rail + " " * (1 + display_width(line.before)) + carets)


def _statistics(console: Console, report: Report) -> None:
    groups = wording.by_rule(report.findings)
    digits = len(str(len(report.findings)))
    for group in groups:
        first = group[0]
        fails = any(finding.fails for finding in group)
        code = console.paint(first.code, "error" if fails else "faint")
        console.line(f"{len(group):>{digits}}  {code}  {first.rule}{'' if fails else ' (info)'}")


def _figures(console: Console, figures: list[Figure]) -> None:
    heading = ""
    for figure in figures:
        if isinstance(figure, Heading):
            heading = f" ({figure.title})"
        elif isinstance(figure, Table | Listing):
            console.gap()
            console.paragraph("", figure.title + heading, style="strong")
            if isinstance(figure, Table):
                _table(console, figure)
            else:
                _listing(console, figure)


def _table(console: Console, table: Table) -> None:
    rows = [[printable(str(cell)) for cell in row] for row in (table.header, *table.rows)]
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    if console.width and sum(widths) + 2 * len(widths) > console.width:
        _table_as_records(console, rows[0], rows[1:])
    else:
        numeric = wording.numeric_columns(table)
        for number, row in enumerate(rows):
            cells = "  ".join(map(_padded, row, widths, numeric))
            console.line("  " + console.paint(cells, None if number else "faint"))
    if table.note:
        console.paragraph("  ", table.note, style="faint")


def _padded(cell: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - display_width(cell))
    return padding + cell if to_the_right else cell + padding


def _table_as_records(console: Console, header: list[str], rows: list[list[str]]) -> None:
    for first, *others in rows:
        cells = [f"{name}: {cell}" for name, cell in zip(header[1:], others, strict=True) if cell]
        console.paragraph("  ", f"{first}: {'; '.join(cells)}", indent=4)


def _listing(console: Console, listing: Listing) -> None:
    for line in printable_lines(listing.text.rstrip()):
        change = {"+": "passed", "-": "error"}.get(line[:1]) if listing.language == "diff" else None
        console.line("    " + console.paint(line, change))


def _coverage(console: Console, report: Report) -> None:
    console.gap()
    for title, sentences, style in (
        ("Checked", report.checked, "strong"),
        ("Not checked", report.unchecked, "strong"),
        ("Inconclusive", report.doubts, "warning"),
        ("Could not run", report.errors, "error"),
    ):
        if sentences:
            console.line(console.paint(f"{title}:", style))
        for sentence in dict.fromkeys(sentences):
            console.paragraph("  - ", sentence)


def _summary(console: Console, report: Report) -> None:
    console.gap()
    if notes := [finding for finding in report.findings if not finding.fails]:
        rules = ", ".join(f"{group[0].rule} {len(group):,}" for group in wording.by_rule(notes))
        hidden = f"{counted(len(notes), 'info finding')} not shown ({rules})"
        console.paragraph("", f"{hidden}; see --strict.", style="faint")
    if fixable := sum(1 for finding in report.findings if finding.edits and finding.fails):
        repairs = counted(fixable, "finding")
        console.paragraph("", f"--fix can repair {repairs}; --diff shows how.", style="faint")
    if report.baselined:
        console.paragraph("", wording.baseline_note(report), style="faint")
    headline, detail = wording.verdict(report)
    style = "strong" if report.conclusion else _VERDICT_STYLES[report.status]
    console.paragraph(f"{headline}: ", detail, style)
