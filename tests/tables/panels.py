"""Small clean tables for tests to break."""

import numpy as np
import pandas as pd

import leaklint


def monthly(loans=6, months=36):
    periods = pd.period_range("2005-01", periods=months, freq="M")
    keys = pd.MultiIndex.from_product([[f"F{n:03d}" for n in range(loans)], periods])
    return keys.to_frame(index=False, name=["loan_id", "period"]).assign(balance=100.0)


def finished_loans(seed, loans=1200):
    """One row per loan with honest columns only, under names that mean nothing."""
    random = np.random.default_rng(seed)
    risk = random.normal(size=loans)
    table = pd.DataFrame(
        {f"c{n}": risk * (n < 3) + 2 * random.normal(size=loans) for n in range(30)}
    )
    table["lent"] = random.lognormal(9, 1, loans)
    table["c31"] = random.choice(list("ABCDEFG"), loans)
    table["status"] = np.where(
        risk + random.logistic(size=loans) > 1.6, "Charged Off", "Fully Paid"
    )
    return table


def audit(table, **options):
    return leaklint.audit_data(table, isolated=True, **options)


def rules(report):
    return [finding.rule for finding in report.findings]


def named(report):
    return {finding.feature: finding.rule for finding in report.findings}
