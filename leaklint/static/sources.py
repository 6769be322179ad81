"""Python files and notebooks, as cells of code."""

import io
import tokenize
from dataclasses import dataclass
from pathlib import Path

from leaklint.static import notebooks

MAX_SCRIPT_BYTES = 10_000_000
MAX_NOTEBOOK_BYTES = 500_000_000


@dataclass(frozen=True)
class Cell:
    """A script is one cell with no number.

    `text` is what the user wrote. `code` is the same with IPython's own syntax masked, so that
    it parses as Python with every line and column in its place.
    """

    number: int | None
    text: str
    code: str


@dataclass(frozen=True)
class Source:
    """`path` is absolute. A file that cannot be read has no cells, and a `problem`."""

    path: Path
    cells: tuple[Cell, ...] = ()
    problem: str | None = None


def read_source(path: Path) -> Source:
    limit = MAX_NOTEBOOK_BYTES if is_notebook(path) else MAX_SCRIPT_BYTES
    try:
        if path.stat().st_size > limit:
            return Source(path, problem=f"it is larger than the limit of {limit // 10**6} MB")
        return source_of(path, path.read_bytes())
    except OSError as error:
        return Source(path, problem=(error.strerror or "it cannot be opened").lower())


def source_of(path: Path, content: bytes) -> Source:
    try:
        if is_notebook(path):
            return Source(path, tuple(Cell(*cell) for cell in notebooks.python_cells(content)))
        text = content.decode(script_encoding(content))
        return Source(path, (Cell(None, text, text),))
    except (SyntaxError, ValueError, LookupError) as error:
        return Source(path, problem=str(error))


def script_encoding(content: bytes) -> str:
    return tokenize.detect_encoding(io.BytesIO(content).readline)[0]


def is_notebook(path: Path) -> bool:
    return path.suffix.lower() == ".ipynb"
