code: LK119
name: current-period
severity: error
engines: [check, audit]
summary: A feature uses the current period, though the decision is made at its start.
why: |
  With `decision-time = "start"`, a row's own period has not happened when its prediction is made.
  A window or difference that ends at the current row reads one period ahead.
help: >-
  Shift by one period before the window.
options: {decision_time: start}
leaky:
  - |
    def build_features(panel):
        panel = panel.sort_values(["loan_id", "month"])
        late = panel.groupby("loan_id")["late"]
        return panel.assign(late_12m=late.transform(lambda s: s.rolling(12).sum()))
clean:
  - |
    def build_features(panel):
        panel = panel.sort_values(["loan_id", "month"])
        late = panel.groupby("loan_id")["late"]
        return panel.assign(late_12m=late.transform(lambda s: s.shift(1).rolling(12).sum()))
