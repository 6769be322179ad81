# Columns that change in the course of an entity's life. See leaklint/names.py for what each key means.
whole: [x, "y", v, val]
anywhere: [balance, bal, upb, outstanding, exposure, utilization, utilisation, util, payment, paid, status, code,
  rate, value, price, volume, turnover, spread, yield, signal, sales, revenue, demand, spend, usage, load,
  consumption, temperature, temp, reading, loss, age, current, cur, curr, daily, weekly, monthly,
  max, min, peak, worst, best, ever, final, latest, lifetime]
