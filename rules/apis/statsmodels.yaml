packages: [statsmodels]
functions:
  hpfilter cffilter:
    {does: window, ahead: all, rule: centered-window, traits: [temporal], outputs: [cycle, trend]}
  bkfilter: {does: window, defaults: {K: 12}, ahead: K, rule: centered-window, traits: [temporal]}
  seasonal_decompose:
    does: window
    aliases: {x: data}
    ahead: half period
    rule: centered-window
    traits: [temporal]
    when:
      - {if: {two_sided: false}, ahead: 0}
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
