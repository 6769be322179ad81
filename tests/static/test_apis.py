"""The entries of `rules/apis/` agree with the real libraries, run under the auditor."""

import re
from textwrap import dedent

import pytest

import leaklint
from leaklint.static.apis import Apis
from tests.static.library_calls import LIBRARIES, audited_reaches, checked_reaches


@pytest.mark.parametrize("name", LIBRARIES)
def test_check_finds_the_reach_of_each_call(tmp_path, name):
    library = LIBRARIES[name]
    assert library.disagreements(checked_reaches(library, tmp_path)) == {}


@pytest.mark.parametrize("name", LIBRARIES)
def test_the_real_library_has_that_reach(name):
    library = LIBRARIES[name]
    assert library.disagreements(audited_reaches(library)) == {}


SCRIPT = """
    import catboost, lightgbm, numpy as np, pandas as pd, torch, xgboost
    from imblearn.over_sampling import SMOTE
    from imblearn.pipeline import make_pipeline
    from sklearn.linear_model import Ridge
    from sklearn.model_selection import TimeSeriesSplit, cross_val_score
    from tensorflow import keras
    from torch.utils.data import DataLoader, TensorDataset, random_split

    df = pd.read_csv("bars.csv").sort_values("date")
    df["lag"] = df["close"].shift(1)
    df["lead"] = df["close"].shift(-1)
    X, y = df[["lag", "volume"]], df["target"]
    X_train, X_valid, X_test = X[:600], X[650:750], X[800:]
    y_train, y_valid, y_test = y[:600], y[650:750], y[800:]
"""

# Each is correct with the first choice in `<<a|b>>`, and breaks its rule with the second.
MODELS = [
    ("future-shift", 'lightgbm.LGBMRegressor().fit(df[["<<lag|lead>>"]], y)'),
    ("future-shift", 'lightgbm.train({}, lightgbm.Dataset(df[["<<lag|lead>>"]], label=y))'),
    ("future-shift", 'xgboost.train({}, xgboost.DMatrix(data=df[["<<lag|lead>>"]], label=y))'),
    ("future-shift", 'catboost.CatBoostRegressor().fit(catboost.Pool(df[["<<lag|lead>>"]], y))'),
    ("future-shift", 'keras.Sequential().fit(x=df[["<<lag|lead>>"]].values, y=y, shuffle=True)'),
    ("future-shift", 'TensorDataset(torch.tensor(df[["<<lag|lead>>"]].values).float(), y)'),
    ("future-shift", 'TensorDataset(torch.roll(torch.tensor(df["close"]), <<1|-1>>, 0), y)'),
    ("future-shift", 'TensorDataset(torch.tensor(df["close"]).roll(shifts=<<1|-1>>), y)'),
    (
        "fit-on-test",
        """
        stop = lightgbm.early_stopping(50)
        model = lightgbm.LGBMRegressor()
        watched = <<X_valid, y_valid|X_test, y_test>>
        model.fit(X_train, y_train, eval_set=[watched], callbacks=[stop])
        model.predict(X_test)
        """,
    ),
    (
        "fit-on-test",
        """
        watched = lightgbm.Dataset(<<X_valid, y_valid|X_test, y_test>>)
        params = {"early_stopping_round": 50}
        lightgbm.train(params, lightgbm.Dataset(X_train, y_train), 99, [watched]).predict(X_test)
        """,
    ),
    (
        "fit-on-test",
        """
        model = xgboost.XGBRegressor(<<n_estimators|early_stopping_rounds>>=50)
        model.fit(X_train, y_train, eval_set=[(X_test, y_test)]).predict(X_test)
        """,
    ),
    (
        "fit-on-test",
        """
        dtrain, dtest = xgboost.DMatrix(X_train, y_train), xgboost.DMatrix(X_test, y_test)
        model = xgboost.train({}, dtrain, evals=[(dtest, "test")]<<|, early_stopping_rounds=9>>)
        model.predict(dtest)
        """,
    ),
    (
        "fit-on-test",  # given an eval_set, CatBoost keeps its best iteration unless told not to
        """
        model = catboost.CatBoostRegressor()
        model.fit(X_train, y_train, eval_set=(X_test, y_test)<<, use_best_model=False|>>)
        model.predict(X_test)
        """,
    ),
    (
        "fit-on-test",
        """
        model, stop = keras.Sequential(), keras.callbacks.EarlyStopping("<<loss|val_loss>>")
        model.fit(X_train, y_train, validation_data=(X_test, y_test), callbacks=[stop])
        model.evaluate(X_test, y_test)
        """,
    ),
    (
        "shuffled-cv",
        "lightgbm.cv({}, lightgbm.Dataset(X, y), <<folds=TimeSeriesSplit(gap=5)|nfold=5>>)",
    ),
    ("shuffled-cv", "xgboost.cv({}, xgboost.DMatrix(X, y)<<, folds=TimeSeriesSplit(gap=5)|>>)"),
    ("shuffled-cv", 'catboost.cv(catboost.Pool(X, y), {}<<, type="TimeSeries"|>>)'),
    (
        "shuffled-cv",
        """
        examples = TensorDataset(torch.tensor(X.values), torch.tensor(y.values))
        <<DataLoader(examples, shuffle=True)|fitted, held_out = random_split(examples, [0.8, 0.2])>>
        """,
    ),
    (
        "resample-before-split",
        """
        <<|X, y = SMOTE().fit_resample(X, y)>>
        cross_val_score(make_pipeline(SMOTE(), Ridge()), X, y, cv=TimeSeriesSplit(gap=5))
        """,
    ),
]


@pytest.mark.parametrize(("rule", "code"), MODELS, ids=lambda text: " ".join(text.split())[:60])
def test_libraries_that_only_train_models(tmp_path, rule, code):
    def rules(choice):
        chosen = re.sub(r"<<(.*?)\|(.*?)>>", rf"\{choice}", dedent(code))
        unused = "" if "lead" in chosen else 'df["lead"] = df["close"].shift(-1)\n'
        (tmp_path / "train.py").write_text(dedent(SCRIPT).replace(unused, "") + chosen)
        return [f.rule for f in leaklint.check(tmp_path, no_cache=True).findings if f.fails]

    assert rules(1) == []
    assert rules(2) == [rule]


@pytest.mark.parametrize("method", ["strategy", "study"])
@pytest.mark.parametrize(
    ("category", "status"),
    [("", "leak"), ('"All"', "leak"), ('"trend"', "leak"), ('"momentum"', "clean")],
)
def test_a_whole_set_of_indicators_holds_those_that_look_ahead(tmp_path, method, category, status):
    source = f"def build(df):\n    df.ta.{method}({category})\n    return df\n"
    (tmp_path / "features.py").write_text(source)
    assert leaklint.check(tmp_path, no_cache=True).status == status


def test_every_entry_that_looks_ahead_is_tried():
    tried = [call.code for library in LIBRARIES.values() for call in library.calls]
    words = set(re.findall(r"\w+", " ".join([*tried, *(code for _, code in MODELS)])))
    untried = {
        api.name
        for api in Apis().entries()
        if (api.ahead or any(variant.get("ahead") for variant in api.when))
        and api.name not in words
    }
    removed_from_their_libraries = {"backfill", "cwt", "tshift"}
    too_slow_to_audit = {"add_all_ta_features", "strategy", "study"}
    assert untried - {"*"} <= removed_from_their_libraries | too_slow_to_audit
