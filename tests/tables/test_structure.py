import json

import numpy as np
import pandas as pd
import pytest

from leaklint import InputError
from leaklint.figures import GapMap
from tests.tables.panels import audit, finished_loans, monthly, rules


def test_entity_order_and_date_order_both_pass():
    panel = monthly()
    for table in (panel, panel.sort_values("period"), panel.set_index(["loan_id", "period"])):
        report = audit(table)
        assert report.status == "clean"
        assert (
            report.checked[0] == "Time is 'period' (inferred); the entity is 'loan_id' (inferred)."
        )


def test_rows_out_of_order_are_counted_and_leave_no_false_gaps():
    (finding,) = audit(monthly().iloc[np.r_[0:40, 41, 40, 42:216]]).findings
    assert (finding.rule, finding.severity) == ("unsorted", "error")
    assert finding.evidence == {"rows": 1, "entities": 1, "first_row": 42}
    assert finding.values == {"loan_id": "F001"}
    assert rules(audit(monthly().sample(frac=1, random_state=0))) == ["unsorted"]
    assert rules(audit(monthly()[::-1])) == ["unsorted"]


@pytest.mark.parametrize(("repeated", "rows"), [([40], 1), (range(216), 216)])
def test_duplicate_keys(repeated, rows):
    (finding,) = audit(monthly().iloc[sorted([*range(216), *repeated])]).findings
    assert (finding.rule, finding.evidence["rows"]) == ("duplicate-keys", rows)


def test_composite_entities():
    panel = pd.concat([monthly().assign(store=store) for store in (1, 2)], ignore_index=True)
    assert audit(panel, entity=["store", "loan_id"]).status == "clean"
    (finding,) = audit(panel.drop(index=220), entity=["store", "loan_id"]).findings
    assert finding.values == {"store": "2", "loan_id": "F000"}


def test_gaps_are_counted_and_mapped():
    report = audit(monthly().drop(index=[3, 4, 80]))
    (finding,), (figure,) = report.findings, report.figures
    assert (finding.rule, finding.severity) == ("calendar-gaps", "warning")
    assert (finding.evidence["gaps"], finding.evidence["missing_periods"]) == (2, 3)
    assert isinstance(figure, GapMap)
    assert np.argwhere(figure.missing).tolist() == [[0, 3], [0, 4], [2, 8]]
    assert figure.times[3].startswith("2005-04")


def test_one_markets_holiday_is_no_gap_but_one_stocks_missing_day_is():
    days = pd.bdate_range("2021-01-04", periods=60)
    prices = pd.MultiIndex.from_product([list("abcdef"), days], names=["ticker", "date"])
    prices = prices.to_frame(index=False)
    prices = prices[~(prices["ticker"].isin(list("abc")) & (prices["date"] == days[20]))]
    assert audit(prices).status == "clean"
    assert audit(prices.drop(index=5)).findings[0].evidence["gaps"] == 1


def test_irregular_events_have_no_gaps_unless_a_frequency_is_declared():
    days = np.random.default_rng(0).integers(1, 60, (40, 10)).cumsum(1)
    visits = pd.DataFrame({"patient": np.repeat(range(40), 10), "day": days.ravel()})
    assert audit(visits).status == "clean"
    assert rules(audit(visits, frequency="1")) == ["calendar-gaps"]


def test_records_are_not_taken_for_a_broken_panel():
    random = np.random.default_rng(0)
    loans = finished_loans(0).assign(state=random.choice(list("ABCDEFGHIJKL"), 1200))
    for days in (60, 3000):
        loans["issue_date"] = pd.Timestamp("2010") + pd.to_timedelta(
            random.integers(days, size=1200), "D"
        )
        assert audit(loans, label="status").status == "clean"
        assert audit(loans.drop(columns="state"), label="status").status == "clean"
        assert audit(loans, label="status", entity=None).status == "clean"
        assert audit(loans).status == "inconclusive"


def test_what_could_not_be_checked_does_not_pass():
    assert audit(monthly()[:1]).status == "inconclusive"
    assert audit(finished_loans(0, loans=30), label="status").status == "inconclusive"
    mostly_undated = monthly().assign(period=lambda panel: panel["period"].where(panel.index < 9))
    assert audit(mostly_undated, time="period", entity="loan_id").status == "inconclusive"


@pytest.mark.parametrize(
    ("table", "options", "cause"),
    [
        (monthly()[:0], {}, "no rows"),
        (monthly().assign(period=pd.NaT), {"time": "period"}, "empty in every row"),
        (monthly().assign(loan_id=None), {"entity": "loan_id"}, "No row has"),
        (monthly().set_axis(["a", "period", "a"], axis=1), {}, "more than one column"),
        (monthly(), {"label": "balanse"}, "Did you mean 'balance'"),
        (monthly(), {"data_end": "soon", "horizon": 1}, "data end 'soon'"),
        (monthly().drop(columns="period"), {}, "--time"),
        ([1, 2], {}, "not list"),
    ],
)
def test_bad_input_names_its_cause(table, options, cause):
    with pytest.raises(InputError, match=cause):
        audit(table, **options)


def test_the_command_reads_other_languages_and_keeps_ids_out_of_logs(cli, tmp_path):
    panel = monthly().drop(index=3).rename(columns={"period": "FECHA", "loan_id": "Cliente"})
    panel.to_csv(tmp_path / "cartera.csv", sep=";", decimal=",", index=False)
    run = cli("data", "cartera.csv", "--format", "json")
    (finding,) = json.loads(run.stdout)["findings"]
    assert (run.returncode, finding["code"], finding["path"]) == (1, "LK302", "cartera.csv")
    assert "F000" not in run.stdout
    assert "F000" in cli("data", "cartera.csv", "--time", "fecha", "--show-values").stdout


def test_uneven_dates_that_entities_share_are_a_calendar():
    dates = pd.date_range("2020", periods=40, freq="SME")
    panel = pd.MultiIndex.from_product([list("abcde"), dates], names=["ticker", "date"])
    panel = panel.to_frame(index=False)
    assert audit(panel).status == "clean"
    assert rules(audit(panel.drop(index=7))) == ["calendar-gaps"]


def test_numeric_months_need_no_name():
    panel = monthly().assign(period=lambda rows: rows["period"].dt.strftime("%Y%m").astype(int))
    assert rules(audit(panel.drop(index=3).set_axis(list("abc"), axis=1))) == ["calendar-gaps"]


def test_parts_of_a_date_and_mostly_unique_names_are_no_entities():
    days = pd.bdate_range("2001", "2009")
    parts = pd.DataFrame({"year": days.year, "month": days.month, "day": days.day})
    cars = pd.DataFrame({"name": [*range(80), *range(20), 0], "year": [1970] * 80 + [1971] * 21})
    assert [audit(table).status for table in (parts, cars)] == ["inconclusive"] * 2
