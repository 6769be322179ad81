# The change of a price over one period. See leaklint/names.py.
whole: [r, pct_change, pct_chg, change, chg, logret, logreturn, logreturns]
anywhere: [return, returns, ret, rets, rendite, retorno]
inside: [收益]
unless: [strategy, strat, cum, cumulative, total, lag, prev, mean, std]
