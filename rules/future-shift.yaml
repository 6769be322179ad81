code: LK101
name: future-shift
severity: error
engines: [check, audit, data]
summary: A feature reads a later row.
why: |
  A negative shift, a forward window or an index such as `i + 1` brings a later value into this
  row. That is how a label is made. In a feature it gives the model a value that will not exist
  when it predicts.
help: >-
  Shift by a positive number to look back. If the value is a label, keep it out of the inputs, or
  mark it with `# leaklint: label`.
leaky:
  - |
    def build_features(panel):
        panel = panel.sort_values(["loan_id", "month"])
        panel["last_status"] = panel.groupby("loan_id")["status"].shift(-1)
        return panel
clean:
  - |
    def build_features(panel):
        panel = panel.sort_values(["loan_id", "month"])
        panel["last_status"] = panel.groupby("loan_id")["status"].shift(1)
        return panel
  - |
    def make_label(panel):
        panel = panel.sort_values(["loan_id", "month"])
        return panel.groupby("loan_id")["status"].shift(-12) >= 3
