import numpy as np
import pandas as pd
import pytest

from leaklint import audit_splits
from tests.validation.panels import KEYS, weekly


def metrics(panel, label="up", **keys):
    return audit_splits(2, panel, label=label, **(keys or KEYS)).metrics


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("horizon", [1, 2, 5, 12])
def test_labels_imply_their_horizon(horizon, seed):
    found = metrics(weekly(60, 500, horizon, seed))
    assert found["implied_horizon"] == pytest.approx(horizon, rel=0.15)
    assert 30_000 / horizon * 0.9 < found["effective_rows"] <= 30_000 / horizon * 1.7


def test_agreement_pairs_rows_by_entity_and_date():
    panel = weekly().sample(frac=0.7, random_state=0)
    wide = panel.pivot(index="date", columns="ticker", values="up")
    both = [wide.notna() & wide.shift(lag).notna() for lag in (1, 2, 3)]
    expected = [(wide == wide.shift(k)).sum().sum() / both[k - 1].sum().sum() for k in (1, 2, 3)]
    assert metrics(panel)["label_agreement"][:3] == pytest.approx(expected, abs=1e-5)


def test_an_event_label_shows_its_window_exactly():
    rng = np.random.default_rng(0)
    panel = pd.DataFrame({"loan": np.repeat(range(300), 60), "month": np.tile(range(60), 300)})
    months_left = rng.integers(0, 200, 300)[panel["loan"]] - panel["month"]
    panel = panel.assign(bad=np.where(months_left <= 12, "bad", "good"))[months_left > 0]
    assert metrics(panel, "bad", time="month", entity="loan")["implied_horizon"] == 12


@pytest.mark.parametrize("seed", range(4))
def test_a_persistent_label_is_not_called_a_window(seed):
    noise = pd.Series(np.random.default_rng(seed).normal(size=5000))
    series = pd.DataFrame({"step": noise.index, "demand": noise.ewm(alpha=0.2).mean()})
    found = metrics(series, "demand", time="step", entity=None)
    assert found["implied_horizon"] is None
    assert found["label_correlation"][0] == pytest.approx(0.8, abs=0.03)


def test_persistence_tells_slow_features_from_fast():
    persistence = metrics(weekly().assign(constant=1, empty=np.nan))["persistence"]
    assert persistence == pytest.approx({"slow": 1, "slower": 1, "fast": 0}, abs=0.05)


@pytest.mark.parametrize("label", [1, np.inf, "same"])
def test_a_label_that_never_varies_has_no_agreement(label):
    assert "label_agreement" not in metrics(weekly().assign(up=label))
