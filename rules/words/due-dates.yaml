# Dates that rightly lie ahead of their row. See leaklint/names.py for what each key means.
whole: [t1, valid_to, valid_until, realtime_end, window_end, horizon_end, period_end, end, exdate, ex_date]
anywhere: [maturity, matures, mat, due, expiry, expiration, expires, expire, exp, scheduled, sched, schedule,
  planned, expected, estimated, promised, deadline, renewal, reset, delivery, vencimiento, vencimento, echeance,
  faelligkeit, horizon, forecast]
inside: [first_payment, first_pay, first_pymnt, next_earnings, next_coupon, next_holiday, contract_end, window_end,
  valid_to, valid_until, period_end, month_end, quarter_end, year_end, 到期]
unless: [actual]
