"""Prices on a grid of ticks are full of ties, which rounding decides."""

import numpy as np
import pandas as pd
import pytest

from tests.runtime.samples import audit_prices, prices


def ticks(seed):
    random = np.random.default_rng(seed)
    return prices(120).assign(
        close=(100 + random.integers(-3, 4, 120).cumsum() / 10).round(1),
        fee=random.uniform(1, 9, 120).round(2),
        amount=random.integers(1, 9999, 120) / 2,
        lots=random.integers(1, 5, 120),
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_leak_of_one_row_per_cutoff_is_not_excused_by_a_tie(seed):
    def build(data):
        close = data["close"]
        return pd.DataFrame(
            {
                "jumps": (close.shift(-1) - close).abs() > 0.2,
                "rises": close.shift(-1) > close.rolling(2).mean(),
                "turns": np.sign(close.diff().diff().shift(-1)),
                "is_round": data["amount"].shift(-1) % 1 == 0,
            }
        )

    assert audit_prices(build, ticks(seed)).leaky_columns == {"jumps", "rises", "turns", "is_round"}


@pytest.mark.parametrize("seed", range(3))
def test_a_tie_that_rounding_tips_is_no_leak(seed):
    def build(data):
        total, lots = data["fee"].sum(), data["lots"]
        cents = np.floor(data["fee"] / total * total * 100).where(np.arange(len(data)) < 6)
        turns = np.sign(((lots - lots.mean()) / lots.std()).diff().diff())
        return pd.DataFrame({"cents": cents, "turns": turns})

    assert audit_prices(build, ticks(seed), quick=True).status == "clean"
