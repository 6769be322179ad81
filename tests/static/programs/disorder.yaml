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
