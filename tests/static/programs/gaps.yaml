a label that is kept apart from its inputs needs a gap too: |
  y = prices["close"].shift(-10)
  X = prices[["volume"]]
  X_train, y_train = X[:800], y[:800]  # finds: no-gap
  X_test = X[800:]
  Ridge().fit(X_train, y_train).predict(X_test)
a label that is kept apart from its inputs has its gap: |
  y = prices["close"].shift(-10)
  X = prices[["volume"]]
  X_train = X[:790]
  X_test = X[800:]
  Ridge().fit(X_train, y[:790]).predict(X_test)
a label that is made after the cut cannot cross it: |
  train, test = prices[:800], prices[800:]
  Ridge().fit(train[["volume"]], train["close"].shift(-10)).predict(test[["volume"]])
bounds that are counted from the end touch: |
  prices["target"] = prices["close"].shift(-10)
  train = prices[: len(prices) - 250]  # finds: no-gap
  test = prices[-250:]
bounds that are counted from the end leave a gap: |
  prices["target"] = prices["close"].shift(-10)
  train = prices[: len(prices) - 260]
  test = prices[-250:]
polars slices touch: |
  bars = pl.read_csv("bars.csv").sort("date").with_columns(target=pl.col("close").shift(-10))
  train = bars.slice(0, 800)  # finds: no-gap
  test = bars.slice(800)
polars slices leave a gap: |
  bars = pl.read_csv("bars.csv").sort("date").with_columns(target=pl.col("close").shift(-10))
  train = bars.slice(0, 790)
  test = bars.slice(offset=800, length=200)
one month is tested on all before it: |
  panel["target"] = panel.groupby("loan_id")["late"].shift(-6)
  train = panel[panel["month"] < "2021-07-01"]  # finds: no-gap
  test = panel[panel["month"] == "2021-07-01"]
one month is tested on those whose labels have closed: |
  panel["target"] = panel.groupby("loan_id")["late"].shift(-6)
  train = panel[panel["month"] < "2021-01-01"]
  test = panel[panel["month"] == "2021-07-01"]
a panel's last rows are trimmed as if they were periods: |
  panel = panel.sort_values(["month", "loan_id"])
  panel["target"] = panel.groupby("loan_id")["late"].shift(-6)
  train = panel[panel["month"] < "2015-01"].iloc[:-6]  # finds: gap-in-rows
  test = panel[panel["month"] >= "2015-01"]
  Ridge().fit(train[["age"]], train["target"]).score(test[["age"]], test["target"])
one split of inputs and labels is one finding: |
  X, y = prices[["close"]], prices["close"].shift(-10)
  X_train, X_test = X[:800], X[800:]  # finds: no-gap
  y_train, y_test = y[:800], y[800:]
  Ridge().fit(X_train, y_train).score(X_test, y_test)
an anti-join removes periods: |
  days = pl.read_csv("days.csv").join(pl.read_csv("outages.csv"), on="date", how="anti")
  days = days.sort("date").with_columns(before=pl.col("load").shift(7))  # finds: row-gaps
an anti-join removes entities: |
  days = pl.read_csv("days.csv").join(pl.read_csv("closed.csv"), on="store", how="anti")
  days = days.sort("store", "date").with_columns(before=pl.col("load").shift(7).over("store"))
a lag is kept only where the dates are that far apart: |
  kept = panel[panel["balance"] > 100]
  is_whole = kept.groupby("loan_id")["month"].diff(2) == 2
  kept["before"] = kept.groupby("loan_id")["balance"].shift(2).where(is_whole)
a walk forward that predicts one row at a time: |
  X, y = prices[["close"]], prices["close"].shift(-8)
  for today in range(200, len(prices)):
      Ridge().fit(X.iloc[:today], y.iloc[:today]).predict(X.iloc[[today]])  # finds: no-gap
a walk forward by single rows, with a gap: |
  X, y = prices[["close"]], prices["close"].shift(-8)
  for today in range(200, len(prices)):
      Ridge().fit(X.iloc[: today - 8], y.iloc[: today - 8]).predict(X.iloc[[today]])
the gap is added to the dates, and not taken off the cutoff: |
  prices["target"] = prices["close"].shift(-20)
  train = prices[prices["date"] + pd.Timedelta(days=30) < "2021-01-01"]
  test = prices[prices["date"] >= "2021-01-01"]
  Ridge().fit(train[["close"]], train["target"]).score(test[["close"]], test["target"])
a stored label's name states its horizon: |
  folds = TimeSeriesSplit()  # finds: no-gap
  cross_val_score(Ridge(), prices[["close"]], prices["target_21d"], cv=folds)
a window that is named for twelve months runs over the rows that remain: |
  paying = panel[panel["paid"] > 0]
  by_loan = paying.groupby("loan_id")["paid"]
  paying["paid_12m"] = by_loan.transform(lambda s: s.rolling(12).sum())  # finds: row-gaps
a window over the last payments: |
  paying = panel[panel["paid"] > 0]
  by_loan = paying.groupby("loan_id")["paid"]
  paying["usual_payment"] = by_loan.transform(lambda s: s.rolling(12).mean())
training rows are chosen by the date on which their label closes: |
  prices["target"] = prices["close"].shift(-20)
  train = prices[prices["date"].shift(-20) < "2021-01-01"]
  test = prices[prices["date"] >= "2021-01-01"]
  Ridge().fit(train[["close"]], train["target"]).score(test[["close"]], test["target"])
the first row has no return, and is dropped: |
  kept = prices.dropna(subset=["log_return"])
  kept["before"] = kept["close"].shift(5)
a gap is taken off a date that is written out, and is too short: |
  start = pd.Timestamp("2021-06-01")
  prices["target"] = prices["close"].shift(-20)
  train = prices[prices["date"] < start - pd.Timedelta(days=5)]  # finds: no-gap
  test = prices[prices["date"] >= start]
a gap is taken off a date that is written out, and is long enough: |
  start = pd.Timestamp("2021-06-01")
  prices["target"] = prices["close"].shift(-20)
  train = prices[prices["date"] < start - pd.Timedelta(days=35)]
  test = prices[prices["date"] >= start]
either of two thresholds keeps a row: |
  busy = prices[(prices["trades"] > 9) | (prices["spread"] > 2)]
  busy["before"] = busy["close"].shift(5)  # finds: row-gaps
