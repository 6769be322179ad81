code: LK107
name: lagged-label
severity: error
engines: [check, audit, data]
summary: A feature is made from a label whose window had not closed.
why: |
  A label is not known until its window has closed. Last month's 12-month label still holds 11
  months of the future. The same goes for a rate or an encoding made from labels, and for a label,
  or a step towards it, that is left among the inputs.
help: >-
  Lag the label by at least its horizon, build rates from closed windows only, and keep label
  columns out of the inputs.
leaky:
  - |
    def build_features(panel):
        panel = panel.sort_values(["loan_id", "month"])
        panel["label"] = panel.groupby("loan_id")["status"].shift(-12) >= 3
        panel["was_bad"] = panel.groupby("loan_id")["label"].shift(1)
        return panel
clean:
  - |
    def build_features(panel):
        panel = panel.sort_values(["loan_id", "month"])
        panel["label"] = panel.groupby("loan_id")["status"].shift(-12) >= 3
        panel["was_bad"] = panel.groupby("loan_id")["label"].shift(12)
        return panel
