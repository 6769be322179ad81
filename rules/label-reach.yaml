code: LK204
name: label-reach
severity: error
engines: [audit]
summary: A label looks further ahead than its declared horizon.
why: |
  Gaps between splits, purges and lags are all sized by the horizon. If the label reaches further,
  each of them is too short. The usual causes are an off-by-one in a loop, and shifts by rows
  across missing periods.
help: Shorten the label's window, complete the calendar first, or declare the true horizon.
leaky:
  - |
    import leaklint, pandas as pd
    prices = pd.DataFrame({"day": range(12), "close": [3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]})
    report = leaklint.audit(
        lambda df: df.assign(y=df["close"].shift(-3)), prices, time="day", label="y", horizon=2
    )
clean:
  - |
    import leaklint, pandas as pd
    prices = pd.DataFrame({"day": range(12), "close": [3.0, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8]})
    report = leaklint.audit(
        lambda df: df.assign(y=df["close"].shift(-2)), prices, time="day", label="y", horizon=2
    )
