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
a loop takes statistics of the past: |
  out = []
  for i in range(20, len(prices)):
      hist = prices.iloc[:i]
      out.append((prices["close"].iloc[i] - hist["close"].mean()) / hist["close"].std())
  X = pd.DataFrame({"z": out})
a loop over dates takes statistics of the past: |
  for d in prices["date"].unique():
      past = prices[prices["date"] < d]
      prices.loc[prices["date"] == d, "m"] = past["close"].mean()
  prices.to_csv("f.csv")
first values and earliest times: |
  first = panel.groupby("loan_id").agg({"balance": "first", "month": "min"}).add_prefix("f_")
  X = panel.join(first, on="loan_id")
a table that is not in time: |
  houses = pd.read_csv("houses.csv")
  X = (houses - houses.mean()) / houses.std()
  Ridge().fit(X, houses["price"])
a clip by quantiles of all rows: |
  def build_features(df):
      df = df.sort_values("date")
      lo, hi = df["x"].quantile([0.01, 0.99])  # finds: whole-history
      return df.assign(x=df["x"].clip(lo, hi))
statistics within a date: |
  panel["z"] = panel["x"] - panel.groupby(["month", "sector"])["x"].transform("mean")
  means = panel.groupby("month")["x"].mean().rename("mkt").reset_index()
  X = panel.merge(means, on="month")
the last date is joined to the whole history: |
  now = panel[panel["month"] == panel["month"].max()]
  joined = panel[["loan_id", "month", "late"]].merge(now[["loan_id", "grade"]], on="loan_id")  # finds: snapshot-join
  Ridge().fit(joined[["grade"]], joined["late"])
the last date is only scored: |
  now = panel[panel["month"] == panel["month"].max()]
  Ridge().predict(now[["loan_id", "rate"]].merge(now[["loan_id", "grade"]], on="loan_id"))
a statistic is taken from a description: |
  print(prices.describe())
  prices["z"] = prices["close"] / prices["close"].describe()["std"]  # finds: whole-history
  Ridge().fit(prices[["z"]], prices["up"])
a trend is fitted to the whole series: |
  steps = np.arange(len(prices))
  line = np.polyfit(steps, prices["close"], 1)  # finds: whole-history
  prices["cycle"] = prices["close"] - np.polyval(line, steps)
  Ridge().fit(prices[["cycle"]], prices["up"])
a fitted trend is called: |
  steps = np.arange(len(prices))
  line = np.poly1d(np.polyfit(steps, prices["close"], 1))  # finds: whole-history
  prices["cycle"] = prices["close"] - line(steps)
  Ridge().fit(prices[["cycle"]], prices["up"])
a month's mean is given to its days: |
  prices["month"] = prices["date"].dt.month
  prices["usual"] = prices.groupby(["item_id", "month"])["close"].transform("mean")  # finds: whole-history
  Ridge().fit(prices[["usual"]], prices["up"])
a month's mean is given to days that nothing sorts: |
  sales = pd.read_csv("sales.csv").merge(pd.read_csv("calendar.csv"), on="date")
  sales["usual"] = sales.groupby(["item_id", "month"])["price"].transform("mean")  # finds: whole-history
  sales["peers"] = sales.groupby(["sector", "month"])["price"].transform("mean")
  Ridge().fit(sales[["usual", "peers"]], sales["units"])
statements are ranked within their period: |
  panel["rank"] = panel.groupby("period_ending")["assets"].rank()
  Ridge().fit(panel[["rank"]], panel["late"])
remaining life is a label: |
  panel["RUL"] = panel.groupby("loan_id")["month"].transform("max") - panel["month"]
  panel.to_csv("out.csv")
