# Quantities. Rows that are sorted by one are not in time order. See leaklint/names.py.
anywhere: [amount, amt, price, value, volume, sales, revenue, score, balance, quantity, qty, units, close,
  return, size, weight, total, count, rank, points, income, salary, threshold, bound, limit, fico, notional,
  cap, mcap, mktcap]
