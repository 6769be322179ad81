"""What every engine returns: findings, gathered in a report."""

import io
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from leaklint import catalog
from leaklint.catalog import Engine, Severity
from leaklint.errors import LeakError

if TYPE_CHECKING:
    from leaklint.figures import Figure

Status = Literal["clean", "leak", "inconclusive"]

_STRING_OR_COMMENT = re.compile(r"""("[^"\n]*"|'[^'\n]*')|#.*""")
_WORD_OR_OPERATOR = re.compile(r"\w+|[-+*/<>=~&|:]")
_OPTIONAL_ZERO = re.compile(r"(?<![\w.])0(?=\.)|(?<=\.)0(?!\w)")


def lines_of(text: str) -> list[str]:
    """Lines as Python counts them, ends kept; `str.splitlines` also breaks at form feeds."""
    return io.StringIO(text, newline="").readlines()


def _on_one_line(code: str) -> str:
    return " ".join(_STRING_OR_COMMENT.sub(r"\1", code).split())


def unformatted(code: str) -> str:
    """Code without all that a formatter may change: spacing, quotes, brackets, commas, case."""
    return " ".join(_WORD_OR_OPERATOR.findall(_OPTIONAL_ZERO.sub("", code.lower())))


@dataclass(frozen=True, kw_only=True)
class Place:
    """A file, or a span of source in it.

    Lines and columns count characters from 1, and `end_col` is exclusive. In a notebook, `cell`
    counts all cells from 1 and lines restart in each. `source` holds the span's whole lines.
    """

    path: str | None = None
    cell: int | None = None
    line: int | None = None
    col: int | None = None
    end_line: int | None = None
    end_col: int | None = None
    source: str | None = None

    @property
    def snippet(self) -> str:
        """The code of the span itself, on one line and without comments."""
        lines = lines_of(self.source or "")
        if lines and self.col and self.end_col:
            lines[-1] = lines[-1][: self.end_col - 1]
            lines[0] = lines[0][self.col - 1 :]
        return _on_one_line("".join(lines))


@dataclass(frozen=True, kw_only=True)
class Step(Place):
    """One step on the way from where the future entered to where it became a feature."""

    note: str


@dataclass(frozen=True, kw_only=True)
class Edit(Place):
    """Part of the one evident repair: the text to put in place of this span."""

    replacement: str


@dataclass(frozen=True, kw_only=True)
class Finding(Place):
    """One fault.

    Cell values and entity ids belong in `values` alone, which reports leave out unless the user
    asks. `evidence` and `values` hold JSON types. `target` names the function or table audited.
    """

    code: str
    rule: str
    severity: Severity
    engine: Engine
    message: str
    help: str
    feature: str | None = None
    target: str | None = None
    expression: str | None = None  # all of the faulty code, where the span shows only its end
    reads_future: bool = False
    edits: tuple[Edit, ...] = ()
    trail: tuple[Step, ...] = ()
    evidence: dict[str, Any] = field(default_factory=dict)
    values: dict[str, Any] = field(default_factory=dict, repr=False)

    @classmethod
    def of(cls, rule: str, engine: Engine, message: str, **details: Any) -> "Finding":
        """A finding with its rule's code, and the rule's severity and help unless given."""
        known = catalog.rule(rule)
        details = {"severity": known.severity, "help": known.help, **details}
        return cls(code=known.code, rule=known.name, engine=engine, message=message, **details)

    @property
    def fails(self) -> bool:
        return self.severity != "info"

    @property
    def subject(self) -> str:
        """What is at fault within its target: the code for `check`, and otherwise the column."""
        if self.engine != "check":
            return self.feature or ""
        return _on_one_line(self.expression) if self.expression else self.snippet

    @property
    def identity(self) -> tuple[str, ...]:
        """Stays the same when lines move or are reformatted. Copies of one fault share it."""
        subject = unformatted(self.subject) if self.engine == "check" else self.subject
        return self.engine, self.target or self.path or "", self.rule, subject


@dataclass(repr=False)
class Report:
    """The result of one command.

    `checked` says what was looked at and how. `unchecked` lists the blind spots, and `doubts`
    those that are too large for a pass. `errors` names the targets that could not be run, and
    `covered` those that were checked in full, so that a baseline may forget their old findings.
    """

    findings: list[Finding] = field(default_factory=list)
    checked: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    metrics: dict[str, Any] = field(default_factory=dict)
    figures: "list[Figure]" = field(default_factory=list)
    conclusion: str | None = None  # replaces the verdict where findings are the point: the demo
    baselined: int = 0
    covered: set[tuple[Engine, str]] = field(default_factory=set)

    @classmethod
    def joined(cls, reports: Iterable["Report"]) -> "Report":
        whole = cls()
        for part in reports:
            whole.findings += part.findings
            whole.checked += part.checked
            whole.unchecked += part.unchecked
            whole.doubts += part.doubts
            whole.errors += part.errors
            whole.metrics |= part.metrics
            whole.figures += part.figures
            whole.baselined += part.baselined
            whole.covered |= part.covered
        return whole

    @property
    def status(self) -> Status:
        if any(finding.fails for finding in self.findings):
            return "leak"
        return "inconclusive" if self.doubts or self.errors else "clean"

    @property
    def exit_code(self) -> int:
        return 2 if self.errors else {"clean": 0, "leak": 1, "inconclusive": 3}[self.status]

    @property
    def leaky_columns(self) -> set[str]:
        """The output columns that were shown to read the future."""
        return {f.feature for f in self.findings if f.reads_future and f.feature is not None}

    def raise_for_leaks(self) -> None:
        """Raise `LeakError` unless the status is "clean": what was not checked has not passed."""
        if self.status != "clean":
            raise LeakError(str(self), self)

    def render(self, format: str = "text", *, show_values: bool = False) -> str:
        """The report in any format that `--format` takes."""
        from leaklint.report import render

        return render(self, format, show_values=show_values)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"<Report {self.status}, {len(self.findings)} findings>"

    def _repr_html_(self) -> str | None:
        from leaklint.report import render_for_notebook

        return render_for_notebook(self)
