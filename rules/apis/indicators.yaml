# Technical indicators are trailing windows. The few that look ahead are in each library's file.
packages: [talib, ta, pandas_ta, pandas_ta_classic, finta]
functions:
  "*": {does: window, aliases: {close: data, df: data, ohlc: data}, traits: [temporal]}
