"""One file's result, as JSON types: it crosses from a worker, and is kept in the cache."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from leaklint.files import shown_path
from leaklint.findings import Edit, Finding, Step, lines_of
from leaklint.static.blocks import Block
from leaklint.static.hearsay import Question
from leaklint.static.sources import Cell, Source

Record = dict[str, Any]

# A statistic of all rows can be at fault under two rules. It is reported under one.
_SAME_FAULT = ("whole-history", "fit-before-split")
_FOR_THE_LINTER = ("entry", "block", "settings")
_SEVERITIES = ("info", "warning", "error")


@dataclass
class FileResult:
    """Each finding names the `entry` point that it was seen from, its own `block`, and the
    files of `settings` that its code reads.

    `invoked` lists the definitions that each entry point ran. `digest` stands for the file and
    for the `modules` that were looked up. A crash has none, since it may not happen again.
    """

    findings: list[Record] = field(default_factory=list)
    invoked: dict[str, list[str]] = field(default_factory=dict)
    unparsed: list[Record] = field(default_factory=list)
    unfollowed: list[str] = field(default_factory=list)
    modules: list[str] = field(default_factory=list)
    digest: str = ""
    answers: list[tuple[Question, bool]] = field(default_factory=list)  # by hearsay
    is_test: bool = False


def entry_name(block: Block) -> str:
    return f"{block.source.path}:{block.cell.number}:{block.line}"


def unreadable(source: Source, why: str, cell: Cell | None = None, line: int = 1) -> Record:
    what = "cell" if cell and cell.number else "file"
    lines = lines_of(cell.text) if cell else []
    line = max(min(line, len(lines)), 1)
    return {
        "rule": "syntax-error",
        "message": f"This {what} was not fully checked: {why.rstrip('.')}.",
        "path": shown_path(source.path),
        "cell": cell.number if cell else None,
        "line": line,
        "col": 1,
        "source": "".join(lines[line - 1 : line]).rstrip("\r\n")[:300] or None,
    }


def standing_findings(records: Iterable[Record], callers: Iterable[FileResult]) -> list[Record]:
    """One finding per fault, less those of functions that `callers` show the real use of."""
    invoked = {entry: set(ran) - {entry} for each in callers for entry, ran in each.invoked.items()}
    replaced = _called_entries(invoked)
    unreached = set[str]().union(*(invoked[entry] for entry in invoked.keys() & replaced))
    unreached.difference_update(*(invoked[entry] for entry in invoked.keys() - replaced))
    best: dict[tuple[Any, ...], Record] = {}
    for record in records:
        if record["entry"] in replaced and record["block"] not in unreached:
            continue
        rule = _SAME_FAULT[0] if record["rule"] in _SAME_FAULT else record["rule"]
        is_statistic = rule == _SAME_FAULT[0]  # a z-score's mean and spread are one fault
        columns = () if is_statistic else (record["col"], record["end_line"], record["end_col"])
        key = (rule, record["path"], record["cell"], record["line"], *columns)
        if key not in best or _rank(record) > _rank(best[key]):
            best[key] = record
    return list(best.values())


def _rank(record: Record) -> int:
    return _SEVERITIES.index(record.get("severity", "error"))


def _called_entries(invoked: dict[str, set[str]]) -> set[str]:
    """In a cycle of calls, the first entry point stands for the others."""
    has_caller = set[str]().union(*invoked.values())
    replaced: set[str] = set()
    for entry in sorted(invoked, key=lambda entry: (entry in has_caller, entry)):
        if entry not in replaced:
            replaced |= invoked[entry]
    return replaced


def as_finding(record: Record) -> Finding:
    details = {key: value for key, value in record.items() if key not in _FOR_THE_LINTER}
    details["trail"] = tuple(Step(**step) for step in record.get("trail", ()))
    details["edits"] = tuple(Edit(**edit) for edit in record.get("edits", ()))
    return Finding.of(engine="check", **details)
