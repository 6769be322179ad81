import contextlib
import json
import random

import pytest

import leaklint
from leaklint.config import Config
from leaklint.options.target import AuditOptions
from tests.gate.samples import LEAKY

TOML = """\
[tool.leaklint]
time = "period"
entity = "loan_id"
horizon = 12
ignore = ["LK102", "ungrouped"]
tables = { bureau = "data/bureau.csv", rates = "s3://bucket/rates.parquet" }

[[tool.leaklint.audits]]
target = "features.py:build"
cutoffs = ["2009-06"]
"""
YAML = """\
time: period
entity: [loan_id]
horizon: 12
ignore: [LK102, ungrouped]
tables: {bureau: data/bureau.csv, rates: "s3://bucket/rates.parquet"}
audits:
  - {target: "features.py:build", cutoffs: [2009-06]}
"""
CONFIGS = [("pyproject.toml", TOML), ("leaklint.yaml", YAML)]


def options_near(folder, **given):
    config = Config.find(folder, given)
    return config.options(AuditOptions, given, *config.entries("audits"))


@pytest.mark.parametrize(("name", "text"), CONFIGS)
def test_both_spellings_give_the_same_options_with_paths_from_the_file(project, name, text):
    root = project({name: text, "src/pyproject.toml": "[tool.ruff]"})
    assert options_near("src") == AuditOptions(
        time="period",
        entity=("loan_id",),
        horizon=12,
        ignore=frozenset({"centered-window", "ungrouped"}),
        tables={"bureau": str(root / "data/bureau.csv"), "rates": "s3://bucket/rates.parquet"},
        target=str(root / "features.py:build"),
        cutoffs=("2009-06",),
    )


def test_what_is_given_overrides_the_file(project):
    project({"pyproject.toml": TOML})
    options = options_near(".", entity=None, horizon="6", tables=["bureau=b.csv"])
    assert (options.entity, options.horizon, options.time) == ((), 6, "period")
    assert options.tables == {"bureau": "b.csv", "rates": "s3://bucket/rates.parquet"}
    assert options_near(".", isolated=True) == AuditOptions()


def test_the_nearest_file_wins_unmerged(project):
    project({"pyproject.toml": TOML, "src/leaklint.yaml": "horizon: 3"})
    assert options_near("src") == AuditOptions(horizon=3)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("horizn: 12", "no option 'horizn'. Did you mean 'horizon'"),
        ("audit: []", "Did you mean 'audits'"),
        ("audits: [{cutoff: 2009}]", "Did you mean 'cutoffs'"),
        ("horizon: soon", "'horizon' takes a number of at least 0, not 'soon'"),
        ("strict: maybe", "true or false"),
        ("ignore: [future-shfit]", "Did you mean 'future-shift'"),
        ("select: []", "at least one rule"),
        ("- time", "expected option names"),
        ("time: [", "Cannot read leaklint.yaml"),
        ("time: a\ntime: b", "'time' is set twice"),
    ],
)
def test_a_mistake_is_named(project, text, said):
    project({"leaklint.yaml": text, "f.py": LEAKY})
    with pytest.raises(leaklint.InputError, match=said):
        leaklint.check()


def test_an_unknown_keyword_is_named():
    with pytest.raises(leaklint.InputError, match="Did you mean 'decision_time'"):
        leaklint.check(decision_tim="start")


def mutated(text, rng):
    characters = list(text)
    for _ in range(rng.randint(1, 4)):
        start = rng.randrange(len(characters))
        characters[start : start + rng.randint(0, 3)] = rng.choices('[]{}:=",-.*&!\n 019e\0é', k=2)
    return "".join(characters)


@pytest.mark.parametrize(("name", "text"), CONFIGS)
def test_a_mutated_config_loads_or_is_refused(project, name, text):
    rng, outcomes = random.Random(1), set()
    for _ in range(400):
        project({name: mutated(text, rng)})
        try:
            outcomes.add(type(Config.find(".", {})))
        except leaklint.InputError as error:
            outcomes.add(type(error))
    assert outcomes == {Config, leaklint.InputError}


def test_a_mutated_baseline_never_excuses_another_leak(project):
    root = project({"f.py": LEAKY})
    leaklint.check(write_baseline="b.json")
    text, rng = (root / "b.json").read_text(), random.Random(2)
    assert json.loads(text)["findings"]
    project({"f.py": LEAKY.replace("balance", "arrears")})
    for _ in range(150):
        project({"b.json": mutated(text, rng)})
        with contextlib.suppress(leaklint.InputError):
            assert leaklint.check(baseline="b.json").status == "leak"
