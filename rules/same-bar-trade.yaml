code: LK117
name: same-bar-trade
severity: error
engines: [check]
summary: A signal earns the return of the bar that produced it.
why: |
  A signal computed from a bar's close can be traded only after that close. Multiplied by the same
  bar's return, it is paid for a move that it has already seen.
help: >-
  Lag the position by one bar with `shift(1)` before multiplying by returns.
leaky:
  - |
    def backtest(prices):
        close = prices.sort_values("date")["close"]
        position = close > close.rolling(20).mean()
        return (position * close.pct_change()).sum()
clean:
  - |
    def backtest(prices):
        close = prices.sort_values("date")["close"]
        position = close > close.rolling(20).mean()
        return (position.shift(1) * close.pct_change()).sum()
