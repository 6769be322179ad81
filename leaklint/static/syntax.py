"""Tells, without building a tree, which blocks may not be valid Python or are past the limits."""

import re
import symtable
import warnings

from leaklint.static.blocks import Block
from leaklint.static.project import File
from leaklint.static.sources import Cell

REJECTIONS = (SyntaxError, ValueError, RecursionError, MemoryError)

# Somewhat beyond these, Python's parser gives up, and libcst's kills the process.
MAX_NESTING = 200
MAX_CHAIN = 3000

_OPERATORS = "-+*/%&|^@~<>"
_LINKS = re.compile(
    rf'[(\[{{)\]}},\n{re.escape(_OPERATORS)}]|"+|\.(?!\d)|\b(?:and|or|not|if|lambda|await)\b'
)
_BRANCH = re.compile(r"^([ \t]*)(el)?if\b", re.MULTILINE)


def doubtful_blocks(file: File) -> list[Block]:
    """Those in a cell that this Python rejects."""
    rejected = {cell.number for cell in file.source.cells if _is_rejected(cell)}
    return [block for block in file.blocks if block.cell.number in rejected] if rejected else []


def _is_rejected(cell: Cell) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):
            symtable.symtable(cell.code, "", "exec")
    except REJECTIONS:
        return True
    return False


def is_too_deep(bare: str) -> bool:
    if len(bare) < 2 * MAX_NESTING:
        return False
    brackets = sum(map(bare.count, "([{"))
    words = sum(map(bare.count, ("and", "or", "not", "if", "lambda", "await", '" ', '"\n')))
    if brackets <= MAX_NESTING and words + sum(map(bare.count, "." + _OPERATORS)) < MAX_CHAIN / 2:
        return False
    return _has_long_elif(bare) or _has_deep_expression(bare)


def _has_long_elif(bare: str) -> bool:
    branches: dict[str, int] = {}
    for indent, continues in _BRANCH.findall(bare) if bare.count("elif") > MAX_CHAIN else ():
        branches[indent] = branches.get(indent, 0) + 1 if continues else 0
        if branches[indent] > MAX_CHAIN:
            return True
    return False


def _has_deep_expression(bare: str) -> bool:
    outer, chain = [], 0
    for link in _LINKS.findall(bare.replace("\\\n", "")):
        if link in "([{":
            chain += 1
            outer.append(chain)
        elif link in ")]}":
            chain = outer.pop() if outer else 0
        elif link == "," or (link == "\n" and not outer):
            chain = outer[-1] if outer else 0
        elif link != "\n":
            chain += 1
        if chain > MAX_CHAIN or len(outer) > MAX_NESTING:
            return True
    return False
