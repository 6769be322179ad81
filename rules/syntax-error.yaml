code: LK001
name: syntax-error
severity: error
engines: [check]
summary: A file or notebook cell cannot be parsed, so it was not checked.
why: |
  A leak in code that leaklint cannot read would pass unseen. The other files, and the other
  cells of a notebook, are still checked.
help: Repair the file, or add it to `exclude`.
leaky:
  - |
    def features(prices:
        return prices
clean:
  - |
    def features(prices):
        return prices
