"""Correct code that a careless probe would accuse."""

import numpy as np
import pandas as pd
import pytest

from tests.runtime.samples import audit_loans, audit_prices, by_loan, loans, prices

GENERATOR = np.random.default_rng(0)


def fft_mean(data):
    size = len(data) + 8
    spectrum = np.fft.rfft(data["close"].diff().fillna(0), size) * np.fft.rfft(np.ones(8), size)
    return np.fft.irfft(spectrum, size)[: len(data)]


def in_float32(data):
    close = data["close"].astype("float32")
    return ((close - close.mean()) + close.mean()).astype(float)


def needs_history(data):
    if len(data) < 60:
        raise ValueError("too short")
    return data.diff()


def gives_up_when_short(data):
    return data.assign(mean=data["close"].expanding().mean() if len(data) > 10 else None)


SERIES = {
    "rounding of an FFT": fft_mean,
    "moments centred on a rounded mean": lambda d: (
        (d * d.assign(close=range(len(d))) + 900).rolling(5).kurt()
    ),
    "rounding in float32": in_float32,
    "a guard on length": needs_history,
    "no value when short": gives_up_when_short,
    "monthly bars": lambda d: d.resample("MS").last(),
    "each month's last row": lambda d: d.groupby(d.index.to_period("M")).tail(1),
    "the unfinished bar dropped": lambda d: d.iloc[:-1],
    "weekday dummies": lambda d: pd.get_dummies(d.index.day_name()).set_axis(d.index),
    "month dummies": lambda d: pd.get_dummies(d.index.month).set_axis(d.index),
}
PANEL = {
    "rounding carried across loans": lambda p: by_loan(p).shift().rolling(3).std(),
    "the same, on whole numbers": lambda p: by_loan(p, "late").shift().rolling(3).std(),
    "ties broken by order": lambda p: p.groupby("month")["late"].rank(method="first"),
    "wide": lambda p: p.pivot(index="month", columns="loan", values="balance").diff(),
    "a full grid": lambda p: p.set_index(["month", "loan"])["late"].unstack(fill_value=0).stack(),
    "a table by month and status": lambda p: p.groupby(["month", "late"]).size(),
    "the input overwritten": lambda p: p.drop(columns="late", inplace=True) or p,
}


@pytest.mark.parametrize("build", SERIES.values(), ids=SERIES)
def test_a_series(build):
    assert audit_prices(build, prices(120)).status == "clean"


@pytest.mark.parametrize("build", PANEL.values(), ids=PANEL)
def test_a_panel(build):
    panel = loans()
    assert audit_loans(build, panel).status == "clean"
    assert panel.equals(loans())


def test_a_column_that_is_a_clock_in_effect_is_never_scrambled():
    panel = loans().assign(age=lambda p: p.groupby("loan").cumcount())
    report = audit_loans(lambda p: by_loan(p.sort_values(["loan", "age"])).cumsum(), panel)
    assert report.status == "clean"


def test_an_impossible_future_is_no_proof():
    """Nothing shows that `ticket` is a key, yet a future row could never repeat a past one."""
    panel = loans().assign(ticket=lambda p: np.random.default_rng(0).permutation(len(p)))
    report = audit_loans(lambda p: p.groupby("ticket")["balance"].transform("sum"), panel)
    assert report.status == "clean"


def test_filling_the_calendar_is_not_a_choice_of_rows():
    def build(panel):
        grid = panel.assign(month=panel["month"].dt.to_timestamp()).set_index("month")
        return grid.groupby("loan")["balance"].resample("MS").last().groupby("loan").ffill()

    assert (
        audit_loans(build, loans().sample(frac=0.9, random_state=0).sort_index()).status == "clean"
    )


@pytest.mark.parametrize(
    "draw",
    [np.random.normal, GENERATOR.normal, lambda size: np.random.default_rng().normal(size=size)],
)
def test_noise_is_inconclusive_and_never_a_leak(draw):
    report = audit_loans(lambda p: p.assign(noise=draw(size=len(p))))
    assert (report.status, report.findings) == ("inconclusive", [])
    assert "'noise'" in report.doubts[0]
