"""The two errors that leaklint raises on purpose."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from leaklint.findings import Report


class InputError(ValueError):
    """Bad usage, config or input. The message names the cause, and the command exits with 2."""


class LeakError(AssertionError):
    """A check that the caller required did not pass."""

    def __init__(self, message: str, report: "Report | None" = None) -> None:
        super().__init__(message)
        self.report = report


def internal_error(error: Exception) -> str:
    """What to say of a fault of ours. Its own text is left out, as it may quote the user's data."""
    if os.environ.get("LEAKLINT_DEBUG"):
        raise error
    return (
        f"Internal error ({type(error).__name__}), so nothing has passed. "
        "Set LEAKLINT_DEBUG=1 for the traceback, and please report it."
    )


def did_you_mean(wrong: object, known: Iterable[object]) -> str:
    """A sentence to append to a message, or nothing when no known name is close."""
    from difflib import get_close_matches

    spelling = {str(name).casefold(): name for name in known}
    close = get_close_matches(str(wrong).casefold(), spelling, n=1)
    return f" Did you mean '{spelling[close[0]]}'?" if close else ""
