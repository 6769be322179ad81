"""When things become known: side tables, labels, lags, the decision time and a fitting window."""

import pandas as pd
import pytest

import leaklint
from tests.runtime.samples import (
    audit_loans,
    audit_prices,
    by_loan,
    loans,
    only,
    prices,
    rules,
    scores,
)


def point_in_time(panel, bureau):
    joined = panel.merge(bureau.rename(columns={"as_of": "month"}), how="left")
    return joined.groupby("loan")[["score"]].ffill()


def latest(panel, bureau):
    return panel["loan"].map(bureau.groupby("loan")["score"].last()).rename("score")


def test_rows_that_joined_later_data_are_counted():
    panel = loans()
    bureau = scores(panel)
    finding = only(audit_loans(latest, tables={"bureau": bureau}, quick=True))
    late = (panel["month"] < panel["loan"].map(bureau.groupby("loan")["as_of"].max())).sum()
    assert (finding.rule, finding.evidence["rows_joined_early"]) == ("future-as-of", late)


def test_a_point_in_time_join_passes_until_the_table_is_published_late():
    tables = {"bureau": scores(loans())}
    assert audit_loans(point_in_time, tables=tables).status == "clean"
    for lags in ({"bureau": 1}, {"bureau": "10D"}, {"score": 2}):
        assert audit_loans(point_in_time, tables=tables, lags=lags).leaky_columns == {"score"}


def test_an_undated_table_is_a_blind_spot():
    bureau = scores(loans()).rename(columns={"as_of": "month"})
    report = audit_loans(latest, tables={"bureau": bureau}, quick=True)
    assert report.status == "clean"
    assert any("--as-of bureau=month" in line for line in report.unchecked)


stored_in_any_way = pytest.mark.parametrize(
    "stored",
    [lambda day: day, lambda day: day.dt.date, lambda day: day.astype(str)],
    ids=["midnight", "date", "text"],
)


@stored_in_any_way
def test_an_as_of_date_is_known_as_its_day_starts_in_audit_and_data(stored):
    hours = pd.DataFrame({"time": pd.date_range("2021-01-04 01:00", periods=40, freq="6h")})
    days = hours["time"].dt.normalize().drop_duplicates()
    rates = pd.DataFrame({"as_of": stored(days), "rate": days.dt.day * 0.1})

    def build(hours, rates):
        by_day = rates.set_index(pd.to_datetime(rates["as_of"]))["rate"]
        return hours["time"].dt.normalize().map(by_day).rename("rate")

    options = {"time": "time", "entity": None, "tables": {"rates": rates}, "quick": True}
    report = leaklint.audit(build, hours, **options)
    assert report.status == "clean"
    assert any("--lag rates=1D" in line for line in report.unchecked)
    assert leaklint.audit(build, hours, lags={"rates": "1D"}, **options).leaky_columns == {"rate"}
    joined = hours.assign(as_of=stored(hours["time"].dt.normalize()))
    leaklint.assert_point_in_time(joined, time="time", as_of="as_of")
    for table, tables in ((joined, {}), (hours.assign(rate=build(hours, rates)), {"rates": rates})):
        report = leaklint.audit_data(table, time="time", entity=None, tables=tables)
        assert report.status == "clean"
        assert any("'as_of' has no time of day" in line for line in report.unchecked)


def lags_of(column, *steps):
    return lambda p: pd.DataFrame({f"lag_{n}": by_loan(p, column).shift(n) for n in steps})


def test_a_column_published_late():
    report = audit_loans(lags_of("balance", 0, 1, 2), lags={"balance": 2})
    assert {f.feature: f.evidence["reach"] for f in report.findings} == {"lag_0": 2, "lag_1": 1}


def test_a_stored_label_is_known_when_its_window_closes():
    report = audit_loans(lags_of("late", 1, 5, 6), label="late", horizon=6)
    assert rules(report) == {("lagged-label", "lag_1"), ("lagged-label", "lag_5")}
    assert report.findings[0].evidence["reach"] == 5


def test_a_label_end_column_dates_the_label():
    panel = loans().assign(until=lambda p: p["month"] + 3)
    report = audit_loans(lags_of("late", 2, 3), panel, label="late", label_end="until")
    assert report.leaky_columns == {"lag_2"}


def test_a_decision_at_the_start_may_use_keys_but_not_the_periods_values():
    def build(panel):
        return lags_of("balance", 0, 1)(panel).assign(
            age=panel["age"], season=panel["month"].dt.month
        )

    panel = loans().assign(age=lambda p: p.groupby("loan").cumcount())
    assert rules(audit_loans(build, panel, decision_time="start")) == {("current-period", "lag_0")}


@pytest.mark.parametrize("drops", [False, True])
@pytest.mark.parametrize(("horizon", "status"), [(4, "clean"), (3, "leak")])
def test_a_labels_reach_is_measured(horizon, status, drops):
    def build(panel):
        labelled = panel.assign(y=by_loan(panel).shift(-4))
        return labelled.dropna() if drops else labelled

    report = audit_loans(build, label="y", horizon=horizon)
    assert (report.status, report.leaky_columns) == (status, set())
    assert f"declared {horizon} months, reaches 4" in str(report).replace("\n", " ")


def test_fit_end_allows_the_training_window_and_no_more():
    def scaled(data):
        close = data["close"]
        return pd.DataFrame(
            {"train": close / close[:"2021-02-26"].mean(), "all": close / close.mean()}
        )

    assert audit_prices(scaled, quick=True).leaky_columns == {"train", "all"}
    assert audit_prices(scaled, fit_end="2021-02").leaky_columns == {"all"}


@stored_in_any_way
def test_a_day_is_known_when_it_ends_in_audit_and_data(stored):
    hours = prices(96).set_axis(pd.date_range("2021-01-01", periods=96, freq="h", name="date"))
    days = pd.Series(hours.index.normalize(), hours.index)
    daily = pd.DataFrame({"day": stored(days[::24]).to_numpy(), "rain": [0.5, 1.5, 0.1, 2.5]})

    def build(data, weather):
        rain = weather["rain"].set_axis(pd.to_datetime(weather["day"]))
        today = pd.Series(data.index.normalize(), data.index)
        return pd.DataFrame(
            {"today": today.map(rain), "before": (today - pd.Timedelta(days=1)).map(rain)}
        )

    joins = {"tables": {"weather": daily}, "as_of": {"weather": "day"}}
    assert audit_prices(build, hours, **joins).leaky_columns == {"today"}
    for name, status in (("today", "leak"), ("before", "clean")):
        joined = hours.assign(rain=build(hours, daily)[name], day=stored(days))
        assert leaklint.audit_data(joined, time="date", **joins).status == status
    assert leaklint.audit_data(joined, time="date").status == "clean"
    assert leaklint.audit_data(joined, time="date", as_of={"rain": "day"}).status == "leak"


def test_a_lag_counts_from_a_timestamp_at_midnight():
    hours = prices(96).set_axis(pd.date_range("2021-01-01", periods=96, freq="h", name="date"))
    daily = pd.DataFrame({"day": hours.index[::24], "rain": [0.5, 1.5, 0.1, 2.5]})

    def yesterdays(data, weather):
        days = pd.Series(data.index.normalize() - pd.Timedelta(days=1), data.index)
        return days.map(weather.set_index("day")["rain"]).rename("rain")

    joins = {"tables": {"weather": daily}, "as_of": {"weather": "day"}, "lags": {"weather": "1D"}}
    assert audit_prices(yesterdays, hours, quick=True, **joins).status == "clean"


def test_rows_may_be_filtered_by_a_stored_label():
    panel = loans().assign(y=lambda p: p["balance"].where(p["late"] < 2))
    report = audit_loans(lambda p: p.dropna().drop(columns="y"), panel, label="y", horizon=3)
    assert report.status == "clean"
