a backward fill is kept in the table: |
  prices["yield"] = prices["yield"].bfill()  # finds: backward-fill
a forward fill is kept in the table: |
  prices["yield"] = prices["yield"].ffill()
a backward fill is only drawn: |
  prices["yield"].bfill().plot()
gaps are filled with the median of all dates: |
  prices["pe"] = prices["pe"].fillna(prices["pe"].median())  # finds: whole-history
gaps are filled with the median so far: |
  prices["pe"] = prices["pe"].fillna(prices["pe"].expanding().median())
gaps are filled with the median of their date: |
  panel["ltv"] = panel["ltv"].fillna(panel.groupby("month")["ltv"].transform("median"))
polars fills gaps with the mean of all dates: |
  bars = pl.read_csv("bars.csv").sort("date")
  bars = bars.with_columns(pl.col("pe").fill_null(pl.col("pe").mean()))  # finds: whole-history
polars fills gaps with a constant: |
  bars = pl.read_csv("bars.csv").sort("date")
  bars = bars.with_columns(pl.col("pe").fill_null(0))
the peak of a loan's whole life is kept: |
  panel["peak"] = panel.groupby("loan_id")["balance"].transform("max")  # finds: whole-history
the peak of a loan's life so far is kept: |
  panel["peak"] = panel.groupby("loan_id")["balance"].cummax()
a building's floor area never changes: |
  meters = pd.read_csv("meters.csv").sort_values(["building_id", "date"])
  meters["area"] = meters.groupby("building_id")["square_feet"].transform("max")
  Ridge().fit(meters[["area"]], meters["kwh"])
a building's occupancy does change: |
  meters = pd.read_csv("meters.csv").sort_values(["building_id", "date"])
  meters["fullest"] = meters.groupby("building_id")["occupants"].transform("max")  # finds: whole-history
  Ridge().fit(meters[["fullest"]], meters["kwh"])
a rank over the whole history is kept: |
  def alpha_7(bars):
      return bars["volume"].rank(pct=True)  # finds: whole-history
  prices["factor"] = alpha_7(prices)
a rank within each date is kept: |
  panel["factor"] = panel.groupby("month")["volume"].rank(pct=True)
