# The methods are those of the accessor, as in `frame.ta.dpo()`.
packages: [pandas_ta, pandas_ta_classic]
methods:
  dpo: &dpo
    does: indicator
    takes: [length, centered]
    aliases: {close: data}
    defaults: {length: 20}
    ahead: half length + 1
    rule: centered-window
    columns: ["DPO_{length}"]
    traits: [temporal, series]
    when:
      - {if: {centered: false}, ahead: 0}
      - {if: {lookahead: false}, ahead: 0}
  ichimoku: &ichimoku
    does: indicator
    takes: [tenkan, kijun, senkou, include_chikou]
    aliases: {close: data}
    defaults: {kijun: 26}
    ahead: kijun
    columns: ["ICS_{kijun}"]
    traits: [temporal, in_pair]
    when:
      - {if: {include_chikou: false}, ahead: 0}
      - {if: {lookahead: false}, ahead: 0}
  tos_stdevall: &whole_sample
    {does: window, aliases: {close: data}, ahead: all, rule: whole-history, traits: [temporal]}
  strategy study:  # adds every indicator, or those of one category, to the frame
    does: compute
    takes: [category]
    rule: centered-window
    when:
      - &everything
        if: {category: null}
        does: indicator
        ahead: all
        columns: [DPO_20, ICS_26]
        traits: [temporal, appends]
      - {<<: *everything, if: {category: [all, All]}}
      - {<<: *everything, if: {category: trend}, ahead: 11, columns: [DPO_20]}
      - {<<: *everything, if: {category: overlap}, ahead: 26, columns: [ICS_26]}
functions:
  "*":
    does: window
    aliases: {close: data}
    traits: [temporal]
    when:
      - {if: {offset: "< 0"}, ahead: -offset, fix: {negate: offset}}
  dpo: {<<: *dpo, takes: [data, length, centered]}
  ichimoku: {<<: *ichimoku, takes: [high, low, data, tenkan, kijun, senkou, include_chikou]}
  tos_stdevall: *whole_sample
