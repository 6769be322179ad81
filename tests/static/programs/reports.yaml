a centred mean is saved among features: |
  prices["smooth"] = prices["close"].rolling(9, center=True).mean()  # finds: centered-window
  prices.to_csv("model_table.csv")
a centred mean is saved in a file of results: |
  prices["smooth"] = prices["close"].rolling(9, center=True).mean()
  prices.to_csv("out/backtest_results.csv")
a file of results is named through a path: |
  from pathlib import Path
  prices["smooth"] = prices["close"].rolling(9, center=True).mean()
  prices.to_csv(Path("out") / "summary.csv")
a folder of results holds a file of features: |
  prices["smooth"] = prices["close"].rolling(9, center=True).mean()  # finds: centered-window
  prices.to_csv("results/table.csv")
a centred mean is saved beside predictions: |
  prices["smooth"] = prices["close"].rolling(9, center=True).mean()
  prices["y_hat"] = Ridge().predict(prices[["volume"]])
  prices.to_csv("table.csv")
a function that draws may smooth both ways: |
  def draw_trend(bars):
      bars = bars.sort_values("date")
      return bars["close"].rolling(9, center=True).mean()
a function that adds a column may not: |
  def add_trend(bars):
      bars = bars.sort_values("date")
      bars["trend"] = bars["close"].rolling(9, center=True).mean()  # finds: centered-window
      return bars
a function that analyses may look ahead: |
  def analyze_drift(bars):
      bars = bars.sort_values("date")
      return bars["close"].shift(-5) / bars["close"]
a function that analyses signals makes them: |
  def analyze_signals(bars):
      bars = bars.sort_values("date")
      return bars["close"].shift(-5) > bars["close"]  # finds: future-shift
a scoring function still may not feed a model: |
  def evaluate(bars):
      bars = bars.sort_values("date")
      bars["trend"] = bars["close"].rolling(9, center=True).mean()  # finds: centered-window
      return Ridge().fit(bars[["trend"]], bars["up"])
a lead goes to an unknown function that evaluates: |
  from research import evaluate_factor
  prices["drift"] = prices["close"].shift(-5) / prices["close"]
  evaluate_factor(prices["value"], prices["drift"])
a correlation with a lead on each date is a score: |
  panel["drift"] = panel.groupby("loan_id")["price"].shift(-1)
  for month, rows in panel.groupby("month"):
      agreement = rows["drift"].corr(rows["value"])
a small x is a coordinate: |
  x_smooth = prices["close"].rolling(9, center=True).mean()
a small x is an input beside the word train: |
  x_train = prices["close"].rolling(9, center=True).mean()  # finds: centered-window
a lead feeds only a correlation per date: |
  panel["lead"] = panel.groupby("loan_id")["price"].shift(-1)
  print(panel.groupby("month").apply(lambda day: day["age"].corr(day["lead"])))
the date on which a trade closes is saved: |
  prices["exit_date"] = prices["date"].shift(-5)
  prices.to_csv("trades.csv")
