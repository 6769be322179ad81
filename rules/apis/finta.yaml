packages: [finta]
functions:
  ICHIMOKU: {does: window, ahead: 26, rule: centered-window, traits: [temporal, several], outputs: [CHIKOU]}
  WILLIAMS_FRACTAL: {does: window, ahead: 2, rule: centered-window, traits: [temporal]}
  SAR: {does: window, ahead: all, rule: whole-history, traits: [temporal]}  # seeded with the whole spread
