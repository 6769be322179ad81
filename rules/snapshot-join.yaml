code: LK109
name: snapshot-join
severity: error
engines: [check, audit]
summary: A join gives past rows a value that was recorded later.
why: |
  The latest row per entity, an as-of join that looks forward, and a bar labelled by its start all
  put a later record beside an earlier row.
help: >-
  Join each row to the last record known by then, with a backward as-of join. Label resampled bars
  by their end, or lag them by one.
leaky:
  - |
    def build_features(panel, bureau):
        panel = panel.sort_values(["loan_id", "month"])
        latest = bureau.sort_values("pulled_at").drop_duplicates("loan_id", keep="last")
        return panel.merge(latest, on="loan_id")
clean:
  - |
    import pandas as pd

    def build_features(panel, bureau):
        panel, bureau = panel.sort_values("month"), bureau.sort_values("pulled_at")
        return pd.merge_asof(panel, bureau, left_on="month", right_on="pulled_at", by="loan_id")
