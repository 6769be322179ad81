"""The window arithmetic, against comparing every row with every other."""

import numpy as np
import pytest

from leaklint import PurgedKFold, WalkForward, audit_splits
from tests.validation.panels import overlap_matrix, ragged


@pytest.mark.parametrize("seed", range(60))
def test_shares_and_gaps(seed):
    rng = np.random.default_rng(seed)
    table, window = ragged(rng), {"label_end": "end"}
    if seed % 2:
        window = {"horizon": rng.integers(2, 12) / 2}
        table["end"] = table["day"] + window["horizon"]
    order = np.argsort(table["day"].to_numpy() + rng.normal(size=60) * rng.choice([0, 3, 99]))
    test, train = order[25:40], np.r_[order[: rng.integers(1, 26)], order[rng.integers(40, 61) :]]
    report = audit_splits([(train, test)], table, time="day", entity="id", frequency="1", **window)

    days, ids = table["day"].to_numpy(), table["id"].to_numpy()
    overlaps = overlap_matrix(table)[np.ix_(test, train)]
    apart = days[test][:, None] - days[train]
    expected = {
        "overlap_share": overlaps.any(axis=1).mean(),
        "same_entity_overlap_share": (overlaps & (ids[test][:, None] == ids[train])).any(1).mean(),
        "trained_on_later_share": (apart < 0).any(axis=1).mean(),
        "gap": np.abs(apart).min() - 1,
        "gap_needed": np.abs(days[:, None] - days)[overlap_matrix(table)].max(),
    }
    assert {name: report.metrics[name] for name in expected} == pytest.approx(expected)
    assert report.status == "leak" or not overlaps.any()


@pytest.mark.parametrize("seed", range(30))
def test_purged_k_fold_drops_just_the_rows_that_overlap(seed):
    table = ragged(np.random.default_rng(seed))
    folds = list(PurgedKFold(4, time="day", label_end="end").split(table))
    assert sorted(np.concatenate([test for _, test in folds])) == list(range(len(table)))
    for train, test in folds:
        assert list(train) == list(np.flatnonzero(~overlap_matrix(table)[test].any(axis=0)))


@pytest.mark.parametrize("seed", range(30))
def test_walk_forward_trains_on_just_the_labels_that_are_known(seed):
    table = ragged(np.random.default_rng(seed))
    for train, test in WalkForward(2, time=table["day"], label_end=table["end"]).split(table):
        assert list(train) == list(np.flatnonzero(table["end"] <= table["day"][test].min()))
