"""The rules that every engine reports under, read from the YAML files in `rules/`."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from leaklint.errors import InputError, did_you_mean

Severity = Literal["error", "warning", "info"]
Engine = Literal["check", "audit", "data", "splits"]


@dataclass(frozen=True)
class Rule:
    """One file of `rules/`.

    When the first engine is `check`, an example is source to lint with `options`. Otherwise it
    is a program that leaves its result in `report`.
    """

    code: str
    name: str
    severity: Severity
    engines: list[Engine]
    summary: str
    why: str
    help: str
    leaky: list[str]
    clean: list[str]
    options: dict[str, Any] = field(default_factory=dict)


def bundled(folder: str) -> Path:
    """`rules` or `fixtures`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def parse_yaml(text: str) -> Any:
    import yaml

    return yaml.load(text, Loader=getattr(yaml, "CSafeLoader", yaml.SafeLoader))


@cache
def _rule_files() -> dict[str, Path]:
    files = {path.stem: path for path in bundled("rules").glob("*.yaml")}
    if not files:
        raise InputError("This installation of leaklint has no rules. Install it again.")
    return files


@cache
def rule(name_or_code: str) -> Rule:
    """Look a rule up by `future-shift` or `LK101`."""
    if path := _rule_files().get(name_or_code.lower()):
        return Rule(**parse_yaml(path.read_text(encoding="utf-8")))
    by_code = {known.code: known for known in all_rules()}
    if name_or_code.upper() in by_code:
        return by_code[name_or_code.upper()]
    hint = did_you_mean(name_or_code, _rule_files()) or " `leaklint explain` lists them."
    raise InputError(f"There is no rule '{name_or_code}'.{hint}")


def all_rules() -> list[Rule]:
    return sorted(map(rule, _rule_files()), key=lambda known: known.code)


def fault_of(rule_name: str) -> str:
    """One statistic or fit gets any of three rules, by the splits that `check` sees around it."""
    return "whole-history" if rule_name in ("fit-before-split", "fit-on-test") else rule_name


def rules_matching(selector: str) -> set[str]:
    """The names of the rules meant by a name, a code, the start of a code (`LK1`) or `ALL`."""
    start = "LK" if selector.upper() == "ALL" else selector.upper()
    if start.startswith("LK") and (
        names := {known.name for known in all_rules() if known.code.startswith(start)}
    ):
        return names
    return {rule(selector).name}
