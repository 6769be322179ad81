"""Options of every command that reports."""

from dataclasses import dataclass
from typing import Any

from leaklint.catalog import rules_matching
from leaklint.options.declare import PATH, SWITCH, Kind, choice, option, several, text

FORMATS = ("text", "json", "sarif", "github", "gitlab", "junit", "html")


def _rule_names(value: Any) -> frozenset[str]:
    selectors = ",".join(several(text("RULE")).parse(value)).replace(",", " ").split()
    return frozenset(name for selector in selectors for name in rules_matching(selector))


def _some_rule_names(value: Any) -> frozenset[str]:
    if not (names := _rule_names(value)):  # or everything would pass, unchecked
        raise ValueError("at least one rule")
    return names


RULES = Kind(_rule_names, "RULE", repeats=True)
SOME_RULES = Kind(_some_rule_names, "RULE", repeats=True)


@dataclass(frozen=True, kw_only=True)
class ReportOptions:
    format: str = option(choice(*FORMATS), "How to write the report.", "text")
    output_file: str | None = option(PATH, "Write the report to this file.", is_path=True)
    select: frozenset[str] | None = option(SOME_RULES, "Report only these rules, by name or code.")
    extend_select: frozenset[str] = option(RULES, "Rules to add to `select`.", frozenset())
    ignore: frozenset[str] = option(RULES, "Rules to leave out.", frozenset())
    strict: bool = option(SWITCH, "Raise `info` findings to `warning`, so that they fail.", False)
    baseline: str | None = option(PATH, "Hide the findings recorded in this file.", is_path=True)
    write_baseline: str | None = option(
        PATH, "Record the findings in this file, and pass.", is_path=True
    )
    show_values: bool = option(
        SWITCH, "Show cell values and entity ids, as on an interactive terminal.", False
    )
    statistics: bool = option(SWITCH, "In text, count the findings by rule.", False)
    exit_zero: bool = option(SWITCH, "Exit with 0 even when there are findings.", False)

    def reports(self, rule: str) -> bool:
        selected = self.select is None or rule in self.select | self.extend_select
        return selected and rule not in self.ignore
