"""Cuts the lines of a span into what comes before it, the span, and what follows."""

from typing import NamedTuple

from leaklint.findings import Place, lines_of
from leaklint.report.escaping import printable

_MOST_LINES = 6
_CUT = "…"


class Line(NamedTuple):
    """`number` is None where lines were left out."""

    number: int | None
    before: str
    marked: str
    after: str


def excerpt(place: Place, width: int) -> list[Line]:
    """The place's source without its shared indent, and with long lines cut to `width`."""
    if not place.source or not place.line:
        return []
    texts = [text.rstrip() for text in lines_of(place.source.rstrip())]
    indent = min((len(text) - len(text.lstrip()) for text in texts if text), default=0)
    numbered = list(enumerate(texts, place.line))
    too_many = len(numbered) > _MOST_LINES
    if too_many:
        del numbered[_MOST_LINES - 3 : -2]
    lines = [_line(place, number, text, indent, width) for number, text in numbered]
    if too_many:
        lines.insert(-2, Line(None, "", "", ""))
    return lines


def _line(place: Place, number: int, text: str, indent: int, width: int) -> Line:
    last = place.end_line or place.line or number
    start = len(text) - len(text.lstrip())
    if number == place.line and place.col:
        start = max(start, place.col - 1)
    end = place.end_col - 1 if number == last and place.end_col else len(text)
    if number > last or not place.col:
        end = start
    pieces = (text[indent:start], text[start:end], text[max(start, end) :])
    before, marked, after = (printable(piece.replace("\t", "    ")) for piece in pieces)
    return Line(number, *_fitted(before, marked, after, width))


def _fitted(before: str, marked: str, after: str, width: int) -> tuple[str, str, str]:
    if len(before) + len(marked) + len(after) <= width:
        return before, marked, after
    room_before = max(width - len(marked) - 1, width // 4)
    if len(before) > room_before:
        before = _CUT + before[1 - room_before :]
    room = width - len(before) - 1
    if len(marked) > room:
        return before, marked[:room], _CUT
    room_after = room - len(marked)
    return before, marked, after if len(after) <= room_after + 1 else after[:room_after] + _CUT
