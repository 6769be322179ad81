# The indicators of pandas-ta that look ahead. ta has some of the same names, which do not.
packages: [pandas_ta, pandas_ta_classic]
functions: &indicators
  dpo:
    does: window
    aliases: {close: data}
    ahead: 11
    rule: centered-window
    traits: [temporal]
    when:
      - {if: {centered: false}, ahead: 0}
      - {if: {lookahead: false}, ahead: 0}
  ichimoku:
    does: window
    defaults: {kijun: 26}
    ahead: kijun
    rule: centered-window
    traits: [temporal, several, pair]
    outputs: [ICS_26]
    when:
      - {if: {include_chikou: false}, ahead: 0}
      - {if: {lookahead: false}, ahead: 0}
  tos_stdevall vp: {does: window, aliases: {close: data}, ahead: all, rule: centered-window, traits: [temporal]}
methods: *indicators  # through `frame.ta`
