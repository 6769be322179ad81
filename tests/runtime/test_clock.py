import datetime as dt

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from leaklint.errors import InputError
from leaklint.panel.clock import MISSING, read_clock

MONTHS = pd.date_range("2009-01-01", periods=14, freq="MS")
SPELLINGS = {
    "period": MONTHS.to_period("M"),
    "month start": MONTHS,
    "month end": MONTHS + pd.offsets.MonthEnd(0),
    "date": MONTHS.date,
    "yyyymm": MONTHS.strftime("%Y%m").astype(int),
    "nullable yyyymmdd": pd.array(MONTHS.strftime("%Y%m%d").astype(int), "Int64"),
    "float yyyymm": MONTHS.strftime("%Y%m").astype(float),
    "iso month": MONTHS.strftime("%Y-%m"),
    "named month": MONTHS.strftime("%b-%Y"),
    "US export": (MONTHS + pd.offsets.MonthEnd(0)).strftime("%m/%d/%Y %I:%M:%S %p"),
    "category": pd.Categorical(MONTHS.strftime("%Y-%m")),
    "arrow date": pd.array(MONTHS.date, pd.ArrowDtype(pa.date32())),
    "arrow timestamp": pd.array(MONTHS, pd.ArrowDtype(pa.timestamp("s"))),
}


def clock_of(values, **options):
    return read_clock(pd.Series(values), "t", **options)


@pytest.mark.parametrize("values", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_of_a_month_ends_when_the_month_does(values):
    clock = clock_of(pd.Series(values).iloc[::-1])
    assert list(clock.ends) == list((MONTHS + pd.offsets.MonthBegin()).as_unit("ns").asi8 - 1)
    assert list(clock.codes) == list(range(13, -1, -1))
    assert (str(clock.frequency), set(np.diff(clock.ordinals))) == ("month", {1})
    assert clock.parse("2009-06") == clock.ends[5] == clock.later(2)[3]


@pytest.mark.parametrize(
    ("values", "frequency"),
    [
        (pd.bdate_range("2020-01-01", periods=40).delete(12), "business day"),
        (pd.date_range("2020-01-01", periods=40), "day"),
        (pd.date_range("2020-01-03", periods=20, freq="W-FRI"), "week"),
        (pd.date_range("2020-03-28", periods=60, freq="h", tz="Europe/Paris"), "hour"),
        (pd.date_range("2020-01-01", periods=60, freq="15min"), "15 minutes"),
        (["2009Q2", "2009Q3", "2009Q4"], "quarter"),
        (["2009-W52", "2009-W53", "2010-W01"], "week"),
        ([2001, 2002, 2003], "year"),
        ([5, 6, 7], "step"),
        (pd.to_datetime([0, 17, 90, 95, 400], unit="s"), "None"),
    ],
)
def test_frequency_is_inferred_and_every_period_reads_back(values, frequency):
    clock = clock_of(values)
    assert str(clock.frequency) == frequency
    assert set(np.diff(clock.ordinals)) == {1}
    assert [clock.parse(clock.show(end)) for end in clock.ends] == list(clock.ends)


def test_dates_that_read_both_ways_need_a_format():
    texts = ["01/02/2020", "01/03/2020", "01/04/2020"]
    with pytest.raises(InputError, match="day-first or month-first"):
        clock_of(texts)
    assert str(clock_of(texts, date_format="%d/%m/%Y").frequency) == "month"
    assert str(clock_of(texts, date_format="%m/%d/%Y").frequency) == "day"
    assert clock_of(["13/02/2020", "01/03/2020"]).codes.tolist() == [0, 1]


def test_an_as_of_timestamp_is_an_instant_on_the_main_clocks_wall():
    main = clock_of(pd.date_range("2020-01-01", periods=9, freq="h", tz="Asia/Tokyo"))
    side = clock_of(pd.to_datetime(["2020-01-01"]), like=main, as_instants=True)
    assert side.ends[0] == main.ends[0]


def test_missing_and_far_off_dates_keep_their_order():
    clock = clock_of([dt.date(9999, 12, 31), None, dt.date(2009, 1, 1)])
    assert clock.codes.tolist() == [1, -1, 0]
    assert clock.per_row(clock.ends)[1] == MISSING


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        (["secret", "2020-01-01"], "not all dates"),
        ([True, False], "true and false"),
        ([pd.Timestamp("2020"), pd.Timestamp("2021", tz="UTC")], "time zone"),
        ([1.0, np.inf], "infinite"),
        ([[1], [2]], "not times"),
    ],
)
def test_what_is_not_time_is_named_without_quoting_it(values, cause):
    with pytest.raises(InputError, match=cause) as caught:
        clock_of(values)
    assert "secret" not in str(caught.value)


def test_no_cutoff_text_crashes():
    clock, rng = clock_of(MONTHS), np.random.default_rng(0)
    refused = 0
    for _ in range(300):
        text = "".join(rng.choice(list("2009-06-1 :TQW/.+Z%é"), rng.integers(0, 12)))
        try:
            assert isinstance(clock.parse(text), int)
        except InputError:
            refused += 1
    assert refused > 200
