# yamllint disable rule:line-length
template: |
  import numpy as np
  import pandas as pd
  from pandas.api.indexers import FixedForwardWindowIndexer

  def build(df):
      df = df.set_index("date").sort_index()
      close, gappy = df["close"], df["gappy"]
      STATEMENTS
      df["made"] = EXPRESSION
      return df["made"]
calls: |
  0    close.shift()
  0    close.shift(3)
  3    close.shift(-3)
  3    close.shift(periods=-3)
  2    close.shift(-2, fill_value=0)
  0    close.shift(-5).shift(5)
  3    close.shift(-5).shift(2)
  2    close.shift(-2, freq="D")
  0    close.shift(2, freq="D")
  some close.shift(freq="-2D")
  2    close.shift([1, -2]).sum(axis=1)
  0    close.shift([1, 2]).sum(axis=1)
  0    df[["open", "close"]].shift(-1, axis=1)["open"]
  0    close.diff()
  2    close.diff(-2)
  0    close.pct_change(4)
  4    close.pct_change(periods=-4)
  5    close.pct_change(5).shift(-5)
  0    close.rolling(5).mean()
  0    close.rolling(5, center=False).mean()
  2    close.rolling(5, center=True).mean()
  2    close.rolling(6, center=True).mean()
  3    close.rolling(7, 1, True).sum()
  0    close.rolling(5, center=True).mean().shift(2)
  0    close.rolling(6, center=True).mean().shift(2)
  0    close.rolling(2, center=True).mean()
  0    close.rolling("5D").mean()
  some close.rolling("5D", center=True).mean()
  0    close.rolling(5, closed="left").mean()
  2    close.shift(-2).rolling(5).mean()
  0    close.rolling(5).apply(lambda w: w[-1] - w.mean(), raw=True)
  0    close.rolling(9).corr(df["open"])
  0    close.rolling(9).rank()
  3    close.rolling(FixedForwardWindowIndexer(window_size=4)).sum()
  3    close[::-1].rolling(4).sum()[::-1]
  3    close.iloc[::-1].rolling(4).sum()
  1    close.sort_index(ascending=False).shift(1)
  0    close.sort_index(ascending=False).shift(-1)
  0    close.ewm(span=5).mean()
  some close[::-1].ewm(span=5).mean()[::-1]
  0    close.expanding().mean()
  0    close / close.expanding().max()
  0    close.cumsum()
  0    close / close.cummax()
  some close[::-1].cummax()[::-1]
  some close[::-1].cumsum()
  0    gappy.ffill()
  some gappy.bfill()
  some gappy.bfill(limit=1)
  some gappy.ffill().bfill()
  some gappy.interpolate()
  some gappy.interpolate(method="time")
  some gappy.interpolate(method="nearest")
  some gappy.interpolate(limit_direction="forward")
  0    gappy.fillna(0)
  some gappy.fillna(gappy.mean())
  0    gappy.fillna(gappy.expanding().mean())
  0    gappy.combine_first(close.shift(1))
  1    gappy.combine_first(close.shift(-1))
  0    close.iloc[::7].reindex(df.index, method="ffill")
  some close.iloc[::7].reindex(df.index, method="bfill")
  some close.iloc[::7].reindex(df.index, method="nearest")
  some close.iloc[::7].reindex_like(close, method="bfill")
  0    close.iloc[::7].asfreq("D", method="ffill").reindex(df.index).ffill()
  some close.iloc[::7].asfreq("D", method="bfill")
  some close.iloc[::7].resample("D").bfill()
  some close.iloc[::7].resample("D").nearest()
  some close.iloc[::7].resample("D").interpolate()
  0    close.iloc[::7].resample("D").ffill().reindex(df.index).ffill()
  0    close.resample("W").mean().reindex(df.index, method="ffill")
  some close.resample("W", label="left").mean().reindex(df.index, method="ffill")
  some close.resample("MS").last().reindex(df.index, method="ffill")
  0    close.resample("MS").first().reindex(df.index, method="ffill")
  0    close.resample("MS").mean().shift(1).reindex(df.index, method="ffill")
  some close.resample("W").transform("mean")
  some close.groupby(df.index.to_period("M")).transform("max")
  some close.groupby(df.index.dayofweek).transform("mean")
  0    close.groupby(df.index.to_period("M")).transform("first")
  0    close.groupby(df.index.to_period("M")).cumsum()
  some close - close.mean()
  some close / close.max()
  some close / close.sum()
  some close > close.median()
  some close.sub(close.min())
  some close.clip(upper=close.quantile(0.9))
  0    close.clip(lower=0)
  some close / close.iloc[-1]
  0    close / close.iloc[0]
  some close * close.corr(df["volume"])
  some close * close.cov(df["volume"])
  some close.rank(pct=True)
  0    df[["open", "close"]].rank(axis=1)["close"]
  0    df[["open", "close"]].mean(axis=1)
  some close.transform(lambda s: s / s.std())
  some close.pipe(lambda s: s / s.std())
  some df[["open", "close"]].apply(lambda s: s / s.std())["close"]
  0    df[["open", "close"]].apply(lambda row: row.mean(), axis=1)
  some pd.qcut(close, 4, labels=False)
  some pd.cut(close, 4, labels=False)
  0    pd.cut(close, [0, 100, 1000], labels=False)
  1    close.where(close.shift(-1) > close, 0)
  0    weekly = df[["close"]].iloc[::7]; pd.merge_asof(df[["open"]], weekly, on="date")["close"].values
  some weekly = df[["close"]].iloc[::7]; pd.merge_asof(df[["open"]], weekly, on="date", direction="forward")["close"].values
  some weekly = df[["close"]].iloc[::7]; pd.merge_asof(df[["open"]], weekly, on="date", direction="nearest")["close"].values
