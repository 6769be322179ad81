from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import leaklint

audit = partial(leaklint.audit, quick=True)


class Lags:
    def __init__(self, lag):
        self.lag = lag

    def fit(self, X, y=None):
        return self

    def transform(self, X):
        return X.assign(prev=X.groupby("loan_id")["balance"].shift(self.lag))

    def last(self, panel):
        return panel.groupby("loan_id")["balance"].shift(self.lag).rename("prev")


@pytest.mark.parametrize(("lag", "leaky"), [(1, set()), (-1, {"prev"})])
def test_methods_and_transformers(panel, lag, leaky):
    for build in (Lags(lag), Lags(lag).last, partial(Lags.last, Lags(lag))):
        report = audit(build, panel)
        assert (report.leaky_columns, report.doubts) == (leaky, [])


@pytest.mark.parametrize("model", [StandardScaler(), make_pipeline(StandardScaler(), Ridge())])
def test_a_transformer_is_fitted_up_to_the_fit_end(panel, model):
    assert audit(model, panel).leaky_columns == {"balance"}
    assert audit(model, panel, fit_end="2008-12").status == "clean"
    assert not hasattr(model, "n_features_in_")


def test_a_class_is_made_from_the_table_and_the_arguments(audit_code, panel):
    code = """
        class Builder:
            def __init__(self, panel, lag):
                self.by_loan, self.lag = panel.groupby("loan_id"), lag
            def build(self):
                return self.by_loan["balance"].shift(self.lag)
    """
    report = audit_code(code, "Builder.build", data=panel, arguments={"lag": -1})
    assert report.leaky_columns == {"balance"}


def test_a_polars_function_gets_polars(panel):
    def build(panel: pl.LazyFrame):
        return panel.with_columns(ahead=pl.col("balance").shift(-1).over("loan_id")).collect()

    assert audit(build, panel).leaky_columns == {"ahead"}


def test_parameters_take_the_columns_of_their_names():
    def build(high: np.ndarray, low: np.ndarray):
        return {"range": high - low, "ahead": np.roll(low, -1)}

    values = np.random.default_rng(0).random((60, 2))
    bars = pd.DataFrame(values, pd.date_range("2020-01-01", periods=60), ["Low", "High"])
    assert audit(build, bars).leaky_columns == {"ahead"}


def test_a_function_of_an_as_of_date(panel):
    def build(events, as_of):
        known = events[events["period"] <= as_of].groupby("loan_id")["balance"].sum()
        return pd.DataFrame({"known": known, "all": events.groupby("loan_id")["balance"].sum()})

    assert audit(build, panel).leaky_columns == {"all"}


def test_a_function_that_adds_columns_in_place(panel):
    def build(panel):
        panel["best"] = panel.groupby("loan_id")["balance"].transform("max")

    assert audit(build, panel).leaky_columns == {"best"}
    assert "best" not in panel


def test_a_returned_label_is_left_out_and_the_report_says_so(panel):
    def build(panel):
        X, y = panel[["balance"]] * 2, panel.groupby("loan_id")["balance"].shift(-1).rename("up")
        return X, y

    report = audit(build, panel)
    assert report.status == "clean"
    assert any("returned y" in line for line in report.unchecked)


def test_a_transformer_that_was_only_found_is_not_accused_of_its_fit(audit_code):
    code = """
        class Centre:
            def fit(self, X, y=None):
                self.mean_ = X["flow"].mean()
            def transform(self, X):
                return X.assign(centred=X["flow"] - self.mean_, filled=X["flow"].bfill())
    """
    assert audit_code(code).leaky_columns == {"filled"}
    assert audit_code(code, "Centre").leaky_columns == {"centred", "filled"}


def test_the_table_reaches_a_parameter_whatever_its_name_or_default(panel):
    def named_like_a_series(x):
        return x.groupby("loan_id")["balance"].shift(-1)

    def optional(df=None, cutoff=None):
        return named_like_a_series(df if cutoff is None else df[df["period"] <= cutoff])

    for build in (named_like_a_series, optional):
        assert audit(build, panel).leaky_columns == {"balance"}
