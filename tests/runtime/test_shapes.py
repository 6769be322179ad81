"""The same leak, through every shape of input and output."""

import numpy as np
import pandas as pd
import pytest

import leaklint
from leaklint.errors import InputError
from tests.runtime.samples import audit_loans, audit_prices, lead_and_lag, loans, prices


def keyed(panel):
    return panel.join(lead_and_lag(panel))


OUTPUTS = {
    "dict": lambda p: dict(lead_and_lag(p).items()),
    "dict of arrays": lambda p: {n: s.to_numpy() for n, s in lead_and_lag(p).items()},
    "tuple": lambda p: (lead_and_lag(p)["lead"], lead_and_lag(p)["lag"]),
    "re-sorted": lambda p: keyed(p).sort_values("balance", ignore_index=True),
    "re-sorted without keys": lambda p: (
        keyed(p).sort_values("month", ignore_index=True).drop(columns=["loan", "month"])
    ),
    "renamed keys": lambda p: (
        keyed(p)
        .sort_values("month", ignore_index=True)
        .rename(columns={"loan": "who", "month": "when"})
    ),
    "filtered": lambda p: lead_and_lag(p)[p["late"] == 0],
    "indexed by keys": lambda p: keyed(p).set_index(["month", "loan"]).sort_index(),
    "time only": lambda p: keyed(p).drop(columns="loan").sort_values("month", ignore_index=True),
    "by quarter": lambda p: (
        keyed(p).groupby(["loan", p["month"].dt.asfreq("Q")])[["lead", "lag"]].mean()
    ),
    "by year and month": lambda p: (
        keyed(p)
        .groupby([p["month"].dt.year.rename("year"), p["month"].dt.quarter.rename("quarter")])[
            ["lead", "lag"]
        ]
        .mean()
        .reset_index()
    ),
}
CLOCKS = {
    "yyyymm": lambda month: month.dt.year * 100 + month.dt.month,
    "date": lambda month: month.dt.to_timestamp().dt.date,
    "aware": lambda month: month.dt.to_timestamp().dt.tz_localize("Asia/Tokyo"),
    "text": lambda month: month.astype(str),
    "step": lambda month: month.astype("int64"),
}


@pytest.mark.parametrize("build", OUTPUTS.values(), ids=OUTPUTS)
def test_outputs(build):
    assert audit_loans(build, quick=True).leaky_columns == {"lead"}


@pytest.mark.parametrize("clock", CLOCKS.values(), ids=CLOCKS)
def test_clocks(clock):
    panel = loans().assign(month=lambda p: clock(p["month"]))
    assert audit_loans(keyed, panel, quick=True).leaky_columns == {"lead"}


@pytest.mark.parametrize("backend", ["numpy_nullable", "pyarrow"])
def test_nullable_dtypes_and_a_composite_key(backend):
    panel = loans().assign(pool=lambda p: p["loan"].str[-1], month=lambda p: p["month"].astype(str))
    panel = panel.convert_dtypes(dtype_backend=backend).astype({"pool": "category"})
    assert audit_loans(keyed, panel, entity=["pool", "loan"], quick=True).leaky_columns == {"lead"}


def test_an_unnamed_output_goes_by_its_position():
    assert audit_loans(lambda p: lead_and_lag(p).to_numpy()[:, ::-1], quick=True).leaky_columns == {
        "1"
    }


def test_a_series_in_and_the_first_rows_out():
    assert audit_prices(lambda s: s.shift(-1), prices()["close"], quick=True).leaky_columns == {
        "close"
    }
    report = audit_prices(
        lambda d: d[["close"]].shift(-1).dropna(), prices().reset_index(), quick=True
    )
    assert report.leaky_columns == {"close"}


def test_rows_that_cannot_be_dated_do_not_pass():
    report = audit_loans(lambda p: lead_and_lag(p).dropna().reset_index(drop=True))
    assert report.status == "inconclusive"
    assert "cannot be dated" in report.doubts[0]


def test_polars_after_its_threads_have_started(cli, project):
    """In a process of its own, since no process that has used polars can fork again."""
    import subprocess
    import sys

    script = """
import leaklint, polars as pl
from tests.runtime.samples import loans
panel = pl.from_pandas(loans().assign(month=lambda p: p["month"].dt.to_timestamp()))
panel = panel.with_columns(pl.col("month").dt.date(), pl.col("loan").cast(pl.Categorical))
def build(panel):
    assert panel.collect_schema()["month"] == pl.Date
    balance = pl.col("balance")
    return panel.with_columns(lead=balance.shift(-1).over("loan"), lag=balance.shift().over("loan"))
print(leaklint.audit(build, panel.lazy(), timeout=30).leaky_columns)
"""
    root = __file__.rpartition("tests")[0]
    run = subprocess.run([sys.executable, "-c", script], cwd=root, capture_output=True, text=True)
    assert run.stdout.strip() == "{'lead'}", run.stderr


def test_a_function_of_an_as_of_date():
    rng = np.random.default_rng(0)
    times = pd.Timestamp("2022-01-01") + pd.to_timedelta(np.sort(rng.integers(0, 10**7, 300)), "s")
    events = pd.DataFrame({"ts": times, "user": rng.integers(0, 9, 300), "spend": rng.random(300)})

    def build(events, as_of):
        past = events[events["ts"] <= as_of].groupby("user")["spend"].sum()
        return past.to_frame("so_far").assign(lifetime=events.groupby("user")["spend"].sum())

    report = leaklint.audit(build, events, time="ts", entity="user", probes=16)
    assert [finding.feature for finding in report.findings] == ["lifetime"]


@pytest.mark.parametrize(
    ("build", "panel", "options", "cause"),
    [
        (lambda p: None, loans(), {}, "returned None"),
        (keyed, loans().iloc[:0], {}, "no rows"),
        (keyed, loans().assign(month=None), {}, "empty in every row"),
        (keyed, loans(), {"cutoffs": ["1999-01"]}, "no data before"),
        (keyed, loans(), {"cutoffs": ["2012-06"]}, "no data after"),
        (keyed, loans(), {"cutoffs": ["soon"]}, "not a time"),
        (keyed, loans(), {"lags": {"balanse": 1}}, "Did you mean 'balance'"),
        (keyed, loans(), {"lags": {"balance": "a while"}}, "not a length of time"),
        (keyed, pd.concat([loans(), loans()["month"]], axis=1), {}, "2 columns named"),
    ],
)
def test_bad_input_is_named(build, panel, options, cause):
    with pytest.raises(InputError, match=cause):
        audit_loans(build, panel, **options)


def test_one_period_has_no_future_to_change():
    assert audit_loans(keyed, loans().iloc[:1]).status == "inconclusive"


def test_repeated_column_names_and_missing_keys():
    panel = pd.concat([loans(), loans()["late"]], axis=1)
    panel.loc[5, "month"], panel.loc[panel["loan"] == "L003", "loan"] = None, None
    report = audit_loans(keyed, panel, quick=True)
    assert report.leaky_columns == {"lead"}
    assert any("no 'month'" in line for line in report.unchecked)
