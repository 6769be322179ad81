import pandas as pd
import pytest

from leaklint import InputError
from tests.tables.panels import audit, monthly, named


def late_rows(report):
    assert {finding.rule for finding in report.findings} <= {"future-as-of"}
    return {finding.feature: finding.evidence["rows"] for finding in report.findings}


def test_an_as_of_column_may_reach_the_end_of_its_period():
    panel = monthly()
    panel["score_as_of"] = panel["period"].dt.end_time.dt.normalize()
    assert audit(panel).status == "clean"
    assert late_rows(audit(panel, decision_time="start")) == {"score_as_of": 216}
    panel.loc[3, "score_as_of"] = pd.NaT
    panel.loc[7, "score_as_of"] += pd.Timedelta(days=1)
    assert late_rows(audit(panel)) == {"score_as_of": 1}


def test_a_declared_as_of_column_can_name_its_feature():
    panel = monthly().assign(stamp=200512)
    assert late_rows(audit(panel, as_of={"balance": "stamp"})) == {"balance": 66}
    with pytest.raises(InputError, match="no as-of column 'absent'"):
        audit(panel, as_of={"bureau": "absent"})


def test_other_late_dates_are_errors_unless_scheduled_or_accepted():
    far = pd.Timestamp("2030-01-01")
    panel = monthly().assign(maturity_date=far, last_payment="Dec-2011", review=far)
    assert set(named(audit(panel))) == {"last_payment", "review"}
    assert audit(panel, accept=["Review", "last_*"]).status == "clean"


def test_utc_beside_local_time_is_not_late():
    hours = pd.date_range("2021-01-01", periods=48, freq="h")
    table = pd.DataFrame(
        {"local": hours, "universal": hours.tz_localize("Etc/GMT+5").tz_convert("UTC")}
    )
    assert audit(table, time="local").status == "clean"


@pytest.fixture
def bureau():
    pulls = [
        (f"F{n:03d}", 200412 + 100 * year, 700 + 10 * n + year)
        for n in range(6)
        for year in range(4)
    ]
    return pd.DataFrame(pulls, columns=["LOAN_ID", "as_of_month", "score"])


def test_a_snapshot_counts_the_rows_that_would_join_it_too_early(bureau):
    by_loan = bureau.groupby("LOAN_ID")
    assert audit(monthly(), tables={"bureau": by_loan.head(1)}).status == "clean"
    report = audit(monthly(), tables={"bureau": by_loan.tail(1)})
    assert late_rows(report) == {"bureau.as_of_month": 6 * 35}


def test_joined_values_are_traced_to_their_records(bureau):
    panel = monthly()
    base = 700 + 10 * panel["loan_id"].str[1:].astype(int)
    in_time = panel.assign(score=base + (panel["period"] + 1).dt.year - 2005)
    assert audit(in_time, tables={"bureau": bureau}).status == "clean"
    same_year = panel.assign(score=base + panel["period"].dt.year - 2004)
    assert late_rows(audit(same_year, tables={"bureau": bureau})) == {"score": 6 * 33}


def test_a_table_joined_on_time_is_late_by_its_publication_lag():
    months = monthly(loans=1)["period"]
    macro = pd.DataFrame({"period": months.dt.start_time, "out": months + 1, "jobs": range(36)})
    report = audit(monthly(), tables={"macro": macro}, as_of={"macro": "out"})
    assert late_rows(report) == {"macro.out": 216}


def test_ids_match_as_numbers_or_text():
    panel = monthly().assign(loan_id=lambda rows: rows["loan_id"].str[-1])
    side = pd.DataFrame({"loan_id": [0, 1], "as_of": 201001})
    assert late_rows(audit(panel, tables={"side": side})) == {"side.as_of": 72}


def test_side_tables_that_prove_nothing_say_so(bureau):
    assert "run `leaklint audit`" in audit(monthly(), tables={"bureau": bureau}).unchecked[0]
    undated = bureau.drop(columns="as_of_month")
    assert "no as-of column" in audit(monthly(), tables={"bureau": undated}).unchecked[0]
    strangers = bureau.assign(LOAN_ID="other")
    assert audit(monthly(), tables={"bureau": strangers}).status == "inconclusive"


@pytest.mark.parametrize(("time", "first"), [("year", 2001), ("step", 1)])
def test_as_of_columns_on_a_clock_of_plain_numbers(time, first):
    series = pd.DataFrame({time: range(first, first + 9), "as_of": first + 2, "available": 9999})
    assert late_rows(audit(series)) == {"as_of": 2}


def test_a_date_of_birth_is_not_taken_for_the_decision():
    born = pd.Series(pd.date_range("1960", periods=30, freq="97D")).sample(
        200, replace=True, random_state=0
    )
    records = pd.DataFrame({"birth_date": born.to_numpy(), "applied": pd.Timestamp("2020")})
    report = audit(records)
    assert (report.status, report.findings) == ("inconclusive", [])


def test_an_empty_as_of_column_does_not_pass():
    assert (
        audit(monthly().assign(stamp=pd.NaT), as_of={"balance": "stamp"}).status == "inconclusive"
    )
