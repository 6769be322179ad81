import json

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import (
    GroupKFold,
    KFold,
    LeaveOneOut,
    StratifiedKFold,
    TimeSeriesSplit,
)

from leaklint import InputError, PurgedKFold, WalkForward, audit_splits
from leaklint.figures import Listing
from tests.validation.panels import KEYS, rules, weekly

PANEL = weekly()
WEEK = PANEL.index.to_numpy() // 20
SHUFFLED = KFold(5, shuffle=True, random_state=0)


def audit(cv, panel=PANEL, **options):
    return audit_splits(cv, panel, **{**KEYS, "label": "up", "horizon": 5, **options})


def blocks(*tested):
    """One fold that tests these blocks of 12 weeks, and trains 5 weeks or more away from them."""
    is_test = np.isin(WEEK // 12, tested)
    distance = np.abs(WEEK[:, None] - np.unique(WEEK[is_test])).min(axis=1)
    return [(distance >= 5, is_test)]


@pytest.mark.parametrize(
    ("cv", "options", "expected"),
    [
        (SHUFFLED, {}, {"shuffled-cv": "error"}),
        (StratifiedKFold(shuffle=True, random_state=0), {}, {"shuffled-cv": "error"}),
        (GroupKFold(), {"groups": "date"}, {"shuffled-cv": "error"}),
        (GroupKFold(), {"groups": PANEL["ticker"].to_numpy()}, {"shuffled-cv": "warning"}),
        (KFold(), {}, {"no-gap": "error"}),
        (5, {}, {"no-gap": "error"}),
        (TimeSeriesSplit, {}, {"no-gap": "error"}),
        (TimeSeriesSplit(4, gap=5), {}, {"no-gap": "error"}),
        (TimeSeriesSplit(4, gap=3 * 20), {}, {"no-gap": "error"}),
        (TimeSeriesSplit(4, gap=4 * 20), {}, {}),
        (PurgedKFold(time="date", horizon=5), {}, {}),
        (WalkForward(100, time="date", horizon=5), {}, {}),
        (blocks(1, 3, 5, 8, 10, 12, 15), {}, {}),
        (lambda table: [(WEEK < 100, WEEK >= 104)], {}, {}),
        ([(WEEK >= 104, WEEK < 100)], {}, {"backward-folds": "warning"}),
        ([(WEEK <= 99, WEEK >= 99)], {}, {"rows-in-both": "error", "no-gap": "error"}),
        (PurgedKFold(time="date", horizon=1), {"horizon": 1}, {"short-horizon": "warning"}),
    ],
)
def test_verdicts(cv, options, expected):
    report = audit(cv, **options)
    assert rules(report) == expected
    assert report.status == ("leak" if expected else "clean")


def test_labels_of_one_period_need_only_a_cut_between_dates():
    panel = weekly(horizon=1)
    assert audit(KFold(5), panel, horizon=1).status == "clean"
    assert "a cut between dates" in audit(KFold(3), panel, horizon=1).findings[0].message
    assert rules(audit(SHUFFLED, panel, horizon=1)) == {"shuffled-cv": "warning"}


def test_the_remedy_runs_and_passes():
    panel = PANEL.set_index(["date", "ticker"])
    report = audit(SHUFFLED, panel, horizon=None, label_end="label_end")
    [listing] = [figure for figure in report.figures if isinstance(figure, Listing)]
    pasted = {"data": panel}
    exec(listing.text, pasted)
    assert audit(pasted["cv"], panel).status == "clean"


@pytest.mark.parametrize(
    ("values", "folds", "expected"),
    [
        (WEEK // 50, 4, {"no-gap": "error"}),
        (np.where(WEEK % 50 < 46, WEEK // 50, np.nan), 4, {}),
        (np.where(WEEK < 150, -1, 0), 1, {"no-gap": "error"}),
        (np.select([WEEK < 99, WEEK < 103, WEEK < 150], ["Train", "gap", "val"], "test"), 2, {}),
        (WEEK >= 150, 1, {"no-gap": "error"}),
    ],
)
def test_fold_columns(values, folds, expected):
    report = audit(None, PANEL.assign(fold=values), fold="fold")
    assert (len(report.metrics["folds"]), rules(report)) == (folds, expected)


def test_a_column_may_flag_the_training_rows():
    report = audit(None, PANEL.assign(is_train=WEEK < 150), fold="is_train")
    assert report.metrics["folds"][0]["train_rows"] == 3000


def test_rows_without_a_label_leak_nothing():
    panel = PANEL.assign(up=PANEL["up"].mask((WEEK >= 96) & (WEEK < 100)))
    assert audit([(WEEK < 100, WEEK >= 100)], panel).status == "clean"


def test_rows_without_a_time_are_no_pass():
    panel = PANEL.assign(date=PANEL["date"].mask(WEEK == 3))
    assert audit([(WEEK < 90, WEEK >= 100)], panel).status == "inconclusive"


def test_an_open_label_window_is_taken_as_the_longest():
    panel = PANEL.assign(label_end=PANEL["label_end"].mask(WEEK > 50))
    report = audit([(WEEK < 100, WEEK >= 103)], panel, horizon=None, label_end="label_end")
    assert rules(report) == {"no-gap": "error"}


@pytest.mark.parametrize(("gap", "status"), [(5, "leak"), (11, "inconclusive"), (16, "clean")])
def test_an_estimated_window_decides_only_the_clear_cases(gap, status):
    panel = weekly(60, 500, horizon=12)
    week = panel.index // 60
    assert audit([(week < 300, week >= 300 + gap)], panel, horizon=None).status == status


def test_an_unknown_window_is_no_pass():
    assert audit([(WEEK < 50, WEEK >= 150)], horizon=None, label=None).status == "inconclusive"
    assert audit(SHUFFLED, horizon=None, label=None).status == "leak"


@pytest.mark.parametrize(
    ("cv", "options", "cause"),
    [
        (None, {}, "either `--cv"),
        ([], {}, "no fold"),
        (1.5, {}, "not float"),
        ([([0], [9999])], {}, "not index labels"),
        ([([0.5], [1.5])], {}, "must give row positions"),
        ([[1, 2, 3]], {}, "not a pair"),
        (GroupKFold(), {}, "needs `--groups"),
        (GroupKFold(), {"groups": [1, 2]}, "a value for each row"),
        (SHUFFLED, {"label": "upp"}, "Did you mean 'up'"),
        (SHUFFLED, {"time": "label_end", "label_end": "date"}, "is before"),
        (SHUFFLED, {"panel": PANEL.assign(up=[[1]] * len(PANEL))}, "one value in each row"),
        (SHUFFLED, {"ceiling": 0.6}, "needs `--model"),
        (SHUFFLED, {"panel": PANEL[:1]}, "at least two rows"),
        (LeaveOneOut(), {"panel": pd.concat([PANEL] * 6)}, "more than 20,000 folds"),
        (None, {"panel": PANEL.assign(fold=1), "fold": "fold"}, "needs two values"),
    ],
)
def test_bad_input(cv, options, cause):
    with pytest.raises(InputError, match=cause):
        audit(cv, **options)


def test_the_command_points_at_the_splitter(cli, project):
    code = "from sklearn.model_selection import KFold\nprint('hello')\ncv = KFold(5)\n"
    PANEL.to_csv(project({"folds.py": code}) / "panel.csv", index=False)
    flags = ["--cv", "folds.py:cv", "--label-end", "label_end", "--format", "json"]
    result = cli("splits", "panel.csv", *flags)
    [finding] = json.loads(result.stdout)["findings"]
    assert (result.returncode, finding["rule"]) == (1, "no-gap")
    assert (finding["path"], finding["line"], finding["evidence"]["gap_needed"]) == (
        "folds.py",
        3,
        4,
    )


def test_the_config_supplies_what_is_not_given(project):
    config = "horizon: 5\nsplits:\n  - {data: panel.parquet, fold: fold}\n"
    panel = PANEL.assign(fold=WEEK // 50)
    panel.to_parquet(project({"leaklint.yaml": config}) / "panel.parquet")
    assert audit_splits(data="panel.parquet").status == "leak"
    assert audit_splits(WalkForward(time="date", horizon=5), "panel.parquet").status == "clean"


def test_a_target_that_merely_resembles_its_last_value_raises_no_alarm():
    noise = pd.Series(np.random.default_rng(0).normal(size=5000))
    series = pd.DataFrame({"step": noise.index, "demand": noise.ewm(alpha=0.72).mean()})
    assert not audit_splits(TimeSeriesSplit(), series, time="step", label="demand").findings
