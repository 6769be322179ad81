packages: [finta]
functions:
  "*": &trailing {does: window, aliases: {ohlc: data, ohlcv: data}, traits: [temporal]}
  ICHIMOKU:
    <<: *trailing
    does: indicator
    takes: [data, tenkan_period, kijun_period, senkou_period, chikou_period]
    defaults: {chikou_period: 26}
    ahead: chikou_period
    columns: [CHIKOU]
  WILLIAMS_FRACTAL:
    {<<: *trailing, takes: [data, period], defaults: {period: 2}, ahead: period, rule: centered-window}
  SAR: {<<: *trailing, ahead: all, rule: whole-history}  # it starts from the whole series' spread
