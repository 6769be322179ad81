a comment marks a function: |
  def settle(frame):  # leaklint: label
      return frame["close"].shift(-5)
a comment marks a statement: |
  prices["q"] = prices["close"].shift(-5)  # leaklint: label
  prices.to_csv("table.csv")
an unmarked lead that goes nowhere: |
  prices["q"] = prices["close"].shift(-5)  # finds: future-shift
the config names a function: |
  # options: {label_functions: ["settle_*"]}
  def settle_loans(frame):
      return frame["close"].shift(-5)
the config dates a stored label: |
  # options: {label: [bad], horizon: 6}
  by_loan = panel.groupby("loan_id")["bad"]
  panel["early"] = by_loan.shift(5)  # finds: lagged-label
  panel["settled"] = by_loan.shift(6)
  panel.to_csv("features.csv")
the config names a post-outcome column: |
  # options: {post_outcome: [written_off]}
  Ridge().fit(panel[["age", "written_off"]], panel["bad"])  # finds: post-outcome
a label is popped from the inputs: |
  prices["q"] = prices["close"].shift(-1)
  X = prices.copy()
  Ridge().fit(X, X.pop("q"))
labels of several horizons come from one line: |
  for h in (1, 7):
      prices[f"v{h}"] = prices["close"].shift(-h)
  Ridge().fit(prices.drop(columns=["v1", "v7"]), prices["v7"])
a spare label stays among the inputs: |
  prices["target_1"] = prices["close"].shift(-1)
  prices["target_5"] = prices["close"].shift(-5)
  X = prices.drop(columns="target_1")  # finds: lagged-label
  Ridge().fit(X, prices["target_1"])
the last column is the label: |
  prices["q"] = prices["close"].shift(-1)
  Ridge().fit(prices.iloc[:, :-1], prices.iloc[:, -1])
holidays are known in advance: |
  prices["eve"] = prices["is_holiday"].shift(-1)
  Ridge().fit(prices[["eve"]], prices["up"])
an input is computed from the target: |
  prices["per_head"] = prices["sales"] / prices["visitors"]  # finds: target-in-window
  Ridge().fit(prices[["per_head"]], prices["sales"])
a sequence runs past its label: |
  flow, X, y = prices["close"].to_numpy(), [], []
  for t in range(9, len(flow) - 2):
      X.append(flow[t - 9 : t + 2])  # finds: future-shift
      y.append(flow[t])
  Ridge().fit(np.array(X), np.array(y))
a sequence ends before its label: |
  flow, X, y = prices["close"].to_numpy(), [], []
  for t in range(len(flow) - 12):
      X.append(flow[t + 1 : t + 10])
      y.append(flow[t + 10])
  Ridge().fit(np.array(X), np.array(y))
the decision is at the start of the period: |
  # options: {decision_time: start}
  status = panel.groupby("loan_id")["status"]
  panel["before"] = status.shift(1)
  panel["change"] = status.diff()  # finds: current-period
  X = panel[["before", "change", "credit_score"]]
a changing column is used as it stands, at the start of the period: |
  # options: {decision_time: start}
  panel["before"] = panel.groupby("loan_id")["status"].shift(1)
  panel["late"] = panel["status"] > 0  # finds: current-period
  Ridge().fit(panel[["before", "late", "credit_score"]], panel["bad"])
inputs and a nameless label are returned: |
  def make_xy(df, horizon):
      df = df.sort_values("date")
      out = df["close"].shift(-horizon) / df["close"] - 1
      return df[["close", "volume"]], out
the label is left out in other ways: |
  prices["up"] = prices["close"].shift(-5) > prices["close"]
  Ridge().fit(prices[prices.columns.difference(["up"])], prices["up"])
  Ridge().fit(prices.loc[:, prices.columns != "up"], prices["up"])
  Ridge().fit(prices.loc[:, ~prices.columns.isin(["up"])], prices["up"])
a leave-one-out encoding: |
  g = panel.groupby("state")["target"]
  panel["te"] = (g.transform("sum") - panel["target"]) / (g.transform("count") - 1)  # finds: lagged-label
  Ridge().fit(panel[["te"]], panel["target"])
the target is lagged by a lookup: |
  prices["year_ago"] = (prices["date"] - pd.Timedelta(days=364)).map(prices["load"].to_dict())
  Ridge().fit(prices[["year_ago"]], prices["load"])
the target is lagged by a join: |
  earlier = prices[["date", "load"]].rename(columns={"load": "before"})
  earlier["date"] += pd.Timedelta(days=1)
  earlier["half"] = earlier["before"] / 2
  prices = prices.merge(earlier, on="date")
  Ridge().fit(prices[["before", "half"]], prices["load"])
a window over the target goes into sequences: |
  prices["mean"] = prices["load"].rolling(7).mean()
  features, target = prices[["mean"]].to_numpy(), prices["load"]
  X = np.array([features[i : i + 9] for i in range(len(features) - 9)])
a join on a backdated time is a lead: |
  later = prices[["date", "load"]].rename(columns={"load": "other"})
  later["date"] -= pd.Timedelta(days=7)
  prices = prices.merge(later, on="date")  # finds: future-shift
  Ridge().fit(prices[["other"]], prices["load"])
a join on a backdated time makes a label: |
  later = prices[["date", "load"]].rename(columns={"load": "target"})
  later["date"] -= pd.Timedelta(days=7)
  prices = prices.merge(later, on="date")
  prices.to_csv("out.csv")
  Ridge().fit(prices[["load"]], prices["target"])
the date on which a label closes chooses the training rows: |
  prices["target"] = prices["close"].shift(-20)
  prices["settled"] = prices["date"].shift(-20)
  train = prices[prices["settled"] < "2020-01-01"]
  Ridge().fit(train[["close"]], train["target"])
a signal earns the session of its own close: |
  session = prices["close"] / prices["open"] - 1
  signal = prices["close"] > prices["close"].shift(1)
  print((signal * session).sum())  # finds: same-bar-trade
a signal from the open earns the session: |
  session = (prices["close"] - prices["open"]) / prices["open"]
  signal = prices["open"] > prices["close"].shift(1)
  print((signal * session).sum())
returns are masked by a flag of their own bar: |
  change = prices["close"].pct_change()
  above = prices["close"] > prices["close"].rolling(50).mean()
  change.where(above, 0).cumsum().plot()  # finds: same-bar-trade
  change.where(above.shift(1), 0).cumsum().plot()
  change.where(change > 0, 0).cumsum().plot()
  change.where(change.abs() < change.rolling(20).std(), 0).plot()
a join on a backdated time brings what is scheduled: |
  later = prices[["date", "is_holiday"]].rename(columns={"is_holiday": "eve"})
  later["date"] -= pd.Timedelta(days=1)
  Ridge().fit(prices.merge(later, on="date")[["eve"]], prices["load"])
inputs and a label inside another sequence: |
  def pairs(frame):
      frame = frame.sort_values("date")
      frame["before"] = frame["close"].shift(1)
      return [(frame[["before"]], frame["close"].shift(-1))]
