"""The split audit, beside the least that it could cost: making the folds and sorting the table."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, TimeSeriesSplit

import leaklint
from benchmarks.harness import Result, seconds

WEEKS = 500
HORIZON = 4
FEATURES = 10


def weekly_panel(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    stocks = max(rows // WEEKS, 2)
    dates = pd.date_range("2010-01-01", periods=WEEKS, freq="W-FRI")
    tickers = [f"S{number:06}" for number in rng.permutation(stocks)]
    panel = pd.DataFrame({"date": dates.repeat(stocks), "ticker": np.tile(tickers, WEEKS)})
    for number in range(FEATURES):
        panel[f"x{number}"] = rng.normal(size=len(panel))
    prices = rng.normal(size=(WEEKS + HORIZON, stocks)).cumsum(axis=0)
    return panel.assign(
        up=(prices[HORIZON:] > prices[:-HORIZON]).ravel().astype(int),
        label_end=panel["date"] + pd.Timedelta(weeks=HORIZON),
    )


def measure(scale: float) -> list[Result]:
    panel = weekly_panel(int(1_000_000 * scale))
    splitters = {
        "shuffled": KFold(5, shuffle=True, random_state=0),
        "time-series": TimeSeriesSplit(5),
        "purged": leaklint.PurgedKFold(5, time="date", label_end="label_end"),
    }
    return [_compare(name, cv, panel) for name, cv in splitters.items()]


def _compare(name: str, cv: Any, panel: pd.DataFrame) -> Result:
    columns = {"time": "date", "entity": "ticker", "label": "up", "label_end": "label_end"}
    return Result(
        work=f"`splits`, {len(panel):,} rows, 5 {name} folds",
        beside="producing the folds and sorting the table once",
        ours=seconds(lambda: leaklint.audit_splits(cv, panel, isolated=True, **columns)),
        theirs=seconds(lambda: (list(cv.split(panel)), panel.sort_values(["ticker", "date"]))),
        target=3,
    )
