code: LK105
name: unsorted
severity: error
engines: [check, audit, data]
summary: A step that depends on row order runs on rows that are not in time order.
why: |
  Shifts, windows and running totals go by position. When the rows are shuffled, stacked, newest
  first or sorted by something else, the row before is often a later date. A panel that is read
  from a file and never sorted gets a warning, and a parameter with no caller in sight gets a
  note.
help: >-
  Sort by entity and time first, and keep the result; or assert the order with
  `leaklint.assert_sorted_panel`.
leaky:
  - |
    def build_features(panel):
        panel = panel.sample(frac=1)
        panel["last_balance"] = panel.groupby("loan_id")["balance"].shift(1)
        return panel
clean:
  - |
    def build_features(panel):
        panel = panel.sample(frac=1).sort_values(["loan_id", "month"])
        panel["last_balance"] = panel.groupby("loan_id")["balance"].shift(1)
        return panel
