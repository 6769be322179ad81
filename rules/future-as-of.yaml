code: LK303
name: future-as-of
severity: error
engines: [audit, data]
summary: A row holds, or would join, a value dated after its decision time.
why: |
  Today's credit score on a row from 2009 already reflects the default that the row is meant to
  predict. The as-of date proves that nobody could have known the value when the decision was made.
help: Keep the history of the source, and join each row to the latest value known by its own date.
leaky:
  - |
    import leaklint, pandas as pd
    panel = pd.DataFrame({"loan": list("aaabbb"), "period": [200901, 200902, 200903] * 2})
    panel["score_as_of"] = 201212
    report = leaklint.audit_data(panel, time="period", entity="loan")
clean:
  - |
    import leaklint, pandas as pd
    panel = pd.DataFrame({"loan": list("aaabbb"), "period": [200901, 200902, 200903] * 2})
    panel["score_as_of"] = 200812
    report = leaklint.audit_data(panel, time="period", entity="loan")
