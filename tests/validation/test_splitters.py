import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict

from leaklint import InputError, PurgedKFold, WalkForward
from tests.validation.panels import weekly

PANEL = weekly(stocks=4, weeks=60)


def weeks(rows):
    return sorted(set(rows // 4))


def test_the_embargo_follows_the_purge():
    train, test = list(PurgedKFold(3, time="date", horizon=5, embargo=2).split(PANEL))[1]
    assert weeks(test) == list(range(20, 40))
    assert weeks(train) == [*range(16), *range(46, 60)]


def test_a_rolling_walk_forward():
    cv = WalkForward(2, time="date", horizon=5, embargo=1, test_periods=3, max_train_periods=10)
    assert [(weeks(train), weeks(test)) for train, test in cv.split(PANEL)] == [
        (list(range(39, 49)), [54, 55, 56]),
        (list(range(42, 52)), [57, 58, 59]),
    ]


def test_the_horizon_counts_the_calendar_and_not_the_dates_present():
    months = pd.Series(pd.period_range("2010-01", periods=24, freq="M").delete(range(8, 14)))
    [(train, test)] = WalkForward(1, time=months, horizon=7, test_periods=10).split(months)
    assert (list(train), test[0]) == (list(range(8)), 8)


def test_a_night_is_no_gap_between_bars():
    bars = pd.date_range("2021-03-01", periods=24 * 4, freq="h")
    bars = bars[(bars.hour >= 9) & (bars.hour < 17)]
    [(train, test)] = WalkForward(1, time=bars, horizon=3, test_periods=8).split(bars)
    assert (train[-1], test[0]) == (21, 24)


def test_time_may_be_a_column_an_index_level_or_values():
    def folds(time, X):
        return [list(train) for train, _ in PurgedKFold(time=time, horizon=5).split(X)]

    expected = folds("date", PANEL)
    assert folds("date", PANEL.set_index(["date", "ticker"])) == expected
    assert folds(list(PANEL["date"].astype(str)), PANEL.to_numpy()) == expected
    assert folds(PANEL["date"].dt.tz_localize("Asia/Tokyo"), PANEL) == expected


def test_scikit_learn_takes_them():
    X, y = PANEL[["fast"]], PANEL["up"]
    cv = pickle.loads(pickle.dumps(WalkForward(3, time=PANEL["date"], horizon=5)))
    assert GridSearchCV(LogisticRegression(), {"C": [1, 9]}, cv=cv).fit(X, y).n_splits_ == 3
    cv = PurgedKFold(time=PANEL["date"], label_end=PANEL["label_end"])
    assert len(cross_val_predict(LogisticRegression(), X, y, cv=cv)) == len(y)
    assert repr(cv) == "PurgedKFold(n_splits=5, time=..., label_end=..., embargo=0)"


@pytest.mark.parametrize(
    ("arguments", "X", "cause"),
    [
        ({"horizon": None}, PANEL, "needs `horizon` or `label_end`"),
        ({"horizon": -1}, PANEL, "'horizon' takes a number"),
        ({"n_splits": 1}, PANEL, "'n_splits' takes"),
        ({"n_splits": 99}, PANEL, "need 99 periods"),
        ({"horizon": 99}, PANEL, "nothing to train on"),
        ({}, np.zeros((240, 2)), "X has no columns"),
        ({}, PANEL.assign(date=PANEL["date"].shift(2)), "missing in 2"),
        ({"time": PANEL["date"]}, PANEL[1:], "240 values, but X has 239"),
        ({"time": PANEL["date"]}, PANEL.sort_values("fast"), "different orders"),
    ],
)
def test_bad_input(arguments, X, cause):
    with pytest.raises(InputError, match=cause):
        list(PurgedKFold(**{"time": "date", "horizon": 5, **arguments}).split(X))
