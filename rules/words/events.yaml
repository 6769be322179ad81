# Tables whose rows each happened at some time. See leaklint/names.py.
anywhere: [transactions, txns, tx, orders, invoices, payments, trades, fills, events, visits, claims, months,
  weeks, days, monthly, weekly, daily, hourly, history, readings, statements, applications, quotes, sales]
