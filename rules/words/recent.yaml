# Rows that are meant to follow others in time. See leaklint/names.py.
anywhere: [new, next, future, row, latest, recent, today, live, forecast, pred, hist, history, past, tail]
