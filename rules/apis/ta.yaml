# The indicators listed fill their first rows with the mean of the whole series.
packages: [ta]
methods:
  ichimoku_a ichimoku_b ichimoku_base_line ichimoku_conversion_line:
    {does: select, traits: [own_name]}
functions:
  "*": &trailing {does: window, aliases: {close: data, df: data}, traits: [temporal]}
  kst kst_sig KSTIndicator: {<<: *trailing, ahead: all, rule: whole-history}
  ichimoku_a ichimoku_b:
    <<: *trailing
    takes: [data, low, short, long, visual]
    when:
      - {if: {visual: true}, ahead: all, rule: whole-history}
  IchimokuIndicator:
    <<: *trailing
    takes: [data, low, window1, window2, window3, visual]
    aliases: {high: data}
    columns: [ichimoku_a, ichimoku_b]
    when:
      - {if: {visual: true}, does: indicator, ahead: all, rule: whole-history}
  add_all_ta_features add_trend_ta:
    does: indicator
    aliases: {df: data}
    defaults: {colprefix: ""}
    ahead: all
    rule: whole-history
    columns:
      - "{colprefix}trend_kst"
      - "{colprefix}trend_kst_sig"
      - "{colprefix}trend_kst_diff"
      - "{colprefix}trend_visual_ichimoku_a"
      - "{colprefix}trend_visual_ichimoku_b"
    traits: [temporal, appends]
  dropna: same
