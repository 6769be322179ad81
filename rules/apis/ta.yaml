# These fill their warm-up rows with the mean of the whole series.
packages: [ta]
functions:
  kst kst_sig KSTIndicator add_all_ta_features add_trend_ta:
    {does: window, aliases: {close: data, df: data}, ahead: all, rule: whole-history, traits: [temporal]}
  ichimoku_a ichimoku_b IchimokuIndicator:
    does: window
    aliases: {high: data}
    traits: [temporal]
    when:
      - {if: {visual: true}, ahead: all, rule: whole-history}
