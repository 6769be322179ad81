import sys

import pytest
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, KFold, RandomizedSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from leaklint import InputError, PurgedKFold, audit_splits
from tests.validation.panels import KEYS, rules, weekly

PANEL = weekly(horizon=10)
SHUFFLED = KFold(5, shuffle=True, random_state=0)
PURGED = PurgedKFold(time=PANEL["date"], horizon=10)
SLOW = ["slow", "slower"]


def audit(cv, model, panel=PANEL, **options):
    options = {**KEYS, "label": "up", "horizon": 10, "feature": SLOW, **options}
    return audit_splits(cv, panel, model=model, **options)


def test_shuffled_folds_inflate_a_model_that_memorises():
    model = KNeighborsClassifier(3)
    report = audit(SHUFFLED, model, ceiling=0.6)
    assert set(rules(report)) == {"shuffled-cv", "inflated-score", "misled-tuning", "above-ceiling"}
    scores = report.metrics["scores"]
    for name, cv in (("folds", SHUFFLED), ("purged", PURGED)):
        expected = cross_val_score(model, PANEL[SLOW], PANEL["up"], cv=cv).mean()
        assert scores["model"][name] == pytest.approx(expected)
    assert scores["linear"]["folds"] < 0.56
    assert scores["permuted"]["folds"] == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("search", [GridSearchCV, RandomizedSearchCV])
def test_a_search_is_run_on_both_kinds_of_folds(search):
    model = search(DecisionTreeClassifier(), {"min_samples_leaf": [1, 500]}, scoring="roc_auc")
    report = audit(SHUFFLED, model)
    assert "misled-tuning" in rules(report)
    assert report.metrics["scoring"] == "roc_auc"
    assert report.metrics["tuning"]["chosen"] == "min_samples_leaf=1"
    assert audit(PURGED, model, ceiling=0.6).status == "clean"


def test_a_model_that_cannot_memorise_is_not_inflated():
    assert set(rules(audit(SHUFFLED, LogisticRegression))) == {"shuffled-cv"}


def test_a_leaking_feature_breaks_the_ceiling_on_purged_folds_too():
    panel = PANEL.assign(vendor=PANEL["up"] + PANEL["fast"], name="text", fast=0)
    [finding] = audit(PURGED, Ridge(), panel, feature=None, ceiling=0.05).findings
    assert "model's r2" in finding.message
    assert "suspect the features" in finding.message


def test_a_failing_model_quotes_no_cell_unless_asked():
    panel = PANEL.assign(slow="F0042")
    for show_values in (False, True):
        with pytest.raises(InputError, match="The model failed") as failure:
            audit(PURGED, Ridge(), panel, show_values=show_values)
        assert ("F0042" in str(failure.value)) == show_values


@pytest.mark.parametrize(
    ("model", "options", "cause"),
    [
        (Ridge(), {"label": None}, "needs `--label"),
        (Ridge(), {"ceiling": 55}, "as a fraction"),
        (Ridge(), {"scoring": "roc_aux"}, "Did you mean 'roc_auc'"),
        (Ridge(), {"feature": ["up"]}, "is the label"),
        ([1], {}, "scikit-learn estimator"),
    ],
)
def test_bad_input(model, options, cause):
    with pytest.raises(InputError, match=cause):
        audit(PURGED, model, **options)


def test_only_a_model_needs_scikit_learn(monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    assert audit(PURGED, None).status == "clean"
    with pytest.raises(InputError, match="needs scikit-learn"):
        audit(PURGED, Ridge())


def test_a_table_too_short_to_purge_keeps_its_findings():
    report = audit(SHUFFLED, Ridge(), PANEL[:100])
    assert "shuffled-cv" in rules(report)
    assert "not scored" in report.doubts[0]
