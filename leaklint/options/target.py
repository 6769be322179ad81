"""Options of `leaklint audit` that say what to call, and with what."""

from dataclasses import dataclass
from typing import Any

from leaklint.options.audit import ProbeOptions
from leaklint.options.declare import anything, named, option, text


@dataclass(frozen=True, kw_only=True)
class AuditOptions(ProbeOptions):
    target: str | None = option(
        text("FILE[:NAME]"), "The feature function to audit.", flag="", is_path=True
    )
    arguments: dict[str, Any] = option(
        named(anything("VALUE")), "Further arguments for the function.", {}, flag=""
    )
