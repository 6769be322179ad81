# Technical indicators are trailing windows, but for those listed, which `leaklint audit` exposed.
packages: [talib, ta, pandas_ta, pandas_ta_classic, finta]
functions:
  "*": {does: window, aliases: {close: data, df: data, ohlc: data}, traits: [temporal]}
