# Columns that hold yes or no. See leaklint/names.py for what each key means.
first: [is, has, was, had]
last: [flag, ind, holiday, promo, promotion, onpromotion, default, defaulted, churn, churned, fraud, failed,
  closed, active, clicked, converted, returned, won]
