a constant passes through a dict, a dataclass and keywords: |
  from dataclasses import dataclass
  @dataclass
  class Settings:
      lag: int = 1
  def build_features(frame, settings):
      return frame["close"].shift(**{"periods": settings.lag})  # finds: future-shift
  build_features(prices, Settings(lag={"back": -2}["back"]))
a decided branch is not run: |
  PEEK = False
  prices["a"] = prices["close"].shift(-1) if PEEK else prices["close"].shift(1)
  prices.to_csv("features.csv")
both arms of an undecided branch count: |
  def build_features(frame, mode):
      if mode == "fast":
          frame["a"] = frame["close"].shift(-1)  # finds: future-shift
      else:
          frame["a"] = frame["close"].shift(1)
      return frame
a subclass overrides what its base uses: |
  class Base:
      periods = 1
      def transform(self, frame):
          return frame["close"].shift(self.periods)  # finds: future-shift
  class Ahead(Base):
      periods = -1
  features = Ahead().transform(prices)
recursion ends: |
  def smooth(series, times):
      return smooth(series.rolling(3, center=True).mean(), times - 1) if times else series  # finds: centered-window
  X = smooth(prices["close"], 3)
a helper changes its argument in place: |
  def add(frame, column):
      frame[f"{column}_x"] = frame[column].shift(-1)  # finds: future-shift
  add(prices, "close")
  Ridge().fit(prices[["close_x"]], prices["up"])
a dict of lambdas: |
  RECIPES = {"a": lambda s: s.shift(1), "b": lambda s: s.bfill()}  # finds: backward-fill
  for name, recipe in RECIPES.items():
      prices[name] = recipe(prices["close"])
  prices.to_csv("features.csv")
an unknown call passes reach on: |
  from somewhere import squash
  X = squash(prices["close"].shift(-1))  # finds: future-shift
an unknown horizon cancels itself: |
  def build_features(frame, h):
      return frame["close"].shift(-h).shift(h)
a column chosen by a parameter is not a row filter: |
  def build_features(frame, column, key):
      frame = frame.sort_values([key, "date"])
      return frame.groupby(key)[column].shift(1)
a while loop looks at the next bar: |
  signals, i = np.zeros(len(prices)), 0
  while i < len(prices) - 1:
      signals[i] = prices["close"].iloc[i + 1] > prices["close"].iloc[i]  # finds: future-shift
      i += 1
