# Columns that put rows in time order without being a date. See leaklint/names.py.
anywhere: [seq, sequence, order, idx, index, age, round, step, visit, wave, mob, tenure, elapsed, num, number,
  "no", "n", row, frame, game, event, match, session, block, minutes, seconds, hours, days, months, weeks]
inside: [month, date, time, year, week, period, stamp]
unless: [amount, value, price, total]
