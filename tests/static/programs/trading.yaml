a model trades its own training rows: |
  train = prices[:800]
  model = Ridge().fit(train[["volume"]], train["up"])
  prices["signal"] = model.predict(prices[["volume"]]) > 0.5  # finds: fit-on-test
  print((prices["signal"].shift(1) * prices["close"].pct_change()).sum())
a model trades only the later rows: |
  train, test = prices[:800], prices[800:]
  model = Ridge().fit(train[["volume"]], train["up"])
  test["signal"] = model.predict(test[["volume"]]) > 0.5
  print((test["signal"].shift(1) * test["close"].pct_change()).sum())
a model predicts all rows, and the later ones are cut off to be judged: |
  train = prices[:800]
  model = Ridge().fit(train[["volume"]], train["up"])
  prices["signal"] = model.predict(prices[["volume"]]) > 0.5
  live = prices[800:]
  print((live["signal"].shift(1) * live["close"].pct_change()).sum())
a model predicts all rows for a chart: |
  train = prices[:800]
  plt.plot(Ridge().fit(train[["volume"]], train["up"]).predict(prices[["volume"]]))
the slope of a whole series makes a spread: |
  slope = Ridge().fit(prices[["brent"]], prices["wti"]).coef_[0]  # finds: whole-history
  prices["spread"] = prices["wti"] - slope * prices["brent"]
the slope of a formation period makes a later spread: |
  formation, trading = prices[prices["date"] < "2019-01-01"], prices[prices["date"] >= "2019-01-01"]
  slope = Ridge().fit(formation[["brent"]], formation["wti"]).coef_[0]
  trading["spread"] = trading["wti"] - slope * trading["brent"]
the slope of a trailing window makes a spread: |
  for i in range(60, len(prices)):
      window = prices.iloc[i - 60 : i]
      slope = Ridge().fit(window[["brent"]], window["wti"]).coef_[0]
      prices.loc[i, "spread"] = prices["wti"].iloc[i] - slope * prices["brent"].iloc[i]
the slope of a whole series is only printed: |
  print(Ridge().fit(prices[["brent"]], prices["wti"]).coef_)
the slope of the test period hedges that period: |
  import statsmodels.api as sm
  train, test = prices[:800], prices[800:]
  hedge = sm.OLS(test["gold"], test["silver"]).fit().params["silver"]  # finds: whole-history
  test["signal"] = test["gold"] - hedge * test["silver"] < 0
the slope of the training period hedges the test period: |
  import statsmodels.api as sm
  train, test = prices[:800], prices[800:]
  hedge = sm.OLS(train["gold"], train["silver"]).fit().params["silver"]
  test["signal"] = test["gold"] - hedge * test["silver"] < 0
a line through all rows is unpacked into a hedge: |
  from scipy.stats import linregress
  slope, intercept, *_ = linregress(prices["silver"], prices["gold"])  # finds: whole-history
  prices["signal"] = prices["gold"] < intercept + slope * prices["silver"]
a line through all rows is reported: |
  from scipy.stats import linregress
  slope, intercept, *_ = linregress(prices["silver"], prices["gold"])
  print(slope, intercept)
a z-score of the whole series meets a trading band: |
  zscore = (prices["close"] - prices["close"].mean()) / prices["close"].rolling(60).std()  # finds: whole-history
  stretched = zscore > 2
a z-score of a trailing window meets a trading band: |
  zscore = (prices["close"] - prices["close"].rolling(60).mean()) / prices["close"].rolling(60).std()
  stretched = zscore > 2
a z-score of the whole series counts outliers: |
  zscore = (prices["close"] - prices["close"].mean()) / prices["close"].std()
  print((zscore > 5).sum())
a lagged holding is sized by the whole series: |
  scaled = prices["carry"] / prices["carry"].std()  # finds: whole-history
  print((scaled.shift(1) * prices["close"].pct_change()).sum())
a lagged holding is sized by its past: |
  scaled = prices["carry"] / prices["carry"].expanding().std()
  print((scaled.shift(1) * prices["close"].pct_change()).sum())
a position from another column earns its own bar: |
  prices["position"] = np.where(prices["vix"] < 20, 1, 0)
  print((prices["position"] * prices["close"].pct_change()).sum())  # finds: same-bar-trade
a position from another column earns the next bar: |
  prices["position"] = np.where(prices["vix"] < 20, 1, 0)
  print((prices["position"].shift(1) * prices["close"].pct_change()).sum())
an entry is decided by the next open: |
  entry = prices["open"].shift(-1) > prices["close"]  # finds: future-shift
an entry is filled at the next open: |
  entry = prices["open"].shift(-1)
  print((prices["close"].shift(-5) / entry - 1).mean())
weights are scaled by their total on one date: |
  def build_signals(bars):
      bars = bars.sort_values("date")
      weights = 1 / bars[["spy", "tlt"]].pct_change().rolling(60).std().iloc[-1]
      return weights / weights.sum()
volume is scaled by its total over all dates: |
  def build_signals(bars):
      bars = bars.sort_values("date")
      return bars["volume"] / bars["volume"].sum()  # finds: whole-history
