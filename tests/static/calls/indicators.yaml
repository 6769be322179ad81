template: |
  import pandas_ta_classic as pta
  import stockstats
  import ta
  from finta import TA
  from ta.trend import IchimokuIndicator, KSTIndicator

  def build(df):
      df = df.set_index("date").sort_index()[["open", "high", "low", "close", "volume"]]
      high, low, close = df["high"], df["low"], df["close"]
      STATEMENTS
      df["made"] = EXPRESSION
      return df["made"]
calls: |
  0    ta.momentum.rsi(close)
  0    ta.trend.dpo(close)
  0    ta.trend.MACD(close).macd_diff()
  1    ta.trend.sma_indicator(close.shift(-1))
  some ta.trend.kst(close)
  some ta.trend.kst_sig(close=close)
  some KSTIndicator(close).kst_diff()
  0    ta.trend.ichimoku_a(high, low)
  some ta.trend.ichimoku_a(high, low, visual=True)
  some ta.trend.ichimoku_b(high=high, low=low, visual=True)
  0    IchimokuIndicator(high, low).ichimoku_a()
  some IchimokuIndicator(high, low, visual=True).ichimoku_b()
  0    IchimokuIndicator(high, low, visual=True).ichimoku_base_line()
  some ta.add_trend_ta(df, "high", "low", "close", vectorized=True)["trend_kst"]
  0    ta.add_trend_ta(df, "high", "low", "close", vectorized=True)["trend_macd"]
  0    pta.rsi(close)
  0    df.ta.sma(length=5)
  0    df.ta.macd()["MACD_12_26_9"]
  2    pta.sma(close, 5, offset=-2)
  0    pta.sma(close, 5, offset=2)
  11   pta.dpo(close)
  6    pta.dpo(close, 10)
  6    df.ta.dpo(length=10)
  11   df.ta.dpo(append=True); df["DPO_20"]
  0    df.ta.dpo(append=True); df["close"]
  0    pta.dpo(close, centered=False)
  0    df.ta.dpo(lookahead=False)
  26   pta.ichimoku(high, low, close)[0]["ICS_26"]
  0    pta.ichimoku(high, low, close)[0]["ITS_9"]
  26   lines, spans = pta.ichimoku(high, low, close); lines.sum(axis=1)
  20   df.ta.ichimoku(kijun=20)["ICS_20"]
  0    df.ta.ichimoku()["ISA_9"]
  0    df.ta.ichimoku(lookahead=False).sum(axis=1)
  0    df.ta.ichimoku(include_chikou=False).sum(axis=1)
  some pta.tos_stdevall(close)["TOS_STDEVALL_LR"]
  some df.ta.tos_stdevall()["TOS_STDEVALL_U_1"]
  0    TA.RSI(df)
  0    TA.BBANDS(df)["BB_UPPER"]
  26   TA.ICHIMOKU(df)["CHIKOU"]
  9    TA.ICHIMOKU(df, chikou_period=9).sum(axis=1)
  0    TA.ICHIMOKU(df)["TENKAN"]
  0    TA.ICHIMOKU(df).drop(columns="CHIKOU").sum(axis=1)
  2    TA.WILLIAMS_FRACTAL(df)["BullishFractal"]
  3    TA.WILLIAMS_FRACTAL(df, period=3)["BearishFractal"]
  some TA.SAR(df.reset_index()).to_numpy()
  0    stockstats.wrap(df)["rsi_14"]
  0    stockstats.wrap(df)["close_10_sma"]
  0    stockstats.wrap(df)["close_-1_s"]
  2    stockstats.wrap(df)["close_2_s"]
  0    stockstats.wrap(df)["close_-2_r"]
  2    stockstats.StockDataFrame.retype(df)["close_2_r"]
  1    stockstats.StockDataFrame(df)["close_1_d"]
  3    stockstats.wrap(df)["close_1~3_max"]
  0    stockstats.wrap(df)["close_-3~0_min"]
  2    stockstats.wrap(df)["close_-3,2,-1_max"]
  4    stock = stockstats.wrap(df); stock["up"] = close > df["open"]; stock["up_5_fc"]
  0    stock = stockstats.wrap(df); stock["up"] = close > df["open"]; stock["up_5_c"]
