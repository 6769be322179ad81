"""Features of a monthly loan panel. Each row uses only what was known by the end of its month."""

import pandas as pd


def build_features(panel: pd.DataFrame, origination: pd.DataFrame) -> pd.DataFrame:
    panel = panel.sort_values(["loan_id", "period"])
    behind = panel.groupby("loan_id")["months_behind"]
    loans = origination.set_index("loan_id")
    return panel[["loan_id", "period"]].assign(
        credit_score=panel["loan_id"].map(loans["credit_score"]),
        balance_left=panel["balance"] / panel["loan_id"].map(loans["original_balance"]),
        behind_last_month=behind.shift(1),
        worst_12m=behind.transform(lambda months: months.rolling(12, min_periods=1).max()),
    )
