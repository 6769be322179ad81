# Columns that hold small whole numbers, often zero. See leaklint/names.py for what each key means.
first: ["n", num, nb]
anywhere: [count, qty, quantity, units, orders, visits, logins, clicks, behind, overdue, dpd, dq, dlq, delinq,
  delinquency, delinquent, arrears, late, missed, goals]
