# Parameters that take one column. See leaklint/names.py for what each key means.
whole: [s, x, "y", ser, series, values, arr, open, high, low, close, volume, price, bid, ask, ret, signal]
