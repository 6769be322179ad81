code: LK102
name: centered-window
severity: error
engines: [check, audit]
summary: A feature comes from a window or filter that looks both ways.
why: |
  A centred window, a zero-phase filter, a decomposition and a peak finder all use rows on both
  sides of the current one. The result looks smooth and prescient because it has seen what came
  next.
help: >-
  Use a trailing window or a one-sided filter, or lag the result by the half of the window that
  lies ahead.
leaky:
  - |
    def build_features(prices):
        prices = prices.sort_values("date")
        return prices.assign(trend=prices["close"].rolling(11, center=True).mean())
clean:
  - |
    def build_features(prices):
        prices = prices.sort_values("date")
        return prices.assign(trend=prices["close"].rolling(11).mean())
  - |
    def build_features(prices):
        prices = prices.sort_values("date")
        return prices.assign(trend=prices["close"].rolling(11, center=True).mean().shift(5))
