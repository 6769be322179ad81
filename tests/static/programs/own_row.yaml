one window is lagged and its neighbour is not: |
  shop = pd.read_csv("shop.csv").sort_values("date")
  shop["week"] = shop["orders"].shift(1).rolling(7).mean()
  shop["fortnight"] = shop["orders"].rolling(14).mean()  # finds: target-in-window
  shop.to_csv("features.csv")
both windows are lagged: |
  shop = pd.read_csv("shop.csv").sort_values("date")
  shop["week"] = shop["orders"].shift(1).rolling(7).mean()
  shop["fortnight"] = shop["orders"].shift(1).rolling(14).mean()
  shop.to_csv("features.csv")
a window ends on its row, and the next row is predicted: |
  shop = pd.read_csv("shop.csv").sort_values("date")
  shop["week"] = shop["orders"].shift(1).rolling(7).mean()
  shop["fortnight"] = shop["orders"].rolling(14).mean()
  shop["target"] = shop["orders"].shift(-1)
  shop.to_csv("features.csv")
a breakout compares a price with its lagged window: |
  prices["ceiling"] = prices["high"].shift(1).rolling(20).max()
  prices["range_top"] = prices["high"].rolling(5).max()
  prices.to_csv("features.csv")
a window starts at each row and runs ahead: |
  close, means = prices["close"].to_numpy(), []
  for i in range(len(close)):
      means.append(close[i : i + 5].mean())  # finds: future-shift
  prices["smooth"] = means
  Ridge().fit(prices[["smooth"]], prices["up"])
a window starts at each row that has room for a label: |
  close, X, y = prices["close"].to_numpy(), [], []
  for i in range(len(close) - 5):
      X.append(close[i : i + 5])
      y.append(close[i + 5])
  Ridge().fit(np.array(X), np.array(y))
a sequence ends on the value that it is to predict: |
  level, X, y = prices["level"].to_numpy(), [], []
  for end in range(30, len(level)):
      X.append(level[end - 29 : end + 1])  # finds: target-in-window
      y.append(level[end])
  Ridge().fit(np.array(X), np.array(y))
a sequence ends just before the value that it is to predict: |
  level, X, y = prices["level"].to_numpy(), [], []
  for end in range(30, len(level) - 1):
      X.append(level[end - 29 : end + 1])
      y.append(level[end + 1])
  Ridge().fit(np.array(X), np.array(y))
a running rate of outcomes is joined from strictly earlier rows: |
  def build_features(claims, settled):
      settled = settled.sort_values("date").assign(rate=lambda s: s["label"].expanding().mean())
      rates = settled[["date", "rate"]]
      return pd.merge_asof(claims, rates, on="date", allow_exact_matches=False)
an hour's mean is joined to the rows within that hour: |
  def build_features(orders, trades):
      hourly = trades.set_index("time")["fee"].resample("h").mean()  # finds: snapshot-join
      return pd.merge_asof(orders, hourly.rename("usual"), left_on="time", right_index=True)
