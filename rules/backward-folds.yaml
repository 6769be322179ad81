code: LK402
name: backward-folds
severity: warning
engines: [splits]
summary: Every fold trains on later rows to predict earlier ones.
why: |
  No fold shows how the model does on data that follows its training, which is all that it will
  meet in use. The usual cause is a splitter that counts rows, on a table with the newest row
  first.
help: >-
  Sort the table by time before splitting, or use `leaklint.WalkForward`.
leaky:
  - |
    import pandas as pd
    import leaklint

    data = pd.DataFrame({"date": pd.date_range("2020-01-01", periods=100)})
    data = data.sort_values("date", ascending=False)
    folds = [(range(80), range(80, 100))]
    report = leaklint.audit_splits(folds, data, time="date", horizon=1)
clean:
  - |
    import pandas as pd
    import leaklint

    data = pd.DataFrame({"date": pd.date_range("2020-01-01", periods=100)})
    folds = [(range(80), range(80, 100))]
    report = leaklint.audit_splits(folds, data, time="date", horizon=1)
