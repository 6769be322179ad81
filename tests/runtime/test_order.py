"""Ungrouped steps, unsorted rows, and rows counted across gaps."""

import pandas as pd
import pytest

from tests.runtime.samples import audit_loans, by_loan, loans, only, rules


def ungrouped(panel):
    return pd.DataFrame(
        {
            "spill": panel["balance"].shift(),
            "grouped": by_loan(panel).shift(),
            "market": panel.groupby("month")["balance"].transform("mean"),
            "leader": panel["month"].map(
                panel[panel["loan"] == "L000"].set_index("month")["balance"]
            ),
        }
    )


def by_month(panel):
    return panel.sort_values(["month", "loan"])


def test_a_spill_that_reads_the_future():
    report = audit_loans(ungrouped, quick=True)
    assert (rules(report), report.leaky_columns) == ({("ungrouped", "spill")}, {"spill"})


@pytest.mark.parametrize("build", [ungrouped, lambda panel: ungrouped(by_month(panel))])
def test_a_spill_that_reads_no_future(build):
    report = audit_loans(build, by_month(loans()).reset_index(drop=True), quick=True)
    assert (rules(report), report.leaky_columns) == ({("ungrouped", "spill")}, set())
    assert only(report).snippet == 'panel["balance"].shift()'


def test_correct_code_on_shuffled_rows():
    shuffled = loans().sample(frac=1, random_state=0)
    assert only(audit_loans(lambda p: by_loan(p).shift(), shuffled, quick=True)).rule == "unsorted"
    assert audit_loans(lambda p: by_loan(p).shift(-1), loans()[::-1], quick=True).status == "clean"


def over_gaps(panel):
    is_next = by_loan(panel, "month").diff() == pd.offsets.MonthEnd()
    return pd.DataFrame(
        {
            "by_rows": by_loan(panel).shift(),
            "by_months": by_loan(panel).shift().where(is_next),
            "ever": by_loan(panel).cummax(),
            "total": by_loan(panel).cumsum(),
        }
    )


@pytest.mark.parametrize(
    ("kept", "options", "severity"),
    [(0.9, {}, "warning"), (0.99, {}, "info"), (0.99, {"frequency": "M"}, "warning")],
)
def test_row_shifts_fail_when_gaps_are_widespread_or_a_frequency_is_declared(
    kept, options, severity
):
    panel = loans().sample(frac=kept, random_state=0).sort_index()
    (finding,) = audit_loans(over_gaps, panel, quick=True, **options).findings
    assert (finding.rule, finding.feature, finding.severity) == ("row-gaps", "by_rows", severity)
    assert finding.snippet == "by_loan(panel).shift()"


def test_a_guarded_step_beside_a_seeded_resample_is_no_spill():
    def build(panel):
        guarded = by_loan(panel).shift().rolling(3).mean()
        drawn = panel[panel["month"] == "2010-01"].sample(2, random_state=0)
        return pd.DataFrame(
            {"guarded": guarded, "scaled": panel["balance"] / drawn["balance"].sum()}
        )

    assert audit_loans(build, quick=True).status == "clean"
