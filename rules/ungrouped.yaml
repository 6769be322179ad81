code: LK104
name: ungrouped
severity: error
engines: [check, audit]
summary: A step along the rows of a panel runs across entities.
why: |
  A panel stacks many series. Without a group, a shift or window at the start of one entity reads
  the end of its neighbour: another entity's history, and usually a later date. Scores hardly
  move, so this fault tends to reach production.
help: >-
  Group by the entity first. Keep a chain of steps inside one `transform` in pandas, and put
  `.over()` last in polars.
leaky:
  - |
    def build_features(panel):
        panel = panel.sort_values(["loan_id", "month"])
        panel["last_balance"] = panel["balance"].shift(1)
        return panel
clean:
  - |
    def build_features(panel):
        panel = panel.sort_values(["loan_id", "month"])
        panel["last_balance"] = panel.groupby("loan_id")["balance"].shift(1)
        return panel
