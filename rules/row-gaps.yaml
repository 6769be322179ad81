code: LK106
name: row-gaps
severity: warning
engines: [check, audit]
summary: A shift counts rows after a filter has removed some periods.
why: |
  A shift of 12 rows means 12 months only while every month has a row. Once a filter has made
  holes, lags reach further back than their names say, and a label's window runs past its stated
  end.
help: >-
  Shift before filtering, or restore the missing periods with `leaklint.complete_calendar`.
leaky:
  - |
    def build_features(sales):
        sales = sales.sort_values(["sku", "date"])
        sales = sales[sales["units"] > 0]
        return sales.assign(last_week=sales.groupby("sku")["units"].shift(7))
clean:
  - |
    def build_features(sales):
        sales = sales.sort_values(["sku", "date"])
        sales = sales.assign(last_week=sales.groupby("sku")["units"].shift(7))
        return sales[sales["units"] > 0]
