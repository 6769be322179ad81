code: LK301
name: duplicate-keys
severity: error
engines: [data]
summary: Two rows have the same entity and time.
why: |
  A lag of one row then reads the same period, a window covers fewer periods than it says, and a
  join multiplies rows. Copies of one row can also land on both sides of a split.
help: Find the join or export that repeats the rows, or add the missing key column to `entity`.
leaky:
  - |
    import leaklint, pandas as pd
    panel = pd.DataFrame({"loan": list("aaabbb"), "period": [200901, 200902, 200902] * 2})
    report = leaklint.audit_data(panel, time="period", entity="loan")
clean:
  - |
    import leaklint, pandas as pd
    panel = pd.DataFrame({"loan": list("aaabbb"), "period": [200901, 200902, 200903] * 2})
    report = leaklint.audit_data(panel, time="period", entity="loan")
