# Columns that show a table to be of loans. See leaklint/names.py.
anywhere: [loan, loans, grade, term, dti, fico, upb, credit, default, defaulted, bad, charged, chargeoff, int,
  interest, income, inc, amnt, pymnt, ltv, borrower, principal, lgd, installment]
