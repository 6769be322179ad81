"""The programs in programs/: each line with `# finds: RULE` is reported, and no other."""

import random
import re
from pathlib import Path

import pytest
import yaml

import leaklint
from leaklint import names

PRELUDE = """\
import numpy as np, pandas as pd, polars as pl, leaklint
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, TimeSeriesSplit, cross_val_score, train_test_split
from sklearn.preprocessing import StandardScaler
prices = pd.read_csv("prices.csv").sort_values("date")
panel = pd.read_csv("panel.csv").sort_values(["loan_id", "month"])
"""
PROGRAMS = {
    f"{path.stem}: {name}": code
    for path in sorted(Path(__file__).with_name("programs").glob("*.yaml"))
    for name, code in yaml.safe_load(path.read_text(encoding="utf-8")).items()
}


def failing(project, code, **options):
    project({"pyproject.toml": "", "program.py": PRELUDE + code})
    report = leaklint.check("program.py", no_cache=True, **options)
    return [finding for finding in report.findings if finding.fails]


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(project, name):
    code = PROGRAMS[name]
    found = re.match(r"# options: (.*)", code)
    options = yaml.safe_load(found[1]) if found else {}
    expected = {
        (number, rule)
        for number, line in enumerate((PRELUDE + code).splitlines(), 1)
        for rule in re.findall(r"# finds: (\S+)", line)
    }
    assert {(f.line, f.rule) for f in failing(project, code, **options)} == expected


@pytest.mark.parametrize("seed", range(25))
def test_reach_is_the_sum_of_the_shifts(project, seed):
    rng = random.Random(seed)
    steps = [rng.choice([-7, -3, -1, 1, 2, 5]) for _ in range(rng.randint(1, 5))]
    chain = "".join(f".shift({step})" for step in steps)
    findings = failing(project, f'Ridge().fit(prices[["close"]]{chain}, prices["up"])\n')
    reach = -sum(steps)
    expected = [f"{reach} period{'s' * (reach > 1)} ahead"] if reach > 0 else []
    assert [finding.evidence["reads"] for finding in findings] == expected


def test_trail_runs_from_the_label_to_the_model(project):
    code = (
        'panel["label"] = panel.groupby("loan_id")["late"].shift(-12)\n'
        'panel["before"] = panel.groupby("loan_id")["label"].shift(1)\n'
        'Ridge().fit(panel[["before"]], panel["label"])\n'
    )
    [finding] = failing(project, code)
    start = PRELUDE.count("\n")
    assert (finding.feature, finding.evidence["reads"]) == ("before", "11 periods ahead")
    assert list(dict.fromkeys(step.line - start for step in finding.trail)) == [1, 2, 3]


def test_a_shift_that_only_makes_a_label_is_a_note(project):
    project({"pyproject.toml": "", "p.py": PRELUDE + 'y = prices["close"].shift(-1)\n'})
    findings = leaklint.check("p.py", no_cache=True).findings
    assert [(f.rule, f.severity) for f in findings] == [("future-shift", "info")]


@pytest.mark.parametrize(
    ("test", "accepted", "refused"),
    [
        (
            names.is_time_name,
            "Date tradeDate issue_d as_of_month 交易日期",
            "days_overdue ret_5d update",
        ),
        (names.is_entity_name, "loan_id store_nbr ticker ts_code", "date_id balance valid"),
        (names.is_label_name, "y y_train target objetivo", "target_lag1 y_pred year"),
        (names.is_as_of_name, "as_of_month published_at rdq", "available_credit month"),
    ],
)
def test_names(test, accepted, refused):
    assert [name for name in f"{accepted} {refused}".split() if test(name)] == accepted.split()
