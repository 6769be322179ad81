"""What the reader asked to see."""

from typing import NamedTuple


class View(NamedTuple):
    show_values: bool = False
    statistics: bool = False
    terminal: bool = False
