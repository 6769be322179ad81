import pandas as pd
import polars as pl
import pytest

import leaklint
from leaklint import InputError, LeakError
from tests.tables.panels import monthly

KEYS = {"time": "period", "entity": "loan_id"}


@pytest.fixture(params=[pd.DataFrame, pl.from_pandas, lambda frame: pl.from_pandas(frame).lazy()])
def frame_of(request):
    return lambda panel: request.param(panel.assign(period=panel["period"].dt.start_time))


def test_sorted(frame_of):
    frame = frame_of(monthly().sort_values("period"))
    assert leaklint.assert_sorted_panel(frame, **KEYS) is frame
    with pytest.raises(LeakError, match="backwards at 210 rows"):
        leaklint.assert_sorted_panel(frame_of(monthly()[::-1]))
    repeated = frame_of(monthly().iloc[[0, 1, 1, 2]])
    leaklint.assert_sorted_panel(repeated, **KEYS, unique=False)
    with pytest.raises(LeakError) as failure:
        leaklint.assert_sorted_panel(repeated, **KEYS)
    assert failure.value.report.findings[0].rule == "duplicate-keys"


def test_calendar(frame_of):
    leaklint.assert_no_calendar_gaps(frame_of(monthly()), **KEYS)
    with pytest.raises(LeakError, match="1 gap"):
        leaklint.assert_no_calendar_gaps(frame_of(monthly().drop(index=3)), **KEYS)
    with pytest.raises(LeakError, match="gaps"):
        leaklint.assert_no_calendar_gaps(frame_of(monthly()[::3]), **KEYS, frequency="M")


def test_splits(frame_of):
    panel = monthly()
    frame = frame_of(panel.assign(split=panel["period"].dt.year.map({2005: "train", 2007: "test"})))
    leaklint.assert_split_gaps(frame, time="period", horizon=13)
    with pytest.raises(LeakError, match="only 13 months"):
        leaklint.assert_split_gaps(frame, time="period", horizon=14)
    with pytest.raises(InputError, match="horizon"):
        leaklint.assert_split_gaps(frame, time="period")


def test_point_in_time(frame_of):
    frame = frame_of(monthly().assign(pulled=200501, stamp=200502))
    leaklint.assert_point_in_time(frame, time="period")
    with pytest.raises(LeakError, match="6 of 216 rows"):
        leaklint.assert_point_in_time(frame, time="period", as_of="stamp")
    bureau = pd.DataFrame({"loan_id": ["F000"], "as_of": [200512]})
    with pytest.raises(LeakError, match="11 of 36 rows"):
        leaklint.assert_point_in_time(frame, tables={"bureau": bureau}, **KEYS)
    with pytest.raises(InputError, match="No as-of column"):
        leaklint.assert_point_in_time(frame_of(monthly()), time="period")


def test_every_early_part_of_a_clean_panel_passes():
    panel = monthly(months=5).assign(split="train", as_of=200412)
    for last in ("2004-12", "2005-01", "2005-02"):
        early = panel[panel["period"] <= last]
        leaklint.assert_sorted_panel(early, **KEYS)
        leaklint.assert_no_calendar_gaps(early, **KEYS)
        leaklint.assert_split_gaps(early, **KEYS, horizon=12)
        assert leaklint.assert_point_in_time(early, **KEYS) is early


def test_rows_with_no_time_are_not_in_order():
    panel = monthly()
    panel.loc[3, "period"] = pd.NaT
    with pytest.raises(LeakError, match="no time"):
        leaklint.assert_sorted_panel(panel, **KEYS)
