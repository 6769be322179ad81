import pandas as pd
import polars as pl
import pytest

from leaklint import InputError, assert_no_calendar_gaps, complete_calendar

MONTHS = pd.period_range("2008-11", periods=7, freq="M")
CALENDARS = {
    "period": MONTHS,
    "month start": MONTHS.to_timestamp(),
    "month end": pd.date_range("2008-11-30", periods=7, freq="ME"),
    "date": pd.Index(MONTHS.to_timestamp().date),
    "yyyymm": MONTHS.year * 100 + MONTHS.month,
    "text": MONTHS.astype(str),
    "year": pd.Index(range(2001, 2008)),
    "step": pd.Index(range(0, 35, 5)),
    "week": pd.date_range("2009-01-02", periods=7, freq="W-FRI"),
    "summer time": pd.date_range("2021-03-12", periods=7, tz="America/New_York"),
    "hour": pd.date_range("2021-03-14", periods=7, freq="h", tz="America/New_York"),
}


def with_holes(times):
    whole = pd.DataFrame({"loan": ["a"] * 7 + ["b"] * 5, "time": times.append(times[:5])})
    return whole, whole.assign(x=range(12)).drop(index=[2, 8, 9])


@pytest.mark.parametrize("calendar", CALENDARS)
def test_missing_periods_come_back_in_the_type_of_the_others(calendar):
    whole, holed = with_holes(CALENDARS[calendar])
    completed = complete_calendar(holed[::-1], time="time", entity="loan")
    pd.testing.assert_frame_equal(completed[["loan", "time"]], whole)
    assert completed["x"].dropna().to_dict() == holed["x"].to_dict()
    assert_no_calendar_gaps(completed, time="time", entity="loan")


def test_keys_in_the_index_stay_there():
    whole, holed = with_holes(MONTHS)
    completed = complete_calendar(holed.set_index(["loan", "time"]))
    assert completed.index.equals(pd.MultiIndex.from_frame(whole))


@pytest.mark.parametrize("kind", [pl.DataFrame, pl.LazyFrame])
def test_polars_stays_polars(kind):
    whole, holed = with_holes(CALENDARS["date"])
    completed = complete_calendar(kind(holed.to_dict("list")), time="time", entity="loan")
    assert isinstance(completed, kind)
    assert completed.lazy().collect()["time"].to_list() == whole["time"].tolist()
    assert completed.lazy().collect()["x"].null_count() == 3


def test_weekends_and_holidays_are_not_added():
    days = pd.bdate_range("2021-01-04", periods=20).delete(10)
    prices = pd.DataFrame({"ticker": ["a"] * 19 + ["b"] * 19, "date": days.append(days)})
    pd.testing.assert_frame_equal(complete_calendar(prices.drop(index=4)), prices)


def test_a_complete_or_empty_frame_keeps_its_types():
    whole = with_holes(MONTHS)[0].assign(x=1)
    for frame in (whole, whole[:1], whole[:0]):
        pd.testing.assert_frame_equal(complete_calendar(frame, time="time", entity="loan"), frame)


def test_what_has_no_calendar_is_refused():
    whole = with_holes(MONTHS)[0]
    with pytest.raises(InputError, match="repeat"):
        complete_calendar(pd.concat([whole, whole]), time="time", entity="loan")
    events = pd.DataFrame(
        {"time": pd.to_datetime(["2009-01-01", "2009-01-04", "2009-01-11", "2009-03-01"])}
    )
    with pytest.raises(InputError, match="frequency"):
        complete_calendar(events)
    assert len(complete_calendar(events, frequency="D")) == 60
