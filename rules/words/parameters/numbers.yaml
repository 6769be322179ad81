# Parameters that take several such numbers. See leaklint/names.py for what each key means.
last: [windows, lags, spans, horizons, lookbacks, thresholds]
