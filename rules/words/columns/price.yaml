# Columns that quote one price in several ways. See leaklint/names.py for what each key means.
whole: [price, px, last]
last: [open, high, low, close, mid, bid, ask, vwap, settle]
ending: [close]
inside: [open_price, high_price, low_price, close_price, 开盘, 收盘, 最高, 最低]
unless: [is, fico, range]
