code: LK115
name: fit-on-test
severity: error
engines: [check]
summary: A model or transformer is fitted, tuned or stopped early on the test rows.
why: |
  Rows that have shaped the model cannot also measure it. That holds for a fit on the test rows,
  for a scaler that is fitted again on them, and for early stopping on the rows that give the
  final score.
help: >-
  Fit on the training rows and only `transform` or `predict` the test rows. Stop early on a
  separate validation period.
leaky:
  - |
    from sklearn.preprocessing import StandardScaler

    def prepare(prices):
        close = prices.sort_values("date")[["close"]]
        train, test = close[:800], close[800:]
        scaler = StandardScaler()
        return scaler.fit_transform(train), scaler.fit_transform(test)
clean:
  - |
    from sklearn.preprocessing import StandardScaler

    def prepare(prices):
        close = prices.sort_values("date")[["close"]]
        train, test = close[:800], close[800:]
        scaler = StandardScaler()
        return scaler.fit_transform(train), scaler.transform(test)
