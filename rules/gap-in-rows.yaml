code: LK118
name: gap-in-rows
severity: error
engines: [check]
summary: The gap between folds counts rows, on a panel that has many rows per period.
why: |
  `TimeSeriesSplit(gap=10)` skips ten rows. With 500 entities on each date, that is a fiftieth of
  one period, so the labels still overlap the test fold.
help: >-
  Count the gap in periods: split the distinct dates, or use `leaklint.WalkForward`.
leaky:
  - |
    from sklearn.model_selection import TimeSeriesSplit, cross_val_score

    def score(model, panel):
        panel = panel.sort_values(["date", "ticker"])
        y = panel.groupby("ticker")["close"].shift(-10)
        return cross_val_score(model, panel[["size"]], y, cv=TimeSeriesSplit(5, gap=10))
clean:
  - |
    import leaklint
    from sklearn.model_selection import cross_val_score

    def score(model, panel):
        panel = panel.sort_values(["date", "ticker"])
        y = panel.groupby("ticker")["close"].shift(-10)
        folds = leaklint.WalkForward(5, times=panel["date"], horizon=10)
        return cross_val_score(model, panel[["size"]], y, cv=folds)
