code: LK203
name: future-columns
severity: error
engines: [audit]
summary: Later data decides which columns come out.
why: |
  `get_dummies` makes a column for a product that has not been launched yet, and a filter on
  variance or missing values chooses features by the whole sample. At the time, the table would
  have had other columns. When every category shows up in the first few periods, this is only
  `info`.
help: Fix the categories or the list of columns in advance, or learn them from the training period.
leaky:
  - |
    import leaklint, pandas as pd
    sales = pd.DataFrame({"day": range(12), "channel": ["shop", "post"] * 4 + ["web"] * 4})
    report = leaklint.audit(lambda df: pd.get_dummies(df["channel"]), sales, time="day")
clean:
  - |
    import leaklint, pandas as pd
    sales = pd.DataFrame({"day": range(12), "channel": ["shop", "post"] * 4 + ["web"] * 4})
    known = pd.CategoricalDtype(["shop", "post", "web"])
    report = leaklint.audit(
        lambda df: pd.get_dummies(df["channel"].astype(known)), sales, time="day"
    )
