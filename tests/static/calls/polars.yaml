# yamllint disable rule:line-length
frame: polars
template: |
  import polars as pl

  def build(df):
      df = df.sort("date")
      close, gappy = pl.col("close"), pl.col("gappy")
      STATEMENTS
      return df.with_columns(made=EXPRESSION)["made"]
calls: |
  0    close.shift()
  2    close.shift(-2)
  2    close.shift(n=-2)
  2    df["close"].shift(-2)
  0    close.shift(-2).shift(2)
  0    close.diff()
  3    close.diff(-3)
  3    close.pct_change(-3)
  0    close.rolling_mean(5)
  2    close.rolling_mean(5, center=True)
  2    close.rolling_sum(6, center=True)
  3    close.rolling_std(window_size=7, center=True)
  3    close.rolling_quantile(0.5, window_size=7, center=True)
  3    close.rolling_quantile(0.5, "linear", 7, center=True)
  3    close.rolling_map(lambda s: s.sum(), 7, center=True)
  3    close.rolling_kurtosis(7, center=True)
  3    close.rolling_skew(7, center=True)
  0    close.rolling_map(lambda s: s.sum(), 7)
  0    close.rolling_mean_by("date", "5d")
  0    close.mean().rolling("date", period="5d")
  some close.mean().rolling("date", period="5d", offset="0d")
  0    df.rolling("date", period="5d").agg(close.mean())["close"]
  some df.rolling("date", period="5d", offset="0d").agg(close.mean())["close"]
  0    pl.rolling_corr("close", "volume", window_size=9)
  0    close.ewm_mean(span=5)
  0    close.ewm_mean_by("date", half_life="5d")
  0    close.cum_sum()
  some close.cum_sum(reverse=True)
  some close.cum_max(reverse=True)
  0    close.cumulative_eval(pl.element().max())
  3    close.reverse().rolling_sum(4).reverse()
  0    gappy.forward_fill()
  some gappy.backward_fill()
  some gappy.interpolate()
  some gappy.interpolate_by("date")
  0    gappy.fill_null(0)
  0    gappy.fill_null(strategy="forward")
  0    gappy.fill_null(strategy="zero")
  some gappy.fill_null(strategy="backward")
  some gappy.fill_null(strategy="mean")
  some gappy.fill_null(gappy.median())
  some close - close.mean()
  some close - pl.mean("close")
  some close / pl.max("close")
  some close / close.last()
  0    close / close.first()
  some close.rank()
  some close.qcut(4, labels=["a", "b", "c", "d"]).cast(pl.String)
  1    close.peak_max()
  1    close.peak_min()
  1    pl.when(close.shift(-1) > close).then(1).otherwise(0)
  0    pl.max_horizontal("open", "close")
  some close.mean().over(pl.col("date").dt.truncate("1mo"))
  0    close.cum_sum().over(pl.col("date").dt.truncate("1mo"))
  0    df.select("date").join_asof(df.gather_every(7), on="date")["close"]
  some df.select("date").join_asof(df.gather_every(7), on="date", strategy="forward")["close"]
  some weekly = df.group_by_dynamic("date", every="1w").agg(close.mean()); df.select("date").join_asof(weekly, on="date")["close"]
  0    weekly = df.group_by_dynamic("date", every="1w", label="right").agg(close.mean()); df.select("date").join_asof(weekly, on="date")["close"]
  2    close.rolling_min(5, center=True) + close.rolling_max(5, center=True)
  2    close.rolling_median(5, center=True) + close.rolling_var(5, center=True)
  2    close.rolling_rank(5, center=True)
  some close.cum_min(reverse=True)
  some (close / 100).cum_prod(reverse=True)
