a cross-section by an unnamed level: |
  wide = pd.read_csv("wide.csv", index_col=[0, 1], parse_dates=True)
  X = wide.groupby(level=0)["momentum"].rank()
a month's total is spread over its days: |
  prices["total"] = prices.groupby(prices["date"].dt.to_period("M"))["volume"].transform("sum")  # finds: whole-history
  prices.to_csv("features.csv")
a summary that is never put back: |
  X = panel.groupby("loan_id")["balance"].agg(["mean", "max"])
outliers are cut by a quantile of all rows: |
  prices = prices[prices["volume"] < prices["volume"].quantile(0.99)]  # finds: whole-history
  prices.to_csv("features.csv")
a universe is chosen in hindsight: |
  best = panel.groupby("loan_id")["ret"].mean().nlargest(10).index  # finds: whole-history
  X = panel[panel["loan_id"].isin(best)][["balance"]]
a median defines the label: |
  prices["label"] = prices["close"].shift(-1) > prices["close"].median()
  Ridge().fit(prices[["volume"]], prices["label"])
the latest row is found by its date: |
  scores = pd.read_csv("scores.csv")
  latest = scores.loc[scores.groupby("loan_id")["month"].idxmax()]  # finds: snapshot-join
  X = panel.merge(latest[["loan_id", "score_now"]], on="loan_id")
a hedge ratio is fitted on the period that is traded: |
  import statsmodels.api as sm
  beta = sm.OLS(prices["a"], prices["b"]).fit().params["b"]  # finds: whole-history
  prices["signal"] = prices["a"] - beta * prices["b"] > 0
a flag times its own bar's return is scored: |
  above = prices["close"] > prices["close"].rolling(20).mean()
  print(np.where(above, prices["close"].pct_change(), 0).sum())  # finds: same-bar-trade
a flag times a return is a feature: |
  above = prices["close"] > prices["close"].rolling(20).mean()
  X = (above * prices["close"].pct_change()).to_frame("mixed")
