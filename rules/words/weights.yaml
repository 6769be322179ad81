# The shares of a portfolio. See leaklint/names.py.
whole: [w]
anywhere: [weight, weights, allocation, allocations]
