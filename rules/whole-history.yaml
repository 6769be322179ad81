code: LK108
name: whole-history
severity: error
engines: [check, audit]
summary: A feature uses a statistic of the whole history, later rows included.
why: |
  A mean, maximum, rank or quantile over all of a series, or over all of one entity's rows,
  depends on rows that come later. Spread back over the rows, it tells each of them where it
  stands against the future.
help: >-
  Use an expanding or rolling statistic, or compute it on the training period alone.
leaky:
  - |
    def build_features(panel):
        panel = panel.sort_values(["loan_id", "month"])
        return panel.assign(worst=panel.groupby("loan_id")["status"].transform("max"))
clean:
  - |
    def build_features(panel):
        panel = panel.sort_values(["loan_id", "month"])
        return panel.assign(worst=panel.groupby("loan_id")["status"].cummax())
  - |
    def build_features(panel):
        return panel.assign(size_rank=panel.groupby("date")["size"].rank())
