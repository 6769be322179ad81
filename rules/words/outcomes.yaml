# With a horizon, as in `default_12m`, these name a label that is settled later. See leaklint/names.py.
anywhere: [default, defaulted, bad, churn, churned, lapse, lapsed, label, target, outcome, "y"]
unless: [last, past, prev, prior, lag, rate, count, num, "n", mean, rolling, roll, avg, sum, ever]
