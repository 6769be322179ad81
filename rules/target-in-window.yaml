code: LK114
name: target-in-window
severity: error
engines: [check]
summary: A feature's window over the target includes the row being predicted.
why: |
  A rolling mean, difference or running total of the target ends at the current row, so it
  contains the very value that the model is asked for.
help: >-
  Shift the target by one row before the window.
leaky:
  - |
    def fit(model, sales):
        sales = sales.sort_values("date")
        sales["weekly"] = sales["units"].rolling(7).mean()
        return model.fit(sales[["weekly"]], sales["units"])
clean:
  - |
    def fit(model, sales):
        sales = sales.sort_values("date")
        sales["weekly"] = sales["units"].shift(1).rolling(7).mean()
        return model.fit(sales[["weekly"]], sales["units"])
