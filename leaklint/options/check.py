"""Options of `leaklint check`."""

from dataclasses import dataclass

from leaklint.options.declare import PATH, SWITCH, named, option, several, text
from leaklint.options.panel import KeyOptions
from leaklint.options.report import RULES, ReportOptions


@dataclass(frozen=True, kw_only=True)
class CheckOptions(ReportOptions, KeyOptions):
    include: tuple[str, ...] = option(
        several(PATH), "What to check when no path is named.", (), flag="", is_path=True
    )
    exclude: tuple[str, ...] = option(
        several(text("PATTERN")), "Files to skip, as `.gitignore` patterns.", ()
    )
    force_exclude: bool = option(SWITCH, "Apply `exclude` to files that are named, too.", False)
    per_file_ignores: dict[str, frozenset[str]] = option(
        named(RULES), "Rules to leave out in the files that match a pattern.", {}, flag=""
    )
    label_functions: tuple[str, ...] = option(
        several(text("NAME")), "Functions that build labels; `*` matches any text.", (), flag=""
    )
    post_outcome: tuple[str, ...] = option(
        several(text("COL")), "Your own columns that are filled in after the outcome.", (), flag=""
    )
    apis: tuple[str, ...] = option(
        several(PATH), "YAML files that describe your own libraries.", (), flag="", is_path=True
    )
    no_cache: bool = option(SWITCH, "Neither read nor write the cache.", False)
