a later slice is written over an earlier one: |
  close = prices["close"].to_numpy()
  moved = np.full(len(close), np.nan)
  moved[:-3] = close[3:]  # finds: future-shift
  prices["moved"] = moved
  Ridge().fit(prices[["moved"]], prices["up"])
an earlier slice is written over a later one: |
  close = prices["close"].to_numpy()
  moved = np.full(len(close), np.nan)
  moved[3:] = close[:-3]
  prices["moved"] = moved
  Ridge().fit(prices[["moved"]], prices["up"])
a later slice is written up to a length: |
  def build_features(bars, k):
      close = bars.sort_values("date")["close"].to_numpy()
      moved = np.zeros(len(close))
      moved[: len(close) - k] = close[k:]  # finds: future-shift
      return moved
a later slice is written as the label: |
  close = prices["close"].to_numpy()
  y = np.full(len(close), np.nan)
  y[:-3] = close[3:]
  Ridge().fit(prices[["volume"]], y)
the warm-up rows are left out: |
  prices["trend"] = prices["close"].rolling(20).mean()
  ready = prices[20:]
  Ridge().fit(ready[["trend"]], ready["up"])
an index is moved back by a day: |
  weather = pd.read_csv("weather.csv", index_col="date", parse_dates=True)
  weather.index = weather.index - pd.Timedelta(days=1)  # finds: future-shift
  joined = prices.set_index("date").join(weather[["rain"]])
  Ridge().fit(joined[["rain"]], joined["up"])
an index is moved back in place: |
  weather = pd.read_csv("weather.csv", index_col="date", parse_dates=True)
  weather.index -= pd.Timedelta(days=7)  # finds: future-shift
  Ridge().fit(weather[["rain"]], prices["up"])
an index is moved on to the day of publication: |
  weather = pd.read_csv("weather.csv", index_col="date", parse_dates=True)
  weather.index = weather.index + pd.Timedelta(days=1)
  joined = prices.set_index("date").join(weather[["rain"]])
  Ridge().fit(joined[["rain"]], joined["up"])
an index is moved to another time zone: |
  weather = pd.read_csv("weather.csv", index_col="date", parse_dates=True)
  weather.index = weather.index - pd.Timedelta(hours=5)
  Ridge().fit(weather[["rain"]], weather["floods"])
an update writes later values into a table: |
  prices.update(prices[["rate"]].bfill())  # finds: backward-fill
  Ridge().fit(prices[["rate"]], prices["up"])
an update writes earlier values into a table: |
  prices.update(prices[["rate"]].ffill())
  Ridge().fit(prices[["rate"]], prices["up"])
a spline runs through all the dates: |
  from scipy.interpolate import UnivariateSpline
  curve = UnivariateSpline(prices["elapsed"], prices["close"], s=5)  # finds: whole-history
  prices["smooth"] = curve(prices["elapsed"])
  Ridge().fit(prices[["smooth"]], prices["up"])
a spline runs through the tenors of one date: |
  from scipy.interpolate import CubicSpline
  quotes = pd.read_csv("quotes.csv").sort_values(["date", "tenor"])
  for day, curve in quotes.groupby("date"):
      curve["smooth"] = CubicSpline(curve["tenor"], curve["rate"])(curve["tenor"])
      curve.to_csv(f"{day}.csv")
a spline through all the dates is only drawn: |
  from scipy.interpolate import UnivariateSpline
  days = np.arange(len(prices))
  plt.plot(UnivariateSpline(days, y=prices["close"])(days))
the latest row of another file is joined to a history: |
  ratings = pd.read_csv("ratings.csv")
  current = ratings[ratings["month"] == ratings["month"].max()]
  joined = panel.merge(current[["loan_id", "grade"]], on="loan_id")  # finds: snapshot-join
  Ridge().fit(joined[["grade"]], joined["late"])
another file is joined month by month: |
  ratings = pd.read_csv("ratings.csv")
  joined = panel.merge(ratings[["loan_id", "month", "grade"]], on=["loan_id", "month"])
  Ridge().fit(joined[["grade"]], joined["late"])
a statistic of the rows from a loop's current one onwards: |
  load, records = prices["load"].to_numpy(), []
  for at in range(24, len(load) - 24):
      records.append({"usual": load[at : at + 24].mean()})  # finds: future-shift
  features = pd.DataFrame(records)
a sequence is scaled by its own mean, and followed by its label: |
  load, X, y = prices["load"].to_numpy(), [], []
  for at in range(len(load) - 24):
      X.append(load[at : at + 24] - load[at : at + 24].mean())
      y.append(load[at + 24])
  Ridge().fit(np.array(X), np.array(y))
an as-of join forwards, on keys of unknown meaning: |
  def build_features(flights, reports):
      return pd.merge_asof(flights, reports, on="off", direction="forward")  # finds: snapshot-join
columns are picked by their last prices: |
  closes = pd.read_csv("closes.csv", index_col=0, parse_dates=True)
  winners = (closes.iloc[-1] / closes.iloc[0]).nlargest(9).index  # finds: whole-history
  signal = closes[winners].pct_change(60) > 0
arrays are joined with numpy's brackets: |
  close = prices["close"].to_numpy()
  later = np.r_[close[2:], np.nan, np.nan]  # finds: future-shift
  Ridge().fit(np.c_[close, later], prices["up"])
the latest record is joined before any date is named: |
  def build_features(visits, plans):
      latest = plans.sort_values("date").groupby("member_id").last()  # finds: snapshot-join
      return visits.merge(latest, on="member_id")[["visit_date", "tier"]]
