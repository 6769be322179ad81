"""Writes the reference pages from `rules/` and the option declarations: `make docs`."""

from dataclasses import MISSING, Field, fields
from pathlib import Path
from typing import Any

from leaklint.catalog import all_rules
from leaklint.options.check import CheckOptions
from leaklint.options.data import DataOptions
from leaklint.options.report import ReportOptions
from leaklint.options.splits import SplitsOptions
from leaklint.options.target import AuditOptions
from leaklint.workflows.explain import explain

COMMANDS = {
    "check": CheckOptions,
    "audit": AuditOptions,
    "data": DataOptions,
    "splits": SplitsOptions,
}


def rules_page() -> str:
    rows = [
        f"| [{rule.code}](#{rule.code.lower()}-{rule.name}) | `{rule.name}` | {rule.severity} "
        f"| {', '.join(rule.engines)} | {rule.summary} |"
        for rule in all_rules()
    ]
    header = ["| Code | Name | Severity | Engines | Summary |", "|---|---|---|---|---|"]
    introduction = (
        "Generated from `rules/` by `make docs`. `leaklint explain RULE` prints the same."
    )
    table = "\n".join(header + rows)
    return f"# Rules\n\n{introduction}\n\n{table}\n\n" + "\n".join(map(explain, all_rules()))


def options_page() -> str:
    options: dict[str, tuple[Field[Any], list[str]]] = {}
    for command, kind in COMMANDS.items():
        for option in fields(kind):
            options.setdefault(option.name, (option, []))[1].append(command)
    everywhere = {option.name for option in fields(ReportOptions)}
    rows = [
        _option_row(option, ["all"] if name in everywhere else commands)
        for name, (option, commands) in sorted(options.items())
    ]
    header = ["| Config key | Flag | Commands | Default | Meaning |", "|---|---|---|---|---|"]
    introduction = (
        "Generated from `leaklint/options/` by `make docs`. In Python, each config key is a\n"
        "keyword, with `_` for `-`. [Configuration](configuration.md) says where they go."
    )
    return f"# Options\n\n{introduction}\n\n" + "\n".join(header + rows) + "\n"


def _option_row(option: Field[Any], commands: list[str]) -> str:
    declared = option.metadata["declaration"]
    key = option.name.replace("_", "-")
    usage = f"{declared.flag or '--' + key} {declared.kind.metavar or ''}".strip()
    cells = [
        f"`{key}`",
        "" if declared.flag == "" else f"`{usage}`" + (", repeatable" * declared.kind.repeats),
        ", ".join(commands),
        f"`{option.default}`" if option.default and option.default is not MISSING else "",
        declared.help,
    ]
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


PAGES = {"rules.md": rules_page, "options.md": options_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        Path(__file__).with_name(name).write_text(page(), encoding="utf-8")
