code: LK111
name: shuffled-cv
severity: error
engines: [check, splits]
summary: Rows that follow each other in time are split without regard to time.
why: |
  Neighbouring rows share their features and much of their label window. Shuffled folds put near
  copies of each test row into training, and plain k-fold, which `cv=5` means, trains on later
  rows to predict earlier ones. The score rewards memory, and so does any tuning done on it.
help: >-
  Split by time, with a gap as long as the label window: `leaklint.WalkForward` or
  `leaklint.PurgedKFold`.
leaky:
  - |
    from sklearn.model_selection import train_test_split

    def split(prices):
        prices = prices.sort_values("date")
        X = prices[["close"]].pct_change(20)
        return train_test_split(X, prices["up"], test_size=0.2)
clean:
  - |
    from sklearn.model_selection import train_test_split

    def split(prices):
        prices = prices.sort_values("date")
        X = prices[["close"]].pct_change(20)
        return train_test_split(X, prices["up"], test_size=0.2, shuffle=False)
