# Columns and variables that exist only as series in time. See leaklint/names.py.
whole: [close, closes, adj_close, adjclose, close_price, closing_price, close_prices, adjusted_close, prices,
  price_data, stock_data, ohlc, ohlcv, bars, candles, klines, vwap, returns, log_returns, log_return, log_ret,
  daily_return, daily_returns, ret, rets, time_series, timeseries, timestamps, 收盘, 收盘价]
anywhere: [lag, lagged, rolling, sma, ema, rsi, macd, momentum]
