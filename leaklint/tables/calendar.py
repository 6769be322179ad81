"""Findings on missing periods, less those that holidays or the choice of scored rows explain."""

import numpy as np

from leaklint.figures import GapMap, counted
from leaklint.findings import Finding, Report
from leaklint.panel.clock import Clock
from leaklint.panel.gaps import Gaps, find_gaps, is_regular, open_ordinals
from leaklint.panel.history import Histories, Integers
from leaklint.tables.scan import NO_SPLIT, Plan, Tally
from leaklint.tables.wording import entity_values, within

_MAP_BANDS, _MAP_SPANS = 40, 120
_LONGEST_HOLIDAY = 5


def check_calendar(plan: Plan, tally: Tally, histories: Histories) -> Report:
    clock = plan.clock
    gaps = find_gaps(histories, clock)
    if plan.options.frequency is None and not is_regular(histories, gaps, clock):
        return Report(
            checked=["The rows are irregular events, which have no calendar to have gaps in."]
        )
    every = f"every {clock.frequency}" if clock.frequency else "on each date of the table"
    report = Report(checked=[f"Looked for gaps in a calendar of one row {every}."])
    if clock.frequency and clock.frequency.unit == "business day":
        gaps = gaps[~_are_local_holidays(gaps, histories, clock)]
    is_extract = plan.event is not None or bool(plan.roles.labels)
    is_extract &= not tally.faults["unlabelled"].rows
    if is_extract or plan.roles.split is not None:
        gaps = _left_in_extract(gaps, plan, tally, histories, report)
    if len(gaps):
        report.findings.append(_finding(gaps, plan, histories))
        report.figures.append(_gap_map(gaps, histories, clock))
    return report


def _are_local_holidays(gaps: Gaps, histories: Histories, clock: Clock) -> np.ndarray:
    """Short gaps on days when a whole market is absent from a panel of several."""
    periods = len(clock.ends)
    _, firsts, lasts = histories.runs()
    present = _coverage(firsts, lasts + 1, periods)
    absent = _coverage(gaps.after + 1, gaps.before, periods)
    is_holiday = (absent >= 2) & (absent >= 0.2 * (absent + present))
    # Rows that are lost at random would also make such days, but many more of them.
    if is_holiday.mean() > 0.1:
        return np.zeros(len(gaps), bool)
    ordinary_days = np.r_[0, np.cumsum(~is_holiday)]
    only_holidays = ordinary_days[gaps.before] == ordinary_days[gaps.after + 1]
    return only_holidays & (gaps.missing <= _LONGEST_HOLIDAY)


def _coverage(starts: Integers, stops: Integers, length: int) -> Integers:
    """How many of the half-open spans cover each position."""
    opened, closed = (np.bincount(edges, minlength=length + 1) for edges in (starts, stops))
    return np.cumsum(opened - closed)[:length]


def _left_in_extract(
    gaps: Gaps, plan: Plan, tally: Tally, histories: Histories, report: Report
) -> Gaps:
    """A table of scored rows lacks the time between splits, and that spent in the outcome."""
    crossed = np.r_[0, np.cumsum(_unused_stretches(plan, tally, histories))]
    rest = gaps[crossed[gaps.before] == crossed[gaps.after]]
    if len(rest) and rest.follows_mark.mean() >= 0.9:
        rest = rest[np.zeros(len(rest), bool)]
    if len(rest) < len(gaps):
        report.unchecked.append(
            f"Passed over {counted(len(gaps) - len(rest), 'gap')} between splits or after an "
            "outcome, as in an extract of scored rows. Check the calendar of the full panel."
        )
    return rest


def _unused_stretches(plan: Plan, tally: Tally, histories: Histories) -> np.ndarray:
    """For each step of the clock, whether it skips time that was left out on purpose."""
    skipped = np.diff(open_ordinals(plan.clock)) - 1
    if plan.roles.split is None or tally.spans is None:
        return (skipped >= 2) & (histories.entities > 1)
    spans = tally.spans.reset_index()
    firsts = spans[spans["split"] != NO_SPLIT].groupby("split")["period"].min()
    return (skipped > 0) & np.isin(np.arange(len(skipped)) + 1, firsts)


def _finding(gaps: Gaps, plan: Plan, histories: Histories) -> Finding:
    clock, missing = plan.clock, int(gaps.missing.sum())
    entities = len(np.unique(gaps.entity))
    first = np.lexsort((histories.by_entity["first_row"][gaps.entity], gaps.after))[0]
    return Finding.of(
        "calendar-gaps",
        "data",
        f"The calendar has {counted(len(gaps), 'gap')}{within(entities, histories, plan.roles)}, "
        f"with {counted(missing, clock.unit)} missing. "
        f"A shift of one row is not one {clock.unit} there.",
        evidence={
            "gaps": len(gaps),
            "missing_periods": missing,
            "missing_share": round(missing / (missing + histories.rows), 4),
            "entities": entities,
            "first_after": clock.show(clock.ends[gaps.after[first]]),
        },
        values=entity_values(histories, plan.roles, int(gaps.entity[first])),
    )


def _gap_map(gaps: Gaps, histories: Histories, clock: Clock) -> GapMap:
    """Bands follow the order in which entities first appear."""
    ordinals = open_ordinals(clock) - open_ordinals(clock)[0]
    per_band = -(-histories.entities // _MAP_BANDS)
    bands = histories.by_entity["first_row"].argsort(kind="stable").argsort()
    bands = np.minimum(bands, histories.entities - 1) // per_band  # some names have no rows
    edges = np.unique(np.linspace(0, ordinals[-1] + 1, _MAP_SPANS + 1).astype(np.int64))

    def periods_by_cell(owners: Integers, starts: Integers, stops: Integers) -> np.ndarray:
        """Each span adds, to every edge past its start, the periods that it has before it."""
        before_edges = np.zeros((bands.max() + 1, len(edges)))
        for ends, sign in ((starts, 1), (stops, -1)):
            spans, sums = np.zeros((2, len(before_edges), len(edges) + 1))
            cells = (bands[owners], np.searchsorted(edges, ends))
            np.add.at(spans, cells, 1.0)
            np.add.at(sums, cells, ends.astype(float))
            before_edges += sign * (spans.cumsum(1)[:, :-1] * edges - sums.cumsum(1)[:, :-1])
        return np.diff(before_edges)

    owners, firsts, _ = histories.runs()
    owners, opening = np.unique(owners, return_index=True)
    lasts = histories.latest_periods()[owners]
    expected = periods_by_cell(owners, ordinals[firsts[opening]], ordinals[lasts] + 1)
    missing = periods_by_cell(gaps.entity, ordinals[gaps.after] + 1, ordinals[gaps.before])
    starts = np.interp(edges[:-1], ordinals, clock.starts - clock.starts[0]).astype(np.int64)
    times = [clock.plotted(clock.starts[0] + start) for start in starts]
    return GapMap(times, per_band, (missing / np.maximum(expected, 1)).round(3).tolist())
