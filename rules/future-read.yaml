code: LK201
name: future-read
severity: error
engines: [audit]
summary: Past values of a column change when later data does.
why: |
  A feature may use only what was known at its row's decision time. This column was built twice,
  on data that differed only after a cutoff, and rows from before the cutoff came out differently.
  In production those later rows do not exist yet, so the model will see other values than it
  was trained on.
help: >-
  Build the column from the current and earlier rows alone: a lag, a trailing or expanding window,
  or a statistic of the training period.
leaky:
  - |
    import leaklint, pandas as pd
    prices = pd.DataFrame({"day": range(8), "close": [3.0, 1, 4, 1, 5, 9, 2, 6]})
    report = leaklint.audit(lambda df: df["close"] - df["close"].mean(), prices, time="day")
clean:
  - |
    import leaklint, pandas as pd
    prices = pd.DataFrame({"day": range(8), "close": [3.0, 1, 4, 1, 5, 9, 2, 6]})
    report = leaklint.audit(
        lambda df: df["close"] - df["close"].expanding().mean(), prices, time="day"
    )
