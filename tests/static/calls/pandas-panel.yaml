entity: ticker
template: |
  import pandas as pd

  def build(df):
      df = df.sort_values(["ticker", "date"])
      by_ticker = df.groupby("ticker")
      STATEMENTS
      df["made"] = EXPRESSION
      return df["made"]
calls: |
  0    by_ticker["close"].shift()
  2    by_ticker["close"].shift(-2)
  1    by_ticker.close.diff(-1)
  0    by_ticker["close"].pct_change(3)
  0    by_ticker["close"].rolling(5).mean().droplevel(0)
  2    by_ticker["close"].rolling(5, center=True).mean().droplevel(0)
  2    by_ticker["close"].transform(lambda s: s.rolling(5, center=True).mean())
  0    by_ticker["close"].transform(lambda s: s.expanding().mean())
  1    by_ticker["close"].transform("shift", -1)
  1    by_ticker["close"].transform(pd.Series.shift, periods=-1)
  0    by_ticker["close"].transform("cumsum")
  0    by_ticker["close"].cummin()
  0    by_ticker["gappy"].ffill()
  some by_ticker["gappy"].bfill()
  0    by_ticker.cumcount()
  some by_ticker.cumcount(ascending=False)
  0    by_ticker["close"].transform("first")
  0    by_ticker["close"].transform(lambda s: s / s.iloc[0])
  some by_ticker["close"].transform(lambda s: s / s.iloc[-1])
  some by_ticker["close"].transform("last")
  some by_ticker["close"].transform("mean")
  some by_ticker["close"].transform("size")
  some by_ticker["close"].transform(len)
  some by_ticker["close"].transform("nunique")
  some by_ticker["close"].rank()
  0    (df["date"] - by_ticker["date"].transform("min")).dt.days
  some (by_ticker["date"].transform("max") - df["date"]).dt.days
  some df["ticker"].map(by_ticker["close"].std())
  some df["ticker"].map(by_ticker["close"].last())
  0    df["ticker"].map(by_ticker["close"].first())
  some df["ticker"].map(df["ticker"].value_counts())
  0    df.groupby("date")["close"].rank()
  0    df.groupby("date")["close"].transform("median")
  0    df["close"] / df.groupby("date")["close"].transform("std")
  0    df["date"].map(df.groupby("date")["close"].mean())
  some df.groupby(["ticker", df["date"].dt.to_period("M")])["close"].transform("mean")
