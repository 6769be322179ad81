code: LK304
name: immature-label
severity: error
engines: [data]
summary: A row has a label although its window runs past the end of the data.
why: |
  A loan that is still open in the data's last year has not had 12 months in which to default.
  Kept as a negative, it teaches the model that recent loans are safe, and flatters the test score.
help: Leave the label null until its window has passed, or the entity has closed inside it.
leaky:
  - |
    import leaklint, pandas as pd
    loan = pd.DataFrame({"period": range(200901, 200907), "default_3m": 0})
    report = leaklint.audit_data(loan, label="default_3m", horizon=3, data_end="2009-06")
clean:
  - |
    import leaklint, pandas as pd
    loan = pd.DataFrame({"period": range(200901, 200907), "default_3m": [0] * 3 + [None] * 3})
    report = leaklint.audit_data(loan, label="default_3m", horizon=3, data_end="2009-06")
