# Parameters that take a number of rows or periods. See leaklint/names.py for what each key means.
whole: ["n", k, w, h, period, length, fast, slow, short, long, seed, alpha]
last: [window, lag, span, horizon, lookback, halflife, periods, size, len, steps, threshold]
first: ["n", num]
