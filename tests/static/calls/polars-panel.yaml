# yamllint disable rule:line-length
frame: polars
entity: ticker
template: |
  import polars as pl

  def build(df):
      df = df.sort("ticker", "date")
      close, gappy = pl.col("close"), pl.col("gappy")
      STATEMENTS
      return df.with_columns(made=EXPRESSION)["made"]
calls: |
  0    close.shift().over("ticker")
  2    close.shift(-2).over("ticker")
  2    close.shift(-2).over("ticker", order_by="date")
  1    close.shift(1).over("ticker", order_by="date", descending=True)
  0    close.rolling_mean(5).over("ticker")
  2    close.rolling_mean(5, center=True).over("ticker")
  0    gappy.forward_fill().over("ticker")
  some gappy.backward_fill().over("ticker")
  0    close.first().over("ticker")
  some close.last().over("ticker")
  some close.mean().over("ticker")
  some pl.len().over("ticker")
  0    pl.int_range(pl.len()).over("ticker")
  0    close.cum_count().over("ticker")
  0    close.rank().over("date")
  0    close - close.mean().over("date")
  some means = df.group_by("ticker").agg(level=close.mean()); df.join(means, on="ticker", maintain_order="left")["level"]
  0    means = df.group_by("date").agg(level=close.mean()); df.join(means, on="date", maintain_order="left")["level"]
