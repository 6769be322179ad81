"""Applies the repairs that findings carry, and leaves every other byte as it was."""

import difflib
from collections.abc import Iterable
from itertools import accumulate

from leaklint.files import shown_path
from leaklint.findings import Edit, Finding, lines_of
from leaklint.static import notebooks
from leaklint.static.sources import Cell, Source, is_notebook, script_encoding

_Splice = tuple[int, int, str]


def repaired(source: Source, content: bytes, findings: Iterable[Finding]) -> bytes:
    """`content`, which `source` was read from, with each repair that clashes with no other."""
    path = shown_path(source.path)
    cells = {cell.number: cell for cell in source.cells}
    splices: dict[int | None, set[_Splice]] = {number: set() for number in cells}
    for finding in findings:
        if not all(edit.path in (path, None) and edit.cell in cells for edit in finding.edits):
            continue
        wanted = [(edit.cell, _splice(edit, cells[edit.cell])) for edit in finding.edits]
        if all(_fits(splice, cells[cell], splices[cell]) for cell, splice in wanted):
            for cell, splice in wanted:
                splices[cell].add(splice)
    texts = {n: _spliced(cells[n].text, sorted(edits)) for n, edits in splices.items() if edits}
    if not texts:
        return content
    if is_notebook(source.path):
        return notebooks.with_cells_replaced(content, texts)
    return texts[None].encode(script_encoding(content))


def diff(before: Source, after: Source) -> str:
    lines: list[str] = []
    for old, new in zip(before.cells, after.cells, strict=True):
        name = shown_path(before.path) + (f":cell {old.number}" if old.number else "")
        lines += difflib.unified_diff(lines_of(old.text), lines_of(new.text), name, name)
    no_end = "\n" if is_notebook(before.path) else "\n\\ No newline at end of file\n"
    return "".join(line if line.endswith("\n") else line + no_end for line in lines)


def _splice(edit: Edit, cell: Cell) -> _Splice:
    assert edit.line and edit.col and edit.end_line and edit.end_col
    starts = [0, *accumulate(map(len, lines_of(cell.text)))]
    start, end = starts[edit.line - 1] + edit.col, starts[edit.end_line - 1] + edit.end_col
    return start - 1, end - 1, edit.replacement


def _fits(splice: _Splice, cell: Cell, taken: set[_Splice]) -> bool:
    start, end, _ = splice
    if notebooks.is_indented(cell.text) and cell.number:
        return False  # an indented cell was dedented, so its columns are not the user's
    return splice in taken or all(end < other[0] or other[1] < start for other in taken)


def _spliced(text: str, splices: list[_Splice]) -> str:
    pieces, copied = [], 0
    for start, end, replacement in splices:
        pieces += [text[copied:start], replacement]
        copied = end
    return "".join([*pieces, text[copied:]])
