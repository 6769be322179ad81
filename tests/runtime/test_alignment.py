"""Outputs with no keys and a fresh index, whose rows may be in any order."""

import numpy as np
import pandas as pd
import pytest

from tests.runtime.samples import audit_loans, audit_prices, by_loan, loans

BY_DATE = loans().sort_values(["month", "loan"], ignore_index=True)
USUAL_SORTS = {
    "by loan": (BY_DATE, ["loan", "month"]),
    "by date": (loans(), ["month", "loan"]),
    "shuffled input": (loans().sample(frac=1, random_state=0), ["loan", "month"]),
}
OTHER_SORTS = {
    "by a value": lambda p: p.sort_values("balance"),
    "by a feature": lambda p: p.sort_values("was_late"),
    "latest first": lambda p: p.sort_values(["loan", "month"], ascending=[True, False]),
    "unstable": lambda p: p.sort_values("month"),
    "within years": lambda p: p.assign(year=p["month"].dt.year).sort_values(["year", "loan"]),
}


def features(panel):
    balance = by_loan(panel)
    return panel.assign(
        lag=balance.shift(),
        was_late=by_loan(panel, "late").shift() > 0,
        lead=balance.shift(-1),
        centred=panel["balance"] - panel["balance"].mean(),
    )


def bare(sort, *columns):
    return lambda panel: sort(panel)[list(columns)].reset_index(drop=True)


@pytest.mark.parametrize(("panel", "keys"), USUAL_SORTS.values(), ids=USUAL_SORTS)
def test_a_usual_sort_is_worked_out(panel, keys):
    def sort(panel):
        return features(panel.sort_values(keys))

    assert audit_loans(bare(sort, "lag", "was_late"), panel, quick=True).status == "clean"
    assert audit_loans(bare(sort, "lag", "lead"), panel, quick=True).leaky_columns == {"lead"}


@pytest.mark.parametrize("sort", OTHER_SORTS.values(), ids=OTHER_SORTS)
def test_no_other_sort_is_accused(sort):
    build = bare(lambda p: sort(features(p)), "lag", "was_late", "centred")
    assert audit_loans(build, BY_DATE, quick=True).leaky_columns == {"centred"}


def test_an_unknown_order_does_not_pass():
    build = bare(lambda p: features(p).sort_values("balance"), "lead")
    report = audit_loans(build, quick=True)
    assert report.status == "inconclusive"
    assert "another order" in report.doubts[0]


@pytest.mark.parametrize(
    "leak",
    [
        lambda close: close.shift(-1),
        lambda close: close.shift(-3) > close,
        pd.Series.rank,
        lambda close: np.full(len(close), close.mean()),
    ],
    ids=["lead", "flag", "rank", "mean"],
)
def test_a_bare_array_in_the_input_order_still_leaks(leak):
    assert audit_prices(lambda data: np.asarray(leak(data["close"]))).leaky_columns == {"0"}
