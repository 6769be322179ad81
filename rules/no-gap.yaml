code: LK112
name: no-gap
severity: error
engines: [check, data, splits]
summary: Training labels reach into the period that is held out.
why: |
  The last training rows have labels that are settled during the test period. Unless the gap
  between the two is as long as the label window, the model is trained on outcomes that it is then
  scored on.
help: >-
  Leave a gap of at least the label horizon, in periods, or use `leaklint.WalkForward`.
leaky:
  - |
    from sklearn.model_selection import TimeSeriesSplit, cross_val_score

    def score(model, prices):
        close = prices.sort_values("date")[["close"]]
        X, y = close.pct_change(), close.shift(-20) / close
        return cross_val_score(model, X, y, cv=TimeSeriesSplit(5))
clean:
  - |
    from sklearn.model_selection import TimeSeriesSplit, cross_val_score

    def score(model, prices):
        close = prices.sort_values("date")[["close"]]
        X, y = close.pct_change(), close.shift(-20) / close
        return cross_val_score(model, X, y, cv=TimeSeriesSplit(5, gap=20))
