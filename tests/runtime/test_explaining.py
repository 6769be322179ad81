import re

import pandas as pd
import pytest

from tests.runtime.samples import audit_loans, audit_prices, by_loan, lead_and_lag, loans, only


def standardised(values):
    centre = values.mean()
    return values - centre


def through_a_helper(panel):
    panel["lag"] = by_loan(panel).shift()
    panel["z"] = standardised(panel["balance"])
    panel["bad"] = panel.pop("z") * 2
    return panel


def through_variables(panel):
    panel = panel.sort_values(["month", "loan"], ignore_index=True)
    honest = by_loan(panel).diff()
    ahead = by_loan(panel).shift(-2)
    mixed = honest + ahead
    return panel.assign(good=honest, bad=mixed)


def in_a_loop(panel):
    for steps in (1, -1):
        panel[f"shift_{steps}"] = by_loan(panel).shift(steps)
    return panel.round(2)


@pytest.mark.parametrize(
    ("build", "code"),
    [
        (through_a_helper, "centre = values.mean()"),
        (through_variables, "ahead = by_loan(panel).shift(-2)"),
        (in_a_loop, 'panel[f"shift_{steps}"] = by_loan(panel).shift(steps)'),
    ],
)
def test_the_line_where_the_future_enters(build, code):
    assert only(audit_loans(build, quick=True)).snippet == code


def test_a_label_that_is_only_carried_along_is_not_blamed():
    def build(panel):
        carried = panel.assign(one=1)
        return by_loan(carried, "late").shift().rename("bad")

    finding = only(audit_loans(build, label="late", horizon=3, quick=True))
    assert finding.snippet.startswith("by_loan(carried")


def test_the_witness_holds_when_tried_by_hand():
    finding = only(audit_loans(lead_and_lag, cutoffs=["2011-02"], quick=True))
    changed, moved = map(int, re.findall(r"row (\d+)", finding.evidence["witness"]))
    panel = loans()
    assert panel.loc[changed, "balance"] == finding.values["input_before"]
    panel.loc[changed, "balance"] = finding.values["input_after"]
    assert lead_and_lag(panel).loc[moved, "lead"] == finding.values["output_after"]
    assert finding.values["output_after"] != finding.values["output_before"]
    assert finding.evidence["cutoff"] == "2011-02"
    assert finding.evidence["rows_moved"] == (panel["month"] == "2011-02").sum()


def test_ids_and_values_stay_out_of_the_report():
    def build(panel):
        if len(panel) < 100:
            raise ValueError(panel["loan"].iloc[0])
        return lead_and_lag(panel)

    report = audit_loans(build)
    assert "raised ValueError" in report.render("json")
    assert "L0" not in report.render("json")
    assert "L0" in report.render("json", show_values=True)


def test_a_leak_in_the_warm_up_says_so():
    finding = only(audit_prices(lambda d: d.shift(5).fillna(d.mean())))
    assert "warm-up rows only (the first 5)" in finding.message


def test_a_seed_repeats_a_run_exactly():
    def build(panel):
        return pd.DataFrame({"z": standardised(panel["balance"])})

    first, second = (
        audit_loans(build, seed=3, probes=20).render("json", show_values=True) for _ in "12"
    )
    assert first == second
    assert "20 of 29 cutoffs" in first
