"""Small seeded tables, and a short way to audit a function on them."""

import numpy as np
import pandas as pd

import leaklint


def loans(count=24, months=30, seed=0):
    """Sorted by loan and month. Loans start and end at different times."""
    rng = np.random.default_rng(seed)
    calendar = pd.period_range("2010-01", periods=months, freq="M")
    spans = [calendar[2 * (n % 4) : months - 3 * (n % 3)] for n in range(count)]
    panel = pd.concat(
        [pd.DataFrame({"loan": f"L{n:03}", "month": span}) for n, span in enumerate(spans)],
        ignore_index=True,
    )
    return panel.assign(
        balance=rng.uniform(100, 200, len(panel)),
        late=rng.choice(4, len(panel), p=[0.7, 0.15, 0.1, 0.05]),
    )


def prices(days=80, seed=0):
    rng = np.random.default_rng(seed)
    index = pd.bdate_range("2021-01-04", periods=days, name="date")
    return pd.DataFrame({"close": 100 * np.exp(rng.normal(0, 0.01, days).cumsum())}, index)


def scores(panel, seed=0):
    """A dated side table: each loan's score, every sixth month."""
    rows = panel.loc[panel.groupby("loan").cumcount() % 6 == 0, ["loan", "month"]]
    rng = np.random.default_rng(seed)
    table = rows.rename(columns={"month": "as_of"}).reset_index(drop=True)
    return table.assign(score=rng.normal(700, 30, len(table)))


def audit_loans(build, panel=None, **options):
    options = {"time": "month", "entity": "loan", **options}
    return leaklint.audit(build, loans() if panel is None else panel, **options)


def audit_prices(build, data=None, **options):
    options = {"time": "date", "entity": None, **options}
    return leaklint.audit(build, prices() if data is None else data, **options)


def by_loan(panel, column="balance"):
    return panel.groupby("loan")[column]


def lead_and_lag(panel):
    return pd.DataFrame({"lead": by_loan(panel).shift(-1), "lag": by_loan(panel).shift()})


def rules(report):
    return {(finding.rule, finding.feature) for finding in report.findings if finding.fails}


def only(report):
    (finding,) = (finding for finding in report.findings if finding.fails)
    return finding
