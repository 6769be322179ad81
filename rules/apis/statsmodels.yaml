packages: [statsmodels]
functions:
  hpfilter cffilter:
    does: window
    aliases: {x: data}
    ahead: all
    rule: centered-window
    traits: [temporal]
    outputs: [cycle, trend]
  bkfilter:
    {does: window, takes: [data, low, high, K], defaults: {K: 12}, ahead: K, rule: centered-window, traits: [temporal]}
  convolution_filter:
    does: window
    takes: [data, kernel, nsides]
    ahead: half length
    rule: centered-window
    traits: [temporal]
    when:
      - {if: {nsides: 1}, ahead: 0}
  detrend: {does: spread, aliases: {x: data}}
  seasonal_decompose:
    does: window
    aliases: {x: data}
    ahead: all  # the trend reads half a period ahead, and the seasons are means of the whole series
    rule: centered-window
    traits: [temporal]
    when:
      - {if: {two_sided: false}, does: indicator, rule: whole-history, columns: [seasonal, resid]}
  STL MSTL lowess:
    {does: window, aliases: {endog: data}, ahead: all, rule: centered-window, traits: [any_axis]}
  logit ols probit glm wls: {does: formula, takes: [formula, data]}
  add_constant: same
  OLS WLS GLS GLM Logit Probit QuantReg:
    {does: fit, takes: [target, data], aliases: {endog: target, exog: data}}
  adfuller kpss coint acf pacf plot_acf plot_pacf: show
  UnobservedComponents SARIMAX DynamicFactor MarkovRegression: {does: same, aliases: {endog: data}}
methods:
  smooth: {does: window, ahead: all, rule: centered-window, traits: [any_axis]}
