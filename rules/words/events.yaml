# Tables whose rows each happened at some time. See leaklint/names.py.
anywhere: [deliveries, shipments, purchases, bookings, sessions, matches, games, ledger, tape, log, logs,
  transactions, txns, tx, orders, invoices, payments, trades, fills, events, visits, claims, months,
  weeks, days, monthly, weekly, daily, hourly, history, readings, statements, applications, quotes, sales]
