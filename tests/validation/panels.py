import numpy as np
import pandas as pd

KEYS = {"time": "date", "entity": "ticker"}


def weekly(stocks=20, weeks=200, horizon=5, seed=0):
    """Slow features of no use, and a label on the next `horizon` weeks' return."""
    rng = np.random.default_rng(seed)
    prices = rng.normal(size=(weeks + horizon, stocks)).cumsum(axis=0)
    gain = prices[horizon:] - prices[:-horizon]
    dates = pd.date_range("2015-01-02", periods=weeks, freq="W-FRI")
    panel = pd.MultiIndex.from_product([dates, range(stocks)], names=["date", "ticker"])
    panel = panel.to_frame(index=False)
    for name in ("slow", "slower"):
        panel[name] = rng.normal(size=stocks)[panel["ticker"]] * 100 + panel.index // stocks / 10
    return panel.assign(
        fast=rng.normal(size=len(panel)),
        up=(gain > np.median(gain, axis=1, keepdims=True)).ravel().astype(int),
        label_end=panel["date"] + pd.Timedelta(weeks=horizon),
    )


def ragged(rng, rows=60):
    """Days in no order, with holes and ties, and windows of differing length."""
    day = rng.integers(0, 40, rows)
    return pd.DataFrame(
        {"day": day, "id": rng.integers(0, 4, rows), "end": day + rng.integers(1, 9, rows)}
    )


def overlap_matrix(table):
    start, end = table["day"].to_numpy(), table["end"].to_numpy()
    return (start[:, None] < end) & (start < end[:, None])


def rules(report):
    return {finding.rule: finding.severity for finding in report.findings}
