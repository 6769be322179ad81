"""Writes the two small tables that the manual's examples read."""

import numpy as np
import pandas as pd

LOANS = 400
MONTHS = pd.period_range("2005-01", "2012-12", freq="M")
SPLITS = {"train": (2005, 2007), "validation": (2009, 2009), "test": (2011, 2011)}

rng = np.random.default_rng(0)
origination = pd.DataFrame(
    {
        "loan_id": [f"F{number:05d}" for number in range(LOANS)],
        "credit_score": rng.integers(600, 820, LOANS),
        "original_balance": rng.integers(80, 400, LOANS) * 1000.0,
    }
)

rows = []
for loan_id, credit_score, balance in origination.itertuples(index=False):
    behind = 0
    for period in MONTHS[rng.integers(0, 60) :]:
        slips = rng.random() < (0.35 if behind else (840 - credit_score) / 3000)
        behind = behind + 1 if slips else 0
        balance *= 1 if behind else 0.998
        rows.append((loan_id, period, round(balance, 2), behind))
        if behind == 3 or rng.random() < 0.01:
            break
panel = pd.DataFrame(rows, columns=["loan_id", "period", "balance", "months_behind"])

by_loan = panel.groupby("loan_id")["months_behind"]
ahead = pd.concat([by_loan.shift(-months) for months in range(1, 13)], axis=1)
is_mature = panel["period"] + 12 <= MONTHS[-1]
panel["default_12m"] = ahead.ge(3).any(axis=1).astype(float).where(is_mature)
for name, years in SPLITS.items():
    panel.loc[panel["period"].dt.year.between(*years), "split"] = name

panel.to_parquet("panel.parquet")
origination.to_parquet("origination.parquet")
