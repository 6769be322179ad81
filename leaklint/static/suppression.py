"""`# leaklint: ignore[rule] reason` comments: what they hide, and which hide nothing."""

import contextlib
import io
import re
import tokenize
from collections.abc import Iterator
from dataclasses import dataclass, field

from leaklint import catalog
from leaklint.errors import InputError
from leaklint.files import shown_path
from leaklint.findings import Finding, Place
from leaklint.static.sources import Cell, Source

_COMMENT = re.compile(r"#\s*leaklint:\s*ignore(?P<file>-file)?\s*(?:\[(?P<rules>[^\]]*)\])?")
_LAYOUT = {tokenize.NL, tokenize.INDENT, tokenize.DEDENT}


@dataclass
class _Suppression:
    """One rule named in a comment. `lines` is its statement's, or None for the whole file."""

    spelled: str
    comment: Place
    lines: range | None
    used: bool = False
    rule: str | None = field(init=False, default=None)
    fault: str | None = field(init=False, default=None)

    def __post_init__(self) -> None:
        try:
            self.rule = catalog.rule(self.spelled).name
        except InputError as error:
            self.fault = str(error) if self.spelled else "It names no rule."

    def covers(self, finding: Finding) -> bool:
        if self.lines is None:
            return finding.rule == self.rule
        is_here = finding.cell == self.comment.cell and finding.line in self.lines
        return is_here and catalog.fault_of(finding.rule) == catalog.fault_of(self.rule or "")


class Suppressions:
    """The suppressions of one file."""

    def __init__(self, source: Source) -> None:
        self._all = [
            suppression
            for cell in source.cells
            if "leaklint:" in cell.code
            for suppression in _suppressions_in(cell, shown_path(source.path))
        ]

    def hide(self, finding: Finding) -> bool:
        covering = [suppression for suppression in self._all if suppression.covers(finding)]
        for suppression in covering:
            suppression.used = True
        return bool(covering)

    def unused(self) -> list[Finding]:
        """A notice for each suppression that `hide` has had no use for."""
        return [
            Finding.of(
                "unused-suppression",
                "check",
                f"This comment suppresses nothing. {idle.fault}"
                if idle.fault
                else f"There is no `{idle.rule}` finding here to suppress.",
                **vars(idle.comment),
            )
            for idle in self._all
            if not idle.used
        ]


def _suppressions_in(cell: Cell, path: str) -> Iterator[_Suppression]:
    for comment, lines in _comments(cell):
        if not (directive := _COMMENT.search(comment.string)):
            continue
        line, offset = comment.start
        place = Place(
            path=path,
            cell=cell.number,
            line=line,
            col=offset + directive.start() + 1,
            end_line=line,
            end_col=offset + directive.end() + 1,
            source=comment.line.rstrip("\r\n"),
        )
        for spelled in (directive["rules"] or "").split(","):
            yield _Suppression(spelled.strip(), place, None if directive["file"] else lines)


def _comments(cell: Cell) -> Iterator[tuple[tokenize.TokenInfo, range | None]]:
    """Each comment, with the lines of the statement that it stands in or above.

    A comment above all of a script's code is about the file, and has no lines.
    """
    pending: list[tokenize.TokenInfo] = []
    start = None
    at_top = cell.number is None
    with contextlib.suppress(tokenize.TokenError, SyntaxError):  # reported as a syntax error
        for token in tokenize.generate_tokens(io.StringIO(cell.code, newline=None).readline):
            if token.type == tokenize.COMMENT and at_top:
                yield token, None
            elif token.type == tokenize.COMMENT:
                pending.append(token)
            elif token.type == tokenize.NEWLINE and start:
                yield from ((comment, range(start, token.start[0] + 1)) for comment in pending)
                pending, start = [], None
            elif token.type not in _LAYOUT:
                start = start or token.start[0]
                at_top = at_top and token.type == tokenize.STRING  # the docstring is not code
    yield from ((comment, range(0)) for comment in pending)
