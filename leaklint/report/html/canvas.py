"""The look that all pictures share, and their way from matplotlib into the page."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib import dates, style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from leaklint.figures import Time
from leaklint.report.escaping import printable

RED, BLUE, AMBER, GREY, PALE, INK = "#c9302c", "#2f6db5", "#f0b429", "#b9c2cc", "#e9edf1", "#39424c"

_WIDTH = 9.0
_LONGEST_NAME = 36
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "leaklint",
    "text.parse_math": False,
    "font.size": 9,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": GREY,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "xtick.color": GREY,
    "ytick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "legend.frameon": False,
}
_PROLOGUE = re.compile(r'\A.*?<svg [^>]*?(viewBox="[^"]*")[^>]*>', re.DOTALL)
_GROUP_ID = re.compile(r'<g id="[^"]*"')


@contextmanager
def canvas(height: float) -> Iterator[Axes]:
    """Axes in our own style, whatever the user's notebook has set."""
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.simplefilter("ignore")  # glyphs that matplotlib's font lacks are the browser's job
        yield Figure(figsize=(_WIDTH, height), layout="constrained").subplots()


def as_svg(axes: Axes) -> Markup:
    """Matplotlib escapes the text. Its prologue and repeated ids have no place in a page."""
    written = io.StringIO()
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    figure: Any = axes.figure
    figure.savefig(written, format="svg", metadata=no_metadata)
    svg = _PROLOGUE.sub(r'<svg \1 role="img">', written.getvalue())
    return Markup(_GROUP_ID.sub("<g", svg))


def legend_above(axes: Axes, **details: Any) -> None:
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=5, borderpad=0, **details)


def positions(times: Sequence[Time]) -> NDArray[np.float64]:
    if times and isinstance(times[0], str):
        return dates.date2num(np.array(times, "M8[us]"))  # type: ignore[no-untyped-call]
    return np.array(times, float)


def time_axis(axes: Axes, example: Time) -> None:
    if isinstance(example, str):
        locator = dates.AutoDateLocator(minticks=4, maxticks=10)  # type: ignore[no-untyped-call]
        axes.xaxis.set_major_locator(locator)
        axes.xaxis.set_major_formatter(dates.ConciseDateFormatter(locator))  # type: ignore[no-untyped-call]


def short_name(name: str) -> str:
    name = printable(name)
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"
