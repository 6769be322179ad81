"""The documented mistakes, on draws of the fixtures that nothing was tuned on."""

from importlib import import_module

import pytest

from fixtures.mortgage import clean, generate
from fixtures.stocks import b5_misdated_vendor
from fixtures.stocks import generate as market
from tests.tables.panels import audit, named, rules

LOANS = {
    "label": "default_12m",
    "horizon": 12,
    "split": "split",
    "data_end": "2012-12",
    "closed": "closed",
    "outcome": "in_default",
}
STOCKS = {"label": "beats_median", "label_end": "label_end", "label_kind": "return"}


@pytest.mark.parametrize(
    ("mistake", "rule"),
    [
        ("a03_unsorted", "unsorted"),
        ("a04_missing_months", "calendar-gaps"),
        ("a05_lagged_label", "lagged-label"),
        ("a06_final_outcome", "post-outcome"),
        ("a07_snapshot_join", "post-outcome"),
        ("a09_short_gap", "no-gap"),
        ("a10_immature_labels", "immature-label"),
        ("a11_already_defaulted", "known-outcome"),
    ],
)
def test_loan_mistakes_show_in_the_panel_and_in_an_extract_of_scored_rows(mistake, rule):
    table = import_module(f"fixtures.mortgage.{mistake}").load_table(generate.sample_files(seed=71))
    assert rules(audit(table, **LOANS))[0] == rule
    assert rule in rules(audit(table.dropna(subset="default_12m"), **LOANS))


@pytest.mark.parametrize("seed", [71, 72, 73])
def test_clean_loans_and_their_extracts_pass(seed):
    table = clean.load_table(generate.sample_files(seed=seed))
    for needed in ([], ["default_12m"], ["default_12m", "split"]):
        assert audit(table.dropna(subset=needed), **LOANS).status == "clean"


def test_only_the_misdated_vendor_feature_is_named():
    panel = b5_misdated_vendor.load_panel(market.simulate(seed=71))
    assert named(audit(panel, **STOCKS)) == {"sentiment": "misdated-feature"}


@pytest.fixture(scope="module")
def scored():
    table = clean.load_table(generate.sample_files(seed=71))
    return table.dropna(subset=["default_12m", "split"]).drop(columns=["closed", "in_default"])


def test_an_extract_of_scored_rows_passes_with_no_options(scored):
    assert audit(scored).status == "clean"
    assert rules(audit(scored.sample(frac=0.9, random_state=0).sort_index())) == ["calendar-gaps"]


@pytest.mark.parametrize("classes", [(0, 1), ("good", "bad"), (1, 2), (False, True)])
def test_any_two_classes_serve_and_their_runs_give_the_window(scored, classes):
    table = scored.assign(default_12m=scored["default_12m"].map(dict(enumerate(classes))))
    keys = table[["loan_id", "period", "default_12m"]]
    for lag in (6, 12):
        lagged = keys.assign(period=keys["period"] + lag)
        table = table.merge(lagged.rename(columns={"default_12m": f"back{lag}"}), how="left")
    (finding,) = audit(table, label="default_12m").findings
    assert (finding.feature, finding.rule) == ("back6", "lagged-label")
    assert "6 months of the future" in finding.message
