# Names that say openly that a value lies ahead. See leaklint/names.py for what each key means.
anywhere: [fwd, forward, future, fut, next, ahead, tomorrow, tmr, tmrw, nextday, upcoming, horizon, lead, later,
  after, following, subsequent,
  futuro, siguiente, proximo, morgen, demain]
inside: [未来, 次日, 明日, 翌日]
unless: [lag, lagged, prev, past, fill, walk, pe, eps, rate, time]
