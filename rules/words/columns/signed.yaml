# Columns that hold small numbers on either side of zero. See leaklint/names.py for what each key means.
last: [ret, rets, return, returns, change, chg, growth, pnl, alpha, sentiment, surprise, resid, residual]
first: [ret]
