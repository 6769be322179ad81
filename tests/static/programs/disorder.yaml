dates are sorted as text with the day first: |
  prices["date"] = prices["date"].dt.strftime("%d/%m/%Y")
  prices = prices.sort_values("date")
  prices["before"] = prices["close"].shift(1)  # finds: unsorted
  Ridge().fit(prices[["before"]], prices["up"])
dates are sorted as text with the year first: |
  prices["date"] = prices["date"].dt.strftime("%Y-%m-%d")
  prices = prices.sort_values("date")
  prices["before"] = prices["close"].shift(1)
  Ridge().fit(prices[["before"]], prices["up"])
months are sorted by their names: |
  prices["month"] = prices["date"].dt.month_name()
  prices = prices.sort_values(["year", "month"])
  prices["before"] = prices["close"].shift(1)  # finds: unsorted
  Ridge().fit(prices[["before"]], prices["up"])
dates are written as text after the sort: |
  prices["date"] = prices["date"].dt.strftime("%d/%m/%Y")
  prices["before"] = prices["close"].shift(1)
  Ridge().fit(prices[["before"]], prices["up"])
one shuffle is reported once: |
  mixed = prices.sample(frac=1)
  mixed["before"] = mixed["close"].shift(1)  # finds: unsorted
  mixed["trend"] = mixed["close"].rolling(5).mean()
  mixed.to_csv("features.csv")
two disorders are each reported: |
  mixed = prices.sample(frac=1)
  mixed["before"] = mixed["close"].shift(1)  # finds: unsorted
  ranked = prices.sort_values("volume")
  ranked["trend"] = ranked["close"].rolling(5).mean()  # finds: unsorted
  mixed.to_csv("a.csv")
  ranked.to_csv("b.csv")
polars drops duplicates in any order: |
  bars = pl.read_csv("bars.csv").sort("date").unique(subset=["date"])
  bars.with_columns(before=pl.col("close").shift(1)).write_csv("features.csv")  # finds: unsorted
polars is told to keep the order: |
  bars = pl.read_csv("bars.csv").sort("date").unique(subset=["date"], maintain_order=True)
  bars.with_columns(before=pl.col("close").shift(1)).write_csv("features.csv")
polars sorts after it drops duplicates: |
  bars = pl.read_csv("bars.csv").unique(subset=["date"]).sort("date")
  bars.with_columns(before=pl.col("close").shift(1)).write_csv("features.csv")
an unknown key after the entity is taken for a time: |
  herd = pd.read_csv("herd.csv").sort_values(["animal_id", "lactation"])
  herd["before"] = herd.groupby("animal_id")["litres"].shift(1)
  herd.to_csv("features.csv")
an amount after the entity is no time: |
  panel = panel.sort_values(["loan_id", "balance"])
  panel["before"] = panel.groupby("loan_id")["rate"].shift(1)  # finds: unsorted
  panel.to_csv("features.csv")
the test rows are stacked above the training rows: |
  train, test = prices[:800], prices[800:]
  both = pd.concat([test, train])
  both["before"] = both["close"].shift(1)  # finds: unsorted
  both.to_csv("features.csv")
the test rows are stacked below the training rows: |
  train, test = prices[:800], prices[800:]
  both = pd.concat([train, test])
  both["before"] = both["close"].shift(1)
  both.to_csv("features.csv")
rows are dropped by their index before a lag: |
  prices = prices.drop(prices[prices["is_open"] == 0].index)
  prices["week_ago"] = prices["sales"].shift(7)  # finds: row-gaps
  prices.to_csv("features.csv")
rows are dropped by their index after a lag: |
  prices["week_ago"] = prices["sales"].shift(7)
  prices = prices.drop(prices[prices["is_open"] == 0].index)
  prices.to_csv("features.csv")
readings of poor quality leave holes: |
  prices = prices[prices["quality"] == "good"]
  prices["day_ago"] = prices["flow"].shift(24)  # finds: row-gaps
  prices.to_csv("features.csv")
hours in which a machine was stopped leave holes: |
  prices = prices[prices["mode"] != "stopped"]
  prices["day_ago"] = prices["flow"].shift(24)  # finds: row-gaps
  prices.to_csv("features.csv")
a window that must be full follows a grouped difference: |
  panel["drift"] = panel.groupby("loan_id")["balance"].diff().rolling(3).mean()
  panel.to_csv("features.csv")
a window that may be short follows a grouped difference: |
  panel["drift"] = panel.groupby("loan_id")["balance"].diff().rolling(3, min_periods=1).mean()  # finds: ungrouped
  panel.to_csv("features.csv")
months are sorted before years: |
  sales = pd.read_csv("sales.csv").sort_values(["month", "year"])
  sales["before"] = sales["units"].shift(1)  # finds: unsorted
the same month of the year before: |
  sales = pd.read_csv("sales.csv").sort_values(["month", "year"])
  sales["before"] = sales.groupby("month")["units"].shift(1)
counts per date come busiest first: |
  calls = pd.read_csv("calls.csv")["call_date"].value_counts().to_frame("calls")
  calls["week"] = calls["calls"].rolling(7).sum()  # finds: unsorted
counts per date are put in order: |
  calls = pd.read_csv("calls.csv")["call_date"].value_counts().sort_index().to_frame("calls")
  calls["week"] = calls["calls"].rolling(7).sum()
the first of rows that run backwards is the latest: |
  scores = pd.read_csv("scores.csv").sort_values("date", ascending=False)
  bureau = scores.groupby("loan_id")["bureau"].first()  # finds: snapshot-join
  panel["bureau"] = panel["loan_id"].map(bureau)
  Ridge().fit(panel[["bureau"]], panel["up"])
the last of rows that run backwards is the earliest: |
  scores = pd.read_csv("scores.csv").sort_values("date", ascending=False)
  panel["bureau"] = panel["loan_id"].map(scores.groupby("loan_id")["bureau"].last())
  Ridge().fit(panel[["bureau"]], panel["up"])
a query's order shows a panel: |
  meters = pd.read_sql("select * from usage u order by u.meter_id, u.date", None)
  meters["before"] = meters["kwh"].shift(1)  # finds: ungrouped
  meters["own"] = meters.groupby("meter_id")["kwh"].shift(1)
a step is grouped by a category, and not by the entity: |
  panel["own"] = panel.groupby("loan_id")["balance"].diff()
  panel["wide"] = panel.groupby("region")["balance"].diff()  # finds: ungrouped
a stable sort keeps the order in time within each key: |
  tanks = pd.read_csv("tanks.csv").sort_values("date").sort_values("basin", kind="stable")
  tanks["rise"] = tanks.groupby("basin")["level"].diff()
  tanks["mixed"] = tanks["level"].diff()  # finds: ungrouped
dates are sorted before they are parsed: |
  tills = pd.read_csv("tills.csv").sort_values("date")
  tills["date"] = pd.to_datetime(tills["date"], format="%m/%d/%Y")
  tills["before"] = tills["takings"].shift(1)  # finds: unsorted
dates that begin with the year sort well as text: |
  tills = pd.read_csv("tills.csv").sort_values("date")
  tills["date"] = pd.to_datetime(tills["date"], format="%Y-%m-%d")
  tills["before"] = tills["takings"].shift(1)
a first row is blanked where an id has not been seen: |
  panel["paid"] = panel["balance"].diff()
  panel.loc[~panel["loan_id"].duplicated(), "paid"] = np.nan
weeks are sorted without their year: |
  prices["week"] = prices["date"].dt.isocalendar().week
  weekly = prices.sort_values("week")
  weekly["before"] = weekly["close"].shift(1)  # finds: unsorted
a drawdown that is handed on is taken across entities: |
  def build_features():
      panel["drawdown"] = panel["value"] / panel["value"].cummax()  # finds: ungrouped
      return panel
a window loses the group of a lag whose keys are given: |
  def add_features(table, keys):
      before = table.groupby(keys)["units"].shift(1)
      table["usual"] = before.rolling(7, min_periods=1).mean()  # finds: ungrouped
      return table
polars gives its groups in no order: |
  days = pl.read_csv("sales.csv").group_by("date").agg(pl.col("units").sum())
  days = days.with_columns(before=pl.col("units").shift(1))  # finds: unsorted
polars is asked to keep the order of its groups: |
  sales = pl.read_csv("sales.csv").sort("date")
  days = sales.group_by("date", maintain_order=True).agg(pl.col("units").sum())
  days = days.with_columns(before=pl.col("units").shift(1))
polars' rolling takes its own groups: |
  sales = pl.read_csv("sales.csv").sort("store", "date")
  features = sales.rolling("date", period="7d", group_by="store").agg(pl.col("units").sum())
a panel of prices is a wide table: |
  def momentum_features(price_panel):
      return price_panel.sort_index().pct_change(60)
frames are kept by their entity: |
  frames = {}
  for ticker in tickers:
      frames[ticker] = pd.read_csv(ticker).sort_values(["ticker", "date"])
  for bars in frames.values():
      bars["before"] = bars["close"].shift(1)
a lead of a grouped change lands on the next entity's missing rows: |
  panel["target"] = panel.groupby("loan_id")["price"].pct_change(3).shift(-3)
a lead of a grouped change runs past the next entity's missing rows: |
  panel["target"] = panel.groupby("loan_id")["price"].pct_change().shift(-3)  # finds: ungrouped
months that are written as words are grouped in the order of the alphabet: |
  prices["month"] = prices["date"].dt.strftime("%B %Y")
  months = prices.groupby("month", as_index=False)["volume"].sum()
  months["before"] = months["volume"].shift(1)  # finds: unsorted
