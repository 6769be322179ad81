code: LK401
name: rows-in-both
severity: error
engines: [splits]
summary: A fold tests on rows that it also trains on.
why: |
  The model has seen these rows and their labels, so its score on them measures memory. The usual
  cause is a date range that is closed at both ends, as `.loc[:cutoff]` and `.loc[cutoff:]` are.
help: >-
  Give each row to one side of a fold only.
leaky:
  - |
    import pandas as pd
    import leaklint

    data = pd.DataFrame({"date": pd.date_range("2020-01-01", periods=100)})
    folds = [(data.date <= "2020-03-01", data.date >= "2020-03-01")]
    report = leaklint.audit_splits(folds, data, time="date", horizon=1)
clean:
  - |
    import pandas as pd
    import leaklint

    data = pd.DataFrame({"date": pd.date_range("2020-01-01", periods=100)})
    folds = [(data.date < "2020-03-01", data.date >= "2020-03-01")]
    report = leaklint.audit_splits(folds, data, time="date", horizon=1)
