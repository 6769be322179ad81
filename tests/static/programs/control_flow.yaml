a flag that the loop sets opens a branch in a later round: |
  close, signals, holding = prices["close"].to_numpy(), np.zeros(len(prices)), False
  for i in range(len(close) - 1):
      if holding:
          signals[i] = close[i + 1] > close[i]  # finds: future-shift
      else:
          holding = True
a flag that the loop never sets keeps its branch shut: |
  close, signals, cheating = prices["close"].to_numpy(), np.zeros(len(prices)), False
  for i in range(1, len(close) - 1):
      if cheating:
          signals[i] = close[i + 1] > close[i]
      else:
          signals[i] = close[i] > close[i - 1]
a state that a while loop sets opens a branch in a later round: |
  close, signals, state, i = prices["close"].to_numpy(), np.zeros(len(prices)), "flat", 0
  while i < len(close) - 1:
      if state == "long":
          signals[i] = close[i + 1] > close[i]  # finds: future-shift
      state = "long"
      i += 1
code goes on past a guard that seems to raise: |
  SETTINGS = {"source": None}
  def build_features(bars):
      if SETTINGS["source"] is None:
          raise RuntimeError("call configure() first")
      return bars["close"].shift(-1)  # finds: future-shift
code past a guard looks back: |
  SETTINGS = {"source": None}
  def build_features(bars):
      if SETTINGS["source"] is None:
          raise RuntimeError("call configure() first")
      return bars["close"].shift(1)
code past a sure return is not run: |
  SETTINGS = {"source": None}
  def build_features(bars):
      if SETTINGS["source"] is None:
          return bars["close"].shift(1)
      return bars["close"].shift(-1)
a flag is set by a later row just before a break: |
  close, signals = prices["close"].to_numpy(), np.zeros(len(prices))
  for i in range(len(close) - 5):
      rallies = False
      for step in range(1, 5):
          if close[i + step] > 1.02 * close[i]:  # finds: future-shift
              rallies = True
              break
      signals[i] = rallies
a flag is set by an earlier row just before a break: |
  close, signals = prices["close"].to_numpy(), np.zeros(len(prices))
  for i in range(5, len(close)):
      rallied = False
      for step in range(1, 5):
          if close[i] > 1.02 * close[i - step]:
              rallied = True
              break
      signals[i] = rallied
a barrier that is touched before a break makes the label: |
  close, labels = prices["close"].to_numpy(), np.zeros(len(prices))
  for i in range(len(close) - 5):
      touched = 0
      for step in range(1, 5):
          if close[i + step] > 1.02 * close[i]:
              touched = 1
              break
      labels[i] = touched
  Ridge().fit(prices[["volume"]], labels)
a flag that a later row has set decides a second branch: |
  close, signals = prices["close"].to_numpy(), np.zeros(len(prices))
  for i in range(1, len(close) - 1):
      is_trough = True
      if close[i + 1] < close[i]:  # finds: future-shift
          is_trough = False
      if is_trough:
          signals[i] = 1
an empty series for missing data hides nothing: |
  def closes(path):
      if not path.exists():
          return pd.Series(dtype=float)
      return pd.read_csv(path).sort_values("date")["close"]
  close = closes(source)
  X = close / close.max()  # finds: whole-history
a frame from a cell that is gone is still followed: |
  quotes["mid"] = quotes["bid"].shift(-1)  # finds: future-shift
  Ridge().fit(quotes[["mid"]], quotes["up"])
