"""Checks the catalogue itself, and runs every rule's examples."""

import re

import pytest

import leaklint
from leaklint import catalog

RULES = catalog.all_rules()
EXAMPLES = [
    pytest.param(rule, kind == "leaky", example, id=f"{rule.name}-{kind}-{number}")
    for rule in RULES
    for kind in ("leaky", "clean")
    for number, example in enumerate(getattr(rule, kind), 1)
]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_rule_is_complete(rule):
    assert re.fullmatch(r"LK\d{3}", rule.code)
    assert (catalog.bundled("rules") / f"{rule.name}.yaml").exists()
    assert rule.severity in ("error", "warning", "info")
    assert set(rule.engines) <= {"check", "audit", "data", "splits"}
    assert all([rule.engines, rule.summary, rule.why, rule.help, rule.leaky, rule.clean])
    assert len(rule.why) <= 1024, "GitHub refuses a longer description in SARIF"


def test_codes_are_unique():
    assert len({rule.code for rule in RULES}) == len(RULES)


@pytest.mark.parametrize(("rule", "is_leaky", "example"), EXAMPLES)
def test_example(rule, is_leaky, example, project):
    path = project({"example.py": example}) / "example.py"
    if rule.engines[0] == "check":
        report = leaklint.check(path, no_cache=True, **rule.options)
    else:
        namespace = {"__name__": "example"}
        exec(compile(example, str(path), "exec"), namespace)
        report = namespace["report"]
    found = {f.rule for f in report.findings if f.fails or rule.severity == "info"}
    if is_leaky:
        assert rule.name in found, str(report)
    else:
        assert rule.name not in found, str(report)
        assert report.status == "clean", str(report)


def test_a_rule_is_found_by_name_code_or_prefix():
    assert catalog.rule("lk101") == catalog.rule("Future-Shift")
    assert catalog.rules_matching("LK00") == {"syntax-error", "unused-suppression"}
    with pytest.raises(leaklint.InputError, match="Did you mean 'future-shift'"):
        catalog.rule("future_shift")


def test_explain_prints_the_examples(cli):
    rule = catalog.rule("future-shift")
    shown = cli("explain", "LK101").stdout
    for example in rule.leaky + rule.clean:
        assert example.strip().splitlines()[-1] in shown
    assert all(rule.name in cli("explain").stdout for rule in RULES[:1] + RULES[-1:])
    assert cli("explain", "LK999").returncode == 2
