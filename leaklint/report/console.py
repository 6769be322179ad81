"""Collects lines of text for a terminal or a log, wrapped and coloured where that applies.

Importing rich would cost the commit hook more than rendering thousands of findings does.
"""

import os
import shutil
import textwrap
import unicodedata

from leaklint.report.escaping import printable_lines, without_runner_commands

_STYLES = {
    "error": "1;31",
    "warning": "1;33",
    "passed": "1;32",
    "frame": "1;34",
    "help": "1;36",
    "strong": "1",
    "faint": "2",
}
_NARROWEST = 40


def display_width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)


class Console:
    """`width` is None in a log, where a message stays on one line so that it can be searched."""

    def __init__(self, terminal: bool) -> None:
        columns = shutil.get_terminal_size((0, 0)).columns if terminal else 0
        self.width = max(columns, _NARROWEST) if columns else None
        capable = os.environ.get("TERM") != "dumb" or bool(os.environ.get("FORCE_COLOR"))
        self._coloured = terminal and capable and not os.environ.get("NO_COLOR")
        self._lines: list[str] = []

    def paint(self, text: str, style: str | None) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._coloured and style and text else text

    def line(self, text: str = "") -> None:
        """Add a line whose user's text has been made printable."""
        self._lines.append(text.rstrip())

    def gap(self) -> None:
        if self._lines and self._lines[-1]:
            self.line()

    def paragraph(
        self,
        lead: str,
        text: str,
        lead_style: str | None = None,
        style: str | None = None,
        indent: int | None = None,
    ) -> None:
        """Add any text after a lead-in of ours. Later lines start at `indent`, or below it."""
        margin = " " * (len(lead) if indent is None else indent)
        for given in printable_lines(text.strip()):
            for part in self._wrapped(given, len(lead), len(margin)):
                self.line(self.paint(lead, lead_style) + self.paint(part, style))
                lead, lead_style = margin, None

    def _wrapped(self, text: str, first_indent: int, indent: int) -> list[str]:
        if self.width is None or first_indent + len(text) <= self.width:
            return [text]
        parts = textwrap.wrap(
            text,
            self.width,
            initial_indent=" " * first_indent,
            subsequent_indent=" " * indent,
            break_long_words=False,
            break_on_hyphens=False,
        )
        return [part[indent if n else first_indent :] for n, part in enumerate(parts)] or [""]

    def text(self) -> str:
        return without_runner_commands("\n".join(self._lines) + "\n")
