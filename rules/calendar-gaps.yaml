code: LK302
name: calendar-gaps
severity: warning
engines: [data]
summary: Periods are missing between an entity's first row and its last.
why: |
  Shifts and windows count rows. Where a period is missing, 12 rows are no longer 12 months: a lag
  is older than it says, and a label reaches past its horizon and across the gap between splits.
  Weekends and market holidays are not gaps, and irregular events have none.
help: Add the missing periods with `leaklint.complete_calendar` before you shift or roll.
leaky:
  - |
    import leaklint, pandas as pd
    months = [200901, 200902, 200903, 200904, 200905, 200906]
    panel = pd.DataFrame({"loan": ["a"] * 6 + ["b"] * 6, "period": months * 2}).drop(index=2)
    report = leaklint.audit_data(panel, time="period", entity="loan")
clean:
  - |
    import leaklint, pandas as pd
    prices = pd.DataFrame({"date": pd.bdate_range("2020-01-06", periods=60), "close": range(60)})
    report = leaklint.audit_data(prices, time="date", entity=None)
