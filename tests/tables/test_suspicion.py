import numpy as np
import pandas as pd
import pytest

from leaklint.figures import FeatureScores
from leaklint.tables.suspicion import sample
from leaklint.tables.suspicion.scores import auc
from tests.tables.panels import audit, finished_loans, monthly, named


def test_auc_agrees_with_scikit_learn():
    from sklearn.metrics import roc_auc_score

    random = np.random.default_rng(0)
    label = random.random(300) < 0.3
    scores = (label + random.normal(size=300)).round()
    assert auc(scores, label, ~label) == pytest.approx(roc_auc_score(label, scores))


@pytest.mark.parametrize("seed", range(5))
def test_leaks_do_not_mask_each_other_and_honest_columns_stay_quiet(seed):
    loans, random = finished_loans(seed), np.random.default_rng(seed + 100)
    assert audit(loans, label="status").status == "clean"
    bad, size = (loans["status"] == "Charged Off").to_numpy(), len(loans)
    latest_score = random.normal(size=size) - 1.6 * bad
    leaks = {
        "a": latest_score,
        "b": latest_score + 4,
        "c": np.where(bad & (random.random(size) < 0.5), random.lognormal(size=size), 0),
        "d": np.where(bad & (random.random(size) < 0.2), "settled", None),
        "e": loans["lent"]
        * np.where(bad, random.uniform(0.2, 1, size), random.uniform(1, 1.3, size)),
    }
    report = audit(loans.assign(**leaks), label="status")
    assert set(named(report)) == set(leaks)
    assert {finding.severity for finding in report.findings} == {"warning"}
    (figure,) = report.figures
    assert isinstance(figure, FeatureScores)
    assert set(figure.suspects) == set(leaks)
    assert figure.joint < 0.75 < figure.alone["a"]
    assert audit(loans.assign(**leaks), label="status", accept=list(leaks)).status == "clean"


def test_well_known_fields_are_named_even_when_sparse():
    loans = finished_loans(0).assign(hardship_amount=[5.0] + [None] * 1199)
    assert named(audit(loans, label="status")) == {"hardship_amount": "post-outcome"}


def test_nulls_at_the_end_of_every_series_need_no_label():
    panel = monthly().assign(x=range(216))
    by_loan = panel.groupby("loan_id")["x"]
    report = audit(panel.assign(lag=by_loan.shift(1), lead=by_loan.shift(-1)))
    assert (named(report), report.status) == ({"lead": "future-shift"}, "leak")
    assert audit(panel.assign(target=by_loan.shift(-1))).status == "clean"


def random_walks():
    panel = monthly(loans=60, months=60)
    panel["level"] = np.random.default_rng(0).normal(size=(60, 60)).cumsum(1).ravel()
    return panel.assign(y=panel.groupby("loan_id")["level"].shift(-4) - panel["level"])


@pytest.mark.parametrize("horizon", [4, None])
def test_a_label_may_be_lagged_by_its_horizon_and_no_less(horizon):
    panel = random_walks()
    lags = {f"lag{lag}": panel.groupby("loan_id")["y"].shift(lag) for lag in (0, 1, 3, 4, 5)}
    report = audit(panel.assign(**lags), label="y", horizon=horizon, label_kind="return")
    assert named(report) == dict.fromkeys(["lag0", "lag1", "lag3"], "lagged-label")


def test_an_amount_may_be_followed_closely_but_not_copied():
    panel = random_walks().drop(columns="y")
    panel["sales"] = panel.pop("level") + np.repeat(range(60), 60) * 10 + 100
    panel["last_sales"] = panel.groupby("loan_id")["sales"].shift(1)
    assert named(audit(panel.assign(tax=panel["sales"] / 5), label="sales")) == {
        "tax": "dominant-feature"
    }


def test_a_smoothed_misdated_feature_is_found():
    panel = random_walks()
    gain = panel.groupby("loan_id")["level"].diff(-1).fillna(0)
    mood = 0.3 * gain + np.random.default_rng(1).normal(size=len(panel))
    panel["mood"] = mood.groupby(panel["loan_id"]).transform(lambda own: own.ewm(alpha=0.1).mean())
    options = {"label": "y", "horizon": 4, "label_kind": "return"}
    assert named(audit(panel, **options)) == {"mood": "misdated-feature"}
    assert audit(panel, ic_ceiling=0.5, **options).status == "clean"


def test_a_large_table_is_sampled_by_whole_entities(monkeypatch):
    monkeypatch.setattr(sample, "MOST_ROWS", 3000)
    panel = monthly(loans=300).assign(x=range(10_800), y=np.arange(10_800) % 7 == 0)
    report = audit(panel.assign(lead=panel.groupby("loan_id")["x"].shift(-1)), label="y")
    assert named(report) == {"lead": "future-shift"}
    assert any("of 10,800 rows" in sentence for sentence in report.checked[2:])


def test_odd_columns_do_not_crash_the_statistics():
    from decimal import Decimal

    loans = finished_loans(0)
    odd = {
        "lists": [[1, 2]] * 1200,
        "empty": None,
        "infinite": [np.inf, -np.inf, 1.0] * 400,
        "decimal": [Decimal(n) for n in range(1200)],
        "elapsed": pd.to_timedelta(range(1200), "D"),
        "mixed": [1, "a", None] * 400,
        "nullable": pd.array([1, None] * 600, "Int8"),
        "arrow": pd.array([True, None] * 600, "bool[pyarrow]"),
        "category": pd.Categorical([1, 2, None] * 400),
        "bytes": [b"\xff", b"a"] * 600,
    }
    table = loans.assign(**odd).rename(columns={"c0": 0})
    assert audit(table, label="status").status == "clean"


@pytest.mark.parametrize("seed", range(3))
def test_mild_leaks_do_not_shelter_a_clear_one_where_others_are_found(seed):
    loans, random = finished_loans(seed), np.random.default_rng(seed + 100)
    bad = (loans["status"] == "Charged Off").to_numpy()
    shifts = {"clear": 1.5, "mild": 1.1, "milder": 1.0}
    loans = loans.assign(**{n: random.normal(size=len(bad)) + s * bad for n, s in shifts.items()})
    recovered = np.where(bad & (random.random(len(bad)) < 0.5), 1.0, 0.0)
    found = named(audit(loans.assign(recovered=recovered), label="status"))
    assert {"clear", "recovered"} <= set(found) <= {"recovered", *shifts}


def test_a_few_numbered_classes_are_screened_as_named_ones_are():
    loans = finished_loans(0)
    status = np.where(loans["status"] == "Charged Off", 2, loans.index % 2)
    table = loans.assign(status=status, fee=np.where(status == 2, loans["lent"], 0))
    assert named(audit(table, label="status")) == {"fee": "post-outcome"}
