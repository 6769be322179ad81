code: LK110
name: fit-before-split
severity: error
engines: [check, audit]
summary: Preprocessing is fitted on rows that are later held out.
why: |
  A scaler, imputer, selector or projection learns from every row that it is fitted on. Fitted
  before the split, it carries the test period into the training rows, and the test score is no
  longer out of sample.
help: >-
  Split first and fit on the training rows alone, or put the step in a `Pipeline`.
leaky:
  - |
    from sklearn.preprocessing import StandardScaler

    def prepare(prices):
        scaled = StandardScaler().fit_transform(prices.sort_values("date")[["close"]])
        train, test = scaled[:800], scaled[800:]
        return train, test
clean:
  - |
    from sklearn.preprocessing import StandardScaler

    def prepare(prices):
        close = prices.sort_values("date")[["close"]]
        scaler = StandardScaler().fit(close[:800])
        return scaler.transform(close[:800]), scaler.transform(close[800:])
