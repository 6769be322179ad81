import numpy as np
import pandas as pd
import pytest

from leaklint.panel.clock import read_clock
from leaklint.panel.gaps import find_gaps
from leaklint.panel.history import Histories


def in_parts(rows, cuts):
    parts = []
    for start, stop in zip([0, *cuts], [*cuts, len(rows)], strict=True):
        part = rows[start:stop]
        codes, names = pd.factorize(part["entity"])
        periods, marked = part["period"].to_numpy(), part["marked"].to_numpy()
        parts.append(Histories.of(codes, periods, names=names, first_row=start, marked=marked))
    return Histories.merged(parts)


@pytest.mark.parametrize("seed", range(40))
def test_any_cut_of_any_order_counts_as_plain_pandas_does(seed):
    random = np.random.default_rng(seed)
    size = random.integers(2, 120)
    rows = pd.DataFrame(
        {"entity": random.choice(list("abcde"), size), "time": random.integers(0, 30, size)}
    )
    if order := [None, ["entity", "time"], ["time"]][seed % 3]:
        rows = rows.sort_values(order, ignore_index=True)
    clock = read_clock(rows["time"], "time", frequency="1")
    rows = rows.assign(period=clock.codes, marked=rows["time"] % 2 == 0)

    histories = in_parts(rows, sorted(random.integers(size, size=4)))

    is_backward = rows.groupby("entity")["time"].diff() < 0
    assert histories.backward_steps == is_backward.sum()
    if is_backward.any():
        assert histories.by_entity["first_backward_row"].min() == is_backward.argmax()
    repeats = rows[rows.duplicated(["entity", "time"])]
    assert histories.repeated_rows == len(repeats)
    if len(repeats):
        assert histories.by_entity["first_repeat"].min() == repeats["period"].min()
    steps = rows.sort_values("time").groupby("entity")["time"].diff()
    gaps = find_gaps(histories, clock)
    assert sorted(gaps.missing) == sorted(steps[steps > 1] - 1)
    assert not (clock.labels[gaps.after[gaps.follows_mark]] % 2).any()


def gaps_in(times):
    clock = read_clock(times, "time")
    return find_gaps(Histories.of(np.zeros(len(times), int), clock.codes), clock).missing.tolist()


def opening_hours():
    minutes = pd.date_range("2021-03-01", "2021-04-30", freq="30min", tz="America/New_York")
    is_open = (minutes.day_of_week < 5) & minutes.hour.isin([9, 10, 11, 13, 14, 15])
    return minutes[is_open & (minutes.day_of_year != 92)]


def weekdays_around_the_clock():
    hours = pd.date_range("2021-01-04", periods=1000, freq="h")
    return hours[hours.day_of_week < 5]


def days_but(closed):
    days = pd.date_range("2021-01-04", periods=120)
    return days[~days.day_of_week.isin(closed) & (days != "2021-02-16")]


@pytest.mark.parametrize(
    "times",
    [
        opening_hours(),
        opening_hours().tz_convert("UTC"),
        weekdays_around_the_clock(),
        days_but([5, 6]),
        days_but([6]),
        days_but([4, 5]),
    ],
)
def test_nights_lunches_weekends_and_holidays_are_not_gaps(times):
    assert gaps_in(times) == []


def test_a_hole_inside_opening_hours_is_a_gap():
    assert gaps_in(opening_hours().delete(50)) == [1]
    assert gaps_in(weekdays_around_the_clock().delete([30, 31])) == [2]
    assert gaps_in(days_but([])) == [1]


@pytest.mark.parametrize("frequency", ["h", "D"])
def test_rows_lost_at_random_are_never_taken_for_closures(frequency):
    for seed in range(20):
        times = pd.date_range("2021-01-04", periods=50 * (seed + 1), freq=frequency)
        kept = np.random.default_rng(seed).random(len(times)) > 0.15
        kept[[0, -1]] = True
        assert sum(gaps_in(times[kept])) == (~kept).sum()


def test_days_lost_in_the_middle_of_a_session_are_no_holiday():
    assert len(gaps_in(opening_hours().delete(range(50, 76)))) == 1


SESSIONS = pd.bdate_range("2019", "2021").delete(slice(None, None, 27))


@pytest.mark.parametrize(
    "times",
    [
        SESSIONS[::5],
        pd.date_range("2019-03-20", periods=600, freq="h", tz="Europe/Berlin").tz_localize(None),
        pd.Index([10 * year + quarter for year in range(2000, 2009) for quarter in (1, 2, 3, 4)]),
        pd.date_range("2014", "2018", freq="W").strftime("%G%V").astype(int),
        pd.Index(SESSIONS.as_unit("ms").asi8),
    ],
    ids=["every fifth session", "summer time", "YYYYQ", "YYYYWW", "epoch"],
)
def test_a_clocks_own_jumps_are_not_gaps_but_a_lost_stretch_is(times):
    assert gaps_in(times) == []
    assert len(gaps_in(times.delete(range(17, 19) if len(times) < 40 else range(17, 27)))) == 1
