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
