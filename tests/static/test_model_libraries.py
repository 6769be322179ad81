"""The arguments of model libraries are read by the names and in the order that they have there."""

import re
from textwrap import dedent

import pytest

from tests.static.checking import failures

SCRIPT = """\
import catboost, imblearn, keras, lightgbm, pandas as pd, tensorflow, torch
from torch.utils.data import TensorDataset

bars = pd.read_csv("bars.csv").sort_values("date")
X, y = bars[["volume"]], bars["up"]
X_train, X_test, y_train, y_test = X[:600], X[800:], y[:600], y[800:]
"""
MOVED = 'bars["close"].shift(<<1|-1>>)'

# Each is correct with the first choice in `<<a|b>>`, and breaks its rule with the second.
CALLS = [
    ("fit-on-test", "catboost.train(catboost.Pool(<<X_train, y_train|X_test, y_test>>), {})"),
    ("shuffled-cv", "lightgbm.cv({}, lightgbm.Dataset(X, y), 100<<, TimeSeriesSplit()|>>)"),
    ("shuffled-cv", "keras.utils.split_dataset(X.values, 0.8, shuffle=<<False|True>>)"),
    (
        "fit-on-test",
        """
        keep = keras.callbacks.ModelCheckpoint("a.keras", "<<loss|val_loss>>", save_best_only=True)
        model = keras.Sequential()
        model.fit(X_train, y_train, validation_data=(X_test, y_test), callbacks=[keep])
        model.evaluate(X_test, y_test)
        """,
    ),
    ("future-shift", f"keras.Sequential().fit(keras.ops.convert_to_tensor(x={MOVED}), y)"),
    ("future-shift", f"keras.Sequential().fit(tensorflow.convert_to_tensor(value={MOVED}), y)"),
    ("future-shift", "TensorDataset(torch.roll(input=torch.tensor(X.values), shifts=<<1|-1>>), y)"),
    ("future-shift", f"TensorDataset(torch.cat(tensors=[X, torch.tensor({MOVED})], dim=1), y)"),
    ("future-shift", f"TensorDataset(torch.concat([X, torch.tensor({MOVED})], 1), y)"),
    ("future-shift", f"TensorDataset(torch.stack(tensors=[torch.tensor({MOVED})], dim=1), y)"),
    (
        "future-shift",
        """
        bars["rises"] = bars["close"].shift(-5) > bars["close"]
        <<imblearn.metrics.geometric_mean_score(bars["rises"], y)|>>
        """,
    ),
    (
        "resample-before-split",
        """
        <<|X, y = imblearn.datasets.make_imbalance(X, y)>>
        cross_val_score(Ridge(), X, y, cv=TimeSeriesSplit())
        """,
    ),
]


@pytest.mark.parametrize(("rule", "code"), CALLS, ids=lambda text: " ".join(text.split())[:60])
def test_arguments_are_bound_as_the_library_binds_them(project, rule, code):
    def rules(choice):
        chosen = re.sub(r"<<(.*?)\|(.*?)>>", rf"\{choice}", dedent(code))
        return [rule for rule, _, _ in failures(project, {"train.py": SCRIPT + chosen})]

    assert rules(1) == []
    assert rules(2) == [rule]
