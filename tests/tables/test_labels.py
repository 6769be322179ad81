import numpy as np
import pytest

from leaklint import InputError
from tests.tables.panels import audit, monthly, rules


def with_splits(test_starts):
    panel = monthly()
    sides = [panel["period"] <= "2005-12", panel["period"] >= test_starts]
    return panel.assign(split=np.select(sides, ["train", "test"], "gap"))


@pytest.mark.parametrize("decision_time", ["end", "start"])
def test_a_gap_as_long_as_the_window_is_enough(decision_time):
    options = {"split": "split", "horizon": 12, "decision_time": decision_time}
    assert audit(with_splits("2006-12"), **options).status == "clean"
    (finding,) = audit(with_splits("2006-11"), **options).findings
    assert (finding.rule, finding.evidence["rows"], finding.evidence["gap"]) == ("no-gap", 6, 11)


def test_time_left_out_between_splits_is_no_calendar_gap():
    used = with_splits("2006-12").query("split != 'gap'")
    assert audit(used, split="split", horizon=12).status == "clean"
    assert rules(audit(used.drop(index=3), split="split", horizon=12)) == ["calendar-gaps"]


def test_real_end_dates_and_unlabelled_rows_count():
    panel = with_splits("2006-06").assign(settled=lambda rows: rows["period"] + 3, y=0)
    options = {"split": "split", "label_end": "settled", "label": "y"}
    assert audit(panel, **options).status == "clean"
    panel.loc[0, "settled"] += 20
    assert audit(panel, **options).findings[0].evidence["rows"] == 1
    assert audit(panel.assign(y=panel["y"].where(panel.index > 0)), **options).status == "clean"


def test_with_no_window_only_shared_dates_can_be_judged():
    assert audit(with_splits("2006-01"), split="split").status == "inconclusive"
    at_random = monthly().assign(split=np.random.default_rng(0).choice(["train", "test"], 216))
    assert rules(audit(at_random, split="split")) == ["no-gap"]


def test_labels_past_the_end_of_the_data_count_while_open_and_negative():
    panel = monthly().assign(y=0, closed=False)
    panel.loc[35, "closed"] = True
    panel.loc[60:71, "y"] = 1
    options = {"label": "y", "horizon": 12, "data_end": "2007-12"}
    (finding,) = audit(panel, closed="closed", **options).findings
    assert (finding.rule, finding.evidence["rows"]) == ("immature-label", 4 * 12)
    dated = panel.assign(closed=panel["period"].where(panel["closed"]))
    assert audit(dated, closed="closed", **options).findings[0].evidence["rows"] == 4 * 12
    mature = panel.assign(y=panel["y"].where((panel["period"] <= "2006-12") | (panel.index < 72)))
    assert audit(mature, closed="closed", **options).status == "clean"
    assert audit(panel, label="y", data_end="2007-12").status == "inconclusive"


def test_rows_scored_after_the_outcome():
    panel = monthly().assign(y=0, in_default="N")
    panel.loc[[5, 6, 7], "in_default"] = "Y"
    panel["y"] = panel["y"].where(panel.index != 7)
    (finding,) = audit(panel, label="y", outcome="in_default").findings
    assert (finding.rule, finding.evidence) == ("known-outcome", {"rows": 2, "first_row": 6})


def test_empty_labels_and_window_ends_do_not_pass():
    assert audit(monthly().assign(y=np.nan), label="y").status == "inconclusive"
    endless = with_splits("2006-01").assign(settled=None)
    assert audit(endless, split="split", label_end="settled").status == "inconclusive"


def test_a_status_in_unknown_words_is_not_taken_for_a_flag():
    panel = monthly().assign(y=0, state=["vigente", "cerrado"] * 108)
    with pytest.raises(InputError, match="'state' has a value in every row"):
        audit(panel, label="y", horizon=12, data_end="2007-12", closed="state")
