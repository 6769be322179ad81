a well log is smoothed along its depth: |
  log = pd.read_csv("log.csv").sort_values("depth")
  log["smooth"] = log["gamma"].rolling(9, center=True).mean()
  Ridge().fit(log[["smooth"]], log["porosity"])
a gauge is smoothed along its dates: |
  log = pd.read_csv("log.csv").sort_values("date")
  log["smooth"] = log["gamma"].rolling(9, center=True).mean()  # finds: centered-window
  Ridge().fit(log[["smooth"]], log["porosity"])
options are compared with the next strike: |
  chain = pd.read_csv("chain.csv").sort_values("strike")
  chain["skew"] = chain["iv"].shift(-1) - chain["iv"]
  Ridge().fit(chain[["skew"]], chain["premium"])
samples are matched to the nearest depth: |
  cores, log = pd.read_csv("cores.csv"), pd.read_csv("log.csv")
  joined = pd.merge_asof(cores, log[["depth", "gamma"]], on="depth", direction="nearest")
  Ridge().fit(joined[["gamma"]], joined["porosity"])
samples are matched to the nearest time: |
  cores, log = pd.read_csv("cores.csv"), pd.read_csv("log.csv")
  joined = pd.merge_asof(cores, log[["time", "gamma"]], on="time", direction="nearest")  # finds: snapshot-join
  Ridge().fit(joined[["gamma"]], joined["porosity"])
the levels of one snapshot of an order book: |
  book = pd.read_csv("book.csv").sort_values("timestamp")
  for moment, levels in book.groupby("timestamp"):
      levels["step"] = levels["bid"].shift(-1) - levels["bid"]
      levels.to_csv(f"{moment}.csv")
a slice of each string is no slice of the rows: |
  prices["venue"] = prices["ric"].str.slice(-2)
  prices["scaled"] = prices["close"] / prices["close"].rolling(5).max()
  Ridge().fit(prices[["venue", "scaled"]], prices["up"])
the largest item of each list is no statistic of the rows: |
  bars = pl.read_parquet("bars.parquet").sort("date")
  bars.with_columns(top=pl.col("bids").list.max()).write_parquet("features.parquet")
the largest item of a column is one: |
  bars = pl.read_parquet("bars.parquet").sort("date")
  bars.with_columns(top=pl.col("bid").max()).write_parquet("features.parquet")  # finds: whole-history
a fill among the rows of one moment: |
  fills = pd.read_csv("fills.csv").sort_values(["timestamp", "order_id"])
  fills["desk"] = fills.groupby(["order_id", "timestamp"])["desk"].bfill()
  Ridge().fit(fills[["desk"]], fills["up"])
a table of bands is looked up by an amount: |
  bands = pd.Series({1000: 0.01, 5000: 0.02})
  panel["fee"] = bands.reindex(panel["balance"], method="bfill").to_numpy()
  Ridge().fit(panel[["fee"]], panel["up"])
rows that are indexed by depth: |
  core = pd.read_csv("core.csv").set_index("depth").sort_index()
  features = core[["porosity"]].interpolate()
an index of dates is moved, and no value with it: |
  days = pd.date_range("2020-01-01", "2020-12-31")
  X = pd.DataFrame(index=days)
  X["follows_sunday"] = days.shift(-1).dayofweek == 6
