code: LK002
name: unused-suppression
severity: info
engines: [check]
summary: A `leaklint` ignore comment suppresses nothing.
why: |
  A comment that outlives its finding would hide the next real leak on that statement. One that
  names no rule, or an unknown one, never had any effect.
help: Delete the comment, or correct the rule that it names.
leaky:
  - |
    def features(prices):
        prices = prices.sort_values("date")
        prices["before"] = prices["close"].shift(1)  # leaklint: ignore[future-shift] scheduled
        return prices
clean:
  - |
    def features(prices):
        prices = prices.sort_values("date")
        prices["gain"] = prices["coupon"].shift(-1)  # leaklint: ignore[future-shift] fixed at issue
        return prices
