template: |
  import numpy as np
  import statsmodels.api as sm
  from statsmodels.regression.rolling import RollingOLS
  from statsmodels.tsa.filters.filtertools import convolution_filter, recursive_filter
  from statsmodels.tsa.filters.hp_filter import hpfilter
  from statsmodels.tsa.seasonal import MSTL, STL, seasonal_decompose

  def build(df):
      df = df.set_index("date").sort_index()
      close = df["close"]
      STATEMENTS
      df["signal"] = EXPRESSION
      return df["signal"]
calls: |
  some cycle, trend = hpfilter(close, 1600); trend
  some sm.tsa.filters.hpfilter(x=close)[0]
  some sm.tsa.filters.cffilter(close)[0]
  12   sm.tsa.filters.bkfilter(close)
  4    sm.tsa.filters.bkfilter(close, 6, 32, 4)
  some seasonal_decompose(close, period=7).trend
  some seasonal_decompose(close, period=7).seasonal
  0    seasonal_decompose(close, period=7, two_sided=False).trend
  some seasonal_decompose(close, period=7, two_sided=False).resid
  some STL(close, period=7).fit().trend
  some MSTL(close, periods=[7]).fit().trend
  some sm.nonparametric.lowess(close, np.arange(len(close)), 0.2, 0, return_sorted=False)
  some convolution_filter(close, np.ones(5))
  0    convolution_filter(close, np.ones(5), nsides=1)
  0    recursive_filter(close, [0.5])
  some sm.tsa.detrend(close)
  some sm.OLS(close, sm.add_constant(df["volume"])).fit().resid
  some close - sm.OLS(close, df["volume"]).fit().params.iloc[0] * df["volume"]
  0    RollingOLS(close, df[["volume"]], window=9).fit(params_only=True).params["volume"]
  some sm.tsa.UnobservedComponents(close.to_numpy(), "llevel").smooth([1, 1]).smoothed_state[0]
  0    sm.tsa.UnobservedComponents(close.to_numpy(), "llevel").filter([1, 1]).filtered_state[0]
