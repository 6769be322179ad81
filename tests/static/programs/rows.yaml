an assertion establishes the order: |
  raw = pd.read_csv("raw.csv")
  leaklint.assert_sorted_panel(raw, time="month", entity="loan_id")
  raw["before"] = raw.groupby("loan_id")["balance"].shift(1)
a file that is never sorted is warned of once: |
  raw = pd.read_csv("raw.csv")
  raw["before"] = raw.groupby("loan_id")["balance"].shift(1)  # finds: unsorted
  raw["change"] = raw.groupby("loan_id")["balance"].diff()
a complete calendar has no holes: |
  panel = leaklint.complete_calendar(panel[panel["balance"] > 0], time="month", entity="loan_id")
  panel["before"] = panel.groupby("loan_id")["balance"].shift(1)
one filter is reported once: |
  panel = panel[panel["is_open"] == 1]
  panel["a"] = panel.groupby("loan_id")["balance"].shift(1)  # finds: row-gaps
  panel["b"] = panel.groupby("loan_id")["balance"].shift(2)
a full window after a grouped lag is guarded: |
  panel["mean"] = panel.groupby("loan_id")["balance"].shift(1).rolling(3).mean()
the first row of each entity is blanked afterwards: |
  panel["before"] = panel["balance"].shift(1)
  panel.loc[panel["loan_id"] != panel["loan_id"].shift(), "before"] = np.nan
the first row of each entity is blanked by its count: |
  panel["before"] = panel["balance"].shift(1).mask(panel.groupby("loan_id").cumcount() == 0)
a negative shift on descending time looks back: |
  prices = prices.sort_values("date", ascending=False)
  prices["before"] = prices["close"].shift(-1)
  prices.to_csv("features.csv")
the config says that a parameter is a panel: |
  # options: {entity: [loan_id]}
  def build_features(frame):
      return frame.assign(before=frame["balance"].shift(1))  # finds: ungrouped
one entity at a time: |
  for loan in panel["loan_id"].unique():
      one = panel[panel["loan_id"] == loan].copy()
      one["before"] = one["balance"].shift(1)
      one.to_csv(f"{loan}.csv")
files tagged by entity are a panel once stacked: |
  parts = []
  for ticker in ["A", "B"]:
      one = pd.read_csv(f"{ticker}.csv").sort_values("date")
      one["ticker"] = ticker
      parts.append(one)
  stacked = pd.concat(parts)
  stacked["good"] = stacked.groupby("ticker")["close"].pct_change()
  stacked["bad"] = stacked["close"].pct_change()  # finds: ungrouped
half of a key is forgotten: |
  sales = pd.read_csv("sales.csv").sort_values(["store", "sku", "week"])
  sales["a"] = sales.groupby(["store", "sku"])["units"].shift(1)
  sales["b"] = sales.groupby("store")["units"].shift(2)  # finds: ungrouped
a melted frame is a panel: |
  long = prices.melt(id_vars="date", var_name="station")
  long["mean"] = long["value"].rolling(7).mean()  # finds: ungrouped
a slice ahead, padded at the end: |
  close = prices["close"].to_numpy()
  prices["a"] = np.append(close[1:], np.nan)  # finds: future-shift
  prices["b"] = np.concatenate([[np.nan], close[:-1]])
  prices.to_csv("features.csv")
one entity is chosen by a query: |
  one = panel.query("loan_id == 'F1'")
  X = one["balance"].diff()
one entity is chosen by its index: |
  p = panel.set_index(["loan_id", "month"])
  X = p.loc["F1"]["balance"].diff()
  X2 = p.xs("F2")["balance"].diff()
a panel is summed into one series: |
  tot = panel.groupby("month", as_index=False)["balance"].sum()
  tot["lag"] = tot["balance"].shift(1)
  tot.to_csv("f")
a panel is made wide: |
  w = panel.set_index(["month", "loan_id"])["balance"].unstack()
  X = w.pct_change().rolling(3).mean().stack()
polars masks the boundaries: |
  f = pl.read_csv("a").sort("id", "date")
  f = f.with_columns(pl.when(pl.col("id") == pl.col("id").shift()).then(pl.col("x").shift()).alias("p"))
  f.write_csv("f")
a window of time allows for holes: |
  p = prices[prices["volume"] > 0].set_index("date")
  X = p["close"].rolling("7D").mean()
a computed regime is no entity: |
  prices["state"] = prices["close"] > prices["close"].rolling(9).mean()
  prices["run"] = prices.groupby("state")["close"].shift(1)
  prices["before"] = prices["close"].shift(1)
a panel is grouped by its date in place of its entity: |
  panel["relative"] = panel["rate"] / panel.groupby("month")["rate"].transform("median")
  panel["before"] = panel.groupby("month")["rate"].shift(1)  # finds: ungrouped
  panel.to_parquet("out.parquet")
ticks are grouped by their day: |
  ticks = pd.read_csv("ticks.csv").sort_values(["date", "time"])
  ticks["before"] = ticks.groupby("date")["bid"].shift(1)
  ticks.to_parquet("out.parquet")
a wide table is stacked into a panel: |
  long = panel.pivot(index="month", columns="loan_id", values="rate").stack()
  long.rolling(3).mean().to_csv("a.csv")  # finds: ungrouped
  long.groupby(level="loan_id").rolling(3).mean().to_csv("b.csv")
  long.unstack().rolling(3).mean().to_csv("c.csv")
the last row alone is filled: |
  Ridge().predict(prices.iloc[-1:][["close"]].bfill())
  Ridge().predict(prices.iloc[-9:][["close"]].bfill())  # finds: backward-fill
a column shows by its use that it holds dates: |
  till = pd.read_csv("till.csv").sort_values("quando")
  till["day"] = till["quando"].dt.day
  till["before"] = till["takings"].shift(1)
  till.to_csv("out.csv")
a column that is parsed as dates is sorted newest first: |
  till = pd.read_csv("till.csv")
  till["quando"] = pd.to_datetime(till["quando"])
  till = till.sort_values("quando", ascending=False)
  till["before"] = till["takings"].shift(1)  # finds: unsorted
  Ridge().fit(till[["before"]], till["takings"])
a column is filled in place through loc: |
  prices.loc[:, "oil"].interpolate(inplace=True)  # finds: backward-fill
  Ridge().fit(prices[["oil"]], prices["up"])
