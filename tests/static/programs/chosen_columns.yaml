a column transformer takes a column that is filled in later: |
  from sklearn.compose import ColumnTransformer
  from sklearn.pipeline import Pipeline
  steps = ColumnTransformer([("amounts", StandardScaler(), ["dti", "total_pymnt"])])
  loans = pd.read_csv("loans.csv")
  Pipeline([("steps", steps), ("model", Ridge())]).fit(loans, loans["bad"])  # finds: post-outcome
a column transformer leaves the label out: |
  from sklearn.compose import make_column_transformer
  from sklearn.pipeline import make_pipeline
  prices["later"] = prices["close"].shift(-1)
  steps = make_column_transformer((StandardScaler(), ["close", "volume"]))
  make_pipeline(steps, Ridge()).fit(prices, prices["later"])
a column transformer passes the label through: |
  from sklearn.compose import make_column_transformer
  from sklearn.pipeline import make_pipeline
  prices["later"] = prices["close"].shift(-1)
  steps = make_column_transformer((StandardScaler(), ["close"]), remainder="passthrough")
  make_pipeline(steps, Ridge()).fit(prices, prices["later"])  # finds: lagged-label
all columns but the label: |
  prices["later"] = prices["close"].shift(-1)
  Ridge().fit(prices.loc[:, prices.columns != "later"], prices["later"])
  Ridge().fit(prices[prices.columns[prices.columns != "later"]], prices["later"])
all columns but the label, and one of them is centred: |
  prices["smooth"] = prices["close"].rolling(9, center=True).mean()  # finds: centered-window
  Ridge().fit(prices.loc[:, prices.columns != "up"], prices["up"])
the duration of a survival model is its label: |
  from lifelines import CoxPHFitter
  loans = pd.read_csv("loans.csv")
  cohort = loans[["dti", "ended"]].assign(life=loans["last_pymnt_d"] - loans["issue_d"])
  CoxPHFitter().fit(cohort, duration_col="life", event_col="ended")
tables that are merged by reduce keep their columns: |
  from functools import reduce
  from typing import cast
  rates = pd.read_csv("rates.csv").sort_values("date")
  rates["rate"] = rates["rate"].bfill()  # finds: backward-fill
  both = cast(pd.DataFrame, reduce(lambda a, b: a.merge(b, on="date"), [prices, rates]))
  Ridge().fit(both[["rate"]], both["up"])
polars leaves labels out by a pattern: |
  days = pl.read_csv("days.csv").sort("date").with_columns(h1=pl.col("load").shift(-1))
  Ridge().fit(days.select(pl.exclude("^h[0-9]+$")), days["h1"])
polars' pattern misses a label: |
  days = pl.read_csv("days.csv").sort("date").with_columns(h1=pl.col("load").shift(-1))
  Ridge().fit(days.select(pl.exclude("^k[0-9]+$")), days["h1"])  # finds: lagged-label
a union takes the columns of its second part too: |
  from sklearn.compose import make_column_transformer as of_columns
  from sklearn.pipeline import make_pipeline, make_union
  prices["smooth"] = prices["close"].rolling(9, center=True).mean()  # finds: centered-window
  first, second = (of_columns((StandardScaler(), [name])) for name in ("close", "smooth"))
  make_pipeline(make_union(first, second), Ridge()).fit(prices, prices["up"])
