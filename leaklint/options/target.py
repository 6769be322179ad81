"""Options of `leaklint audit` that say what to call, and with what."""

from dataclasses import dataclass
from typing import Any

from leaklint.options.audit import ProbeOptions
from leaklint.options.declare import PATH, SWITCH, anything, named, option, several, text


@dataclass(frozen=True, kw_only=True)
class AuditOptions(ProbeOptions):
    target: str | None = option(
        text("FILE[:NAME]"), "The feature function to audit.", flag="", is_path=True
    )
    arguments: dict[str, Any] = option(
        named(anything("VALUE")), "Further arguments for the function.", {}, flag=""
    )
    schema: tuple[str, ...] = option(
        several(PATH), "With no data, make up a table like this schema's.", (), is_path=True
    )
    synthetic: bool = option(
        SWITCH, "Make up the data, although there is a loader or a table.", False
    )
    label_functions: tuple[str, ...] = option(
        several(text("NAME")), "Functions that build labels; `*` matches any text.", (), flag=""
    )
