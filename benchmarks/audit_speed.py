"""The cost of `audit`, beside one call of the function and beside nullcheck."""

import resource
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

import leaklint
from benchmarks.harness import Result, seconds
from benchmarks.indicators import daily_bars
from leaklint.runtime.isolation import isolated


def loan_months(rows: int) -> pd.DataFrame:
    """Loans of 20 to 80 months, over ten years."""
    rng = np.random.default_rng(0)
    lengths = rng.integers(20, 81, rows // 50)
    loan = np.repeat(np.arange(len(lengths)), lengths)
    age = np.arange(len(loan)) - (lengths.cumsum() - lengths)[loan]
    month = rng.integers(0, 40, len(lengths))[loan] + age
    return pd.DataFrame(
        {
            "loan_id": pd.Series([f"F{number:08}" for number in range(len(lengths))]).array.take(
                loan
            ),
            "period": pd.period_range("2005-01", periods=120, freq="M")[month],
            "balance": rng.uniform(1e5, 4e5, len(lengths))[loan] * 0.997**age,
            "payment": rng.lognormal(7, 0.3, len(loan)),
            "months_behind": rng.choice(4, len(loan), p=[0.93, 0.04, 0.02, 0.01]),
        }
    )


def ten_features(panel: pd.DataFrame) -> pd.DataFrame:
    by_loan = panel.assign(late=panel["months_behind"] > 0).groupby("loan_id")
    return pd.DataFrame(
        {
            "age": by_loan.cumcount(),
            "last_status": by_loan["months_behind"].shift(1),
            "worst_ever": by_loan["months_behind"].cummax(),
            "paid_down": by_loan["balance"].diff(),
            "balance_left": panel["balance"] / by_loan["balance"].transform("first"),
            "late_12m": by_loan["late"].rolling(12, min_periods=1).sum().droplevel(0),
            "worst_12m": by_loan["months_behind"].rolling(12, min_periods=1).max().droplevel(0),
            "payment_6m": by_loan["payment"].rolling(6).mean().droplevel(0),
            "payment_rank": panel.groupby("period")["payment"].rank(pct=True),
            "burden": panel["payment"] / panel["balance"],
        }
    )


def three_leaks(panel: pd.DataFrame) -> pd.DataFrame:
    features, by_loan = ten_features(panel), panel.groupby("loan_id")
    features["last_status"] = by_loan["months_behind"].shift(-1)
    features["worst_ever"] = by_loan["months_behind"].transform("max")
    features["burden"] = (features["burden"] - features["burden"].mean()) / features["burden"].std()
    return features


def series_features(bars: pd.DataFrame) -> pd.DataFrame:
    close, change = bars["close"], bars["close"].pct_change()
    means = {f"mean_{n}": close.rolling(n).mean() / close for n in (10, 50, 200)}
    spreads = {f"spread_{n}": change.rolling(n).std() for n in (20, 100)}
    return pd.DataFrame({**means, **spreads}).assign(
        change=change,
        trend=close.ewm(span=12).mean() - close.ewm(span=26).mean(),
        drawdown=close / close.cummax(),
        range=(bars["high"].rolling(14).max() - bars["low"].rolling(14).min()) / close,
        busy=bars["volume"] / bars["volume"].rolling(50).median(),
    )


def minute_bars(rows: int) -> pd.DataFrame:
    parts = [daily_bars(2000, seed) for seed in range(max(rows // 2000, 1))]
    bars = pd.concat(parts, ignore_index=True)
    return bars.set_axis(pd.date_range("2020-01-01", periods=len(bars), freq="min", name="time"))


def peak_megabytes(work: Callable[[], Any]) -> float:
    """That of the largest process, when the work is done in a child of this one."""

    def measured() -> float:
        work()
        owners = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
        return max(resource.getrusage(owner).ru_maxrss for owner in owners) / 1024

    return isolated(measured, timeout=600)


def measure(scale: float) -> list[Result]:
    import nullcheck

    panel, bars = loan_months(int(1_000_000 * scale)), minute_bars(int(200_000 * scale))
    small = loan_months(30_000)

    def audit(
        build: Callable[..., Any], data: pd.DataFrame, leaks: int = 0, **options: Any
    ) -> None:
        report = leaklint.audit(build, data, **options)
        assert len(report.leaky_columns) == leaks and not report.doubts, report

    def slow_features(panel: pd.DataFrame) -> pd.DataFrame:
        time.sleep(0.03)
        return panel.groupby("loan_id")[["balance"]].shift()

    size, one_call = f"{len(panel):,}-row panel", seconds(lambda: ten_features(panel))
    runs = [
        ("full sweep, clean", lambda: audit(ten_features, panel), 10),
        ("`--quick`, clean", lambda: audit(ten_features, panel, quick=True), 5),
        ("three leaks, explained", lambda: audit(three_leaks, panel, leaks=3), 20),
    ]
    return [
        *(
            Result(f"`audit`, {what}, {size}", "one call", seconds(run), one_call, target)
            for what, run, target in runs
        ),
        Result(
            f"`audit`, peak memory of a process, {size}",
            "one call",
            peak_megabytes(runs[0][1]),
            peak_megabytes(lambda: ten_features(panel)),
            3,
            unit="MB",
        ),
        Result(
            f"`audit`, full sweep, {len(bars):,}-row series",
            "nullcheck",
            seconds(lambda: audit(series_features, bars)),
            seconds(lambda: nullcheck.check(series_features, bars), repeats=1),
            0.5,
        ),
        Result(
            "`audit`, 30 ms function, 30,000 rows",
            "10 seconds",
            seconds(lambda: audit(slow_features, small)),
            10,
            1,
        ),
    ]
