"""Cuts a file into definitions and runs of statements, so that each is parsed only if needed.

The cut goes by indentation, on a copy of the text whose strings and comments are blanked. So it
also works on broken code, and one bad definition hides no other.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from leaklint.static.sources import Cell, Source
from leaklint.static.vocabulary import LABEL_MARK

Kind = Literal["def", "class", "import", "code"]

_QUOTED = (
    r'"""[^"\\]*(?:(?:\\.|"(?!""))[^"\\]*)*"""'
    r"|'''[^'\\]*(?:(?:\\.|'(?!''))[^'\\]*)*'''"
    r'|"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
    r"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'"
)
_TEXT = re.compile(rf"#[^\n]*|{_QUOTED}", re.DOTALL)
_STRING_OR_BREAK = re.compile(
    rf"{_QUOTED}|(?:,|(?<![ \t]))(?:[ \t]*+(?:#[^\n]*|\\)?\n)+[ \t]*", re.DOTALL
)
_DEFINITION = re.compile(r"(?:async\s+)?(def|class)\s+(\w+)")
_CLAUSE = re.compile(r"(?:else|elif|except|finally)\b")
_IMPORT = re.compile(
    r"(?:^|[;:])[ \t]*(?:from\b[ \t]*([\w.]+)[ \t]*)?\bimport\b[ \t]*(?:\(([^)]*)|([^;\n]*))",
    re.MULTILINE,
)
_BODY = re.compile(r":[ \t]*\n(?:[ \t]*\n)*([ \t]+)")
_SHORT_STRING = re.compile(r'"(?<!"")(?:"{1,99})(?!")')
_SIGNATURE = re.compile(r"def \w+\([^()]*\)[^:()]*:")
_ANNOTATION = re.compile(r"(?:: |> |\[|\| )[A-Z]\w*")
_CODE_LINE = re.compile(r'\n[ \t]*[^\s")\]}]')
_SEPARATORS = str.maketrans({code: " " for code in range(128) if not re.match(r"\w", chr(code))})
_PAGE_BREAK = re.compile(r"^\f+", re.MULTILINE)
_ATTRIBUTE = re.compile(r"\.\s*(\w+)")
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Import:
    """`import module as alias`, or `from module import member as alias`."""

    module: str
    member: str | None
    alias: str | None

    @property
    def bound_name(self) -> str:
        return self.alias or self.member or self.module.partition(".")[0]


@dataclass(eq=False)
class Block:
    """Whole lines of one cell. `bare` is `text` without its comments and the text of strings."""

    source: Source
    cell: Cell
    line: int
    text: str
    bare: str
    kind: Kind
    name: str = ""
    owner: "Block | None" = None
    parsed: Any = field(default=None, repr=False)

    @cached_property
    def words(self) -> frozenset[str]:
        """Those of its code, but for the classes in annotations, which run nothing."""
        return _words_in(_SIGNATURE.sub(lambda found: _ANNOTATION.sub("", found[0]), self.bare))

    @cached_property
    def attributes(self) -> frozenset[str]:
        return frozenset(_ATTRIBUTE.findall(self.bare))

    @cached_property
    def quoted_words(self) -> frozenset[str]:
        """Those of its strings, docstrings aside."""
        spans = (found.span() for found in _SHORT_STRING.finditer(self.bare))
        return _words_in(" ".join([self.text[start:end] for start, end in spans]))

    @cached_property
    def lines_of_code(self) -> int:
        return len(_CODE_LINE.findall(self.bare))

    @property
    def header(self) -> "Block":
        """A class, up to its body."""
        body = _BODY.search(self.bare)
        span = slice(body.start() if body else None)
        return replace(self, text=self.text[span], bare=self.bare[span])

    @cached_property
    def label_lines(self) -> list[int]:
        """The lines, from 1, that have a `# leaklint: label` comment on them or just above."""
        marks = LABEL_MARK.finditer(self.text) if "leaklint" in self.text else ()
        starts = (self.text.rfind("\n", 0, mark.start()) + 1 for mark in marks)
        code = filter(None, (_WORD.search(self.bare, start) for start in starts))
        return [self.text.count("\n", 0, found.start()) + 1 for found in code]

    @cached_property
    def members(self) -> "list[Block]":
        """The methods of a class, and the runs of other statements in its body."""
        body = _BODY.search(self.bare)
        return _cut(self, body.start(1), body[1], self) if body else []

    @cached_property
    def bases(self) -> list[str]:
        header = re.search(r"\bclass\s+\w+\s*(?:\[[^\]]*\])?\s*\(([^)]*)\)", self.bare)
        listed = header[1].split(",") if header else []
        return [base.partition("[")[0].strip() for base in listed if "=" not in base]

    @cached_property
    def imports(self) -> list[Import]:
        return list(_imports(self.bare)) if "import" in self.bare else []


def blocks_of(source: Source) -> list[Block]:
    blocks = []
    for cell in source.cells:
        text = cell.code.replace("\r\n", "\n").replace("\r", "\n") + "\n"
        text = _PAGE_BREAK.sub("", text) if "\f" in text else text
        blocks += _cut(Block(source, cell, 1, text, _TEXT.sub(_blank, text), "code"), 0, "", None)
    return blocks


def _words_in(text: str) -> frozenset[str]:
    return frozenset(text.translate(_SEPARATORS).split())


def _blank(match: re.Match[str]) -> str:
    text = match[0]
    return (" " if text[0] == "#" else '"') * len(text)


def on_one_line(code: str) -> str:
    """Code as it would be written unwrapped: without comments, and with its strings untouched."""

    def unwrapped(found: re.Match[str]) -> str:
        if found[0][0] in "\"'":
            return found[0]
        if code.endswith(("(", "[", "{"), 0, found.start()) or code.startswith(
            (".", ")", "]", "}"), found.end()
        ):
            return ""
        return ", " if found[0][0] == "," else " "

    return _STRING_OR_BREAK.sub(unwrapped, code).strip()


def _cut(whole: Block, start: int, indent: str, owner: Block | None) -> list[Block]:
    text, bare = whole.text, whole.bare
    heads = list(_heads(bare, start, indent))
    if bare[start : heads[0][0] if heads else None].strip():  # a stray indent or clause
        heads.insert(0, (start, "code", ""))
    edges = [_with_comments_above(text, bare, at) for at, _, _ in heads] + [len(text)]
    blocks, line, counted = [], whole.line, 0
    for (_, kind, name), begin, end in zip(heads, edges, edges[1:], strict=False):
        line += text.count("\n", counted, begin)
        counted = begin
        span = slice(begin, end)
        blocks.append(
            Block(whole.source, whole.cell, line, text[span], bare[span], kind, name, owner)
        )
    return blocks


def _heads(bare: str, start: int, indent: str) -> Iterator[tuple[int, Kind, str]]:
    """Where each block starts, with its kind and name."""
    previous, decorated = None, None
    for at in _statement_starts(bare, start, indent):
        first = at + len(indent)
        if bare[first] == "@":
            decorated = at if decorated is None else decorated
        elif found := _DEFINITION.match(bare, first):
            kind: Kind = "def" if found[1] == "def" else "class"
            yield (at if decorated is None else decorated), kind, found[2]
            previous, decorated = kind, None
        elif not _CLAUSE.match(bare, first):
            line = bare[first : bare.find("\n", first)]
            kind = "import" if line.startswith(("import ", "from ")) and ";" not in line else "code"
            if kind != previous:
                yield at, kind, ""
            previous = kind


def _statement_starts(bare: str, start: int, indent: str) -> Iterator[int]:
    depth, counted = 0, start
    line_start = re.compile(rf"\n(?<!\\\n){indent}(?=[^\s)\]}}])")
    for found in line_start.finditer("\n" + bare, start):
        passed, counted = bare[counted : found.start()], found.start()
        depth += sum(map(passed.count, "([{")) - sum(map(passed.count, ")]}"))
        if depth <= 0 or _DEFINITION.match(bare, found.end() - 1):
            depth = 0
            yield counted


def _with_comments_above(text: str, bare: str, at: int) -> int:
    while at:
        above = text.rfind("\n", 0, at - 1) + 1
        if bare[above:at].strip() or not text[above:at].strip():
            break
        at = above
    return at


def _imports(bare: str) -> Iterator[Import]:
    for origin, *listed in _IMPORT.findall(bare.replace("\\\n", " ")):
        for item in "".join(listed).split(","):
            if words := item.split():
                alias = words[2] if len(words) == 3 else None
                yield Import(origin, words[0], alias) if origin else Import(words[0], None, alias)
