code: LK305
name: known-outcome
severity: warning
engines: [data]
summary: A row is scored although its outcome had already happened.
why: |
  A loan that is in default today is very likely in default next month. Scoring such rows rewards
  the model for reading the present, and hides how little it knows about the loans that matter.
help: Score only the rows on which the outcome is still open, and leave the others' label null.
leaky:
  - |
    import leaklint, pandas as pd
    loan = pd.DataFrame({"period": range(200901, 200905), "in_default": [0, 0, 1, 1]})
    loan["default_3m"] = [1, 1, 1, 1]
    report = leaklint.audit_data(loan, label="default_3m", outcome="in_default")
clean:
  - |
    import leaklint, pandas as pd
    loan = pd.DataFrame({"period": range(200901, 200905), "in_default": [0, 0, 1, 1]})
    loan["default_3m"] = [1, 1, None, None]
    report = leaklint.audit_data(loan, label="default_3m", outcome="in_default")
