"""Options for reading a table from a file."""

from dataclasses import dataclass

from leaklint.options.declare import option, text


@dataclass(frozen=True, kw_only=True)
class ReadingOptions:
    date_format: str | None = option(
        text("FORMAT"), "How dates are spelled where that is ambiguous, such as `%d/%m/%Y`."
    )
