"""Each kind of leak is found, and the honest column beside it is not accused."""

import numpy as np
import pandas as pd
import pytest

import leaklint
from benchmarks.pipelines import firm_months, random_pipeline
from leaklint.runtime.probing import sampling
from tests.runtime.samples import audit_loans, audit_prices, by_loan, loans, only, prices, rules

LEAKS = {
    "row count": lambda p: by_loan(p).transform("size"),
    "decembers only": lambda p: by_loan(p).shift(-1).where(p["month"].dt.month == 12),
    "one in ten million": lambda p: p["balance"] + 1e-7 * by_loan(p, "late").shift(-1).fillna(0),
    "warm-up": lambda p: by_loan(p).transform(lambda s: s.rolling(3).mean().bfill()),
    "text": lambda p: by_loan(p, "late").transform("last").map(dict(enumerate("abcd"))),
    "category": lambda p: pd.qcut(p["balance"], 3, labels=["low", "mid", "high"]),
    "period": lambda p: by_loan(p, "month").transform("max"),
    "lists": lambda p: by_loan(p).shift(-1).map(lambda value: [value]),
}


@pytest.mark.parametrize("leak", LEAKS.values(), ids=LEAKS)
def test_only_the_leaking_column_is_named(leak):
    report = audit_loans(lambda p: pd.DataFrame({"bad": leak(p), "good": by_loan(p).shift()}))
    assert rules(report) == {("future-read", "bad")}


def test_a_lead_of_whole_numbers_hidden_by_dropna():
    report = audit_loans(lambda p: p.assign(next_late=by_loan(p, "late").shift(-1)).dropna())
    assert rules(report) == {("future-read", "next_late")}


def test_one_filled_value_among_more_cutoffs_than_are_tried():
    data = prices(3000)
    data.iloc[1234, 0] = np.nan
    report = audit_prices(lambda d: d.interpolate(), data, quick=True)
    assert report.leaky_columns == {"close"}


def test_a_statistic_cached_on_the_first_call():
    memory = {}

    def build(data):
        return data - memory.setdefault("mean", data["close"].mean())

    assert audit_prices(build).leaky_columns == {"close"}
    assert not memory


def test_a_memo_neither_hides_a_sparse_leak_nor_accuses_an_honest_column():
    memory = {}

    def build(data):
        close = memory.setdefault("close", data["close"]).reindex(data.index)
        is_rare = data.index == "2021-03-11"
        return pd.DataFrame({"bad": close.shift(-1).where(is_rare), "good": close.shift()})

    assert rules(audit_prices(build)) == {("future-read", "bad")}


def test_a_survivor_filter_is_about_rows_and_blames_no_column():
    report = audit_loans(lambda p: p[by_loan(p, "month").transform("max") == p["month"].max()])
    assert rules(report) == {("future-rows", None)}
    assert audit_loans(lambda p: p[by_loan(p).transform("size") > 22]).status == "leak"


def test_a_dummy_for_a_category_that_comes_later():
    panel = loans()
    panel["plan"] = np.where((panel["month"] > "2011-06") & (panel["late"] > 0), "new", "old")
    report = audit_loans(lambda p: pd.get_dummies(p["plan"]), panel)
    assert rules(report) == {("future-columns", "new")}


@pytest.mark.parametrize("shape", ["many entities", "long series"])
def test_a_sparse_leak_is_found_on_samples_of_large_data(shape, monkeypatch):
    monkeypatch.setattr(sampling, "LARGEST_WHOLE", 1500)
    monkeypatch.setattr(sampling, "SAMPLE_ROWS", 500)
    panel = loans(200, 40) if shape == "many entities" else loans(1, 2000)
    month = panel["month"].iloc[0] + (17 if shape == "many entities" else 1500)
    panel.loc[panel.index[panel["month"] == month][-1], "late"] = 9
    report = audit_loans(
        lambda p: by_loan(p, "late").shift(-1).eq(9).rename("bad"), panel, probes=60
    )
    assert only(report).feature == "bad"
    assert "on samples" in " ".join(report.checked)


@pytest.mark.parametrize("seed", range(16))
def test_audit_and_check_agree_with_a_random_pipeline(seed, tmp_path):
    pipeline = random_pipeline(seed)
    report = leaklint.audit(pipeline.build, firm_months(6, 36, seed), time="month", entity="firm")
    reaches = {f.feature: f.evidence["reach"] for f in report.findings if f.fails}
    assert reaches.keys() == pipeline.leaky, pipeline.source
    for name, reach in reaches.items():
        assert reach == (pipeline.reach[name] if pipeline.reach[name] < np.inf else "whole sample")
    (tmp_path / "features.py").write_text(pipeline.source)
    found = leaklint.check([tmp_path / "features.py"], no_cache=True).findings
    lines = pipeline.source.splitlines()
    assert {lines[f.line - 1].strip()[0] for f in found if f.fails} == pipeline.leaky


def test_a_tie_in_one_row_does_not_excuse_another():
    data = prices(30).assign(close=10.5 + np.arange(30), volume=np.arange(30.0) ** 2)
    data.iloc[[2, 5, 11], 1] = [500, np.nan, np.nan]
    # Both gaps have a later neighbour. The first also lies halfway between two earlier rows.
    data.iloc[[1, 2, 5, 20], 0] = [0.8, 1.4, 1.1, 1.15]
    data.iloc[[11, 21], 0] = [200.1, 200.2]

    def fill_from_nearest(data):
        known = data.dropna()
        gaps = np.abs(data[["close"]].to_numpy() - known["close"].to_numpy())
        nearest = known["volume"].to_numpy()[gaps.argsort(axis=1)[:, :2]]
        return data["volume"].fillna(pd.Series(nearest.mean(axis=1), data.index))

    assert audit_prices(fill_from_nearest, data).leaky_columns == {"volume"}
