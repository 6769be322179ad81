recoveries of a loan come after its outcome: |
  loans = pd.read_csv("loans.csv")
  Ridge().fit(loans[["loan_amnt", "recoveries"]], loans["bad"])  # finds: post-outcome
recoveries of a ball do not: |
  players = pd.read_csv("players.csv")
  Ridge().fit(players[["tackles", "recoveries"]], players["wage"])
a post-outcome column is listed but not given to the model: |
  loans = pd.read_csv("loans.csv")
  features = loans[["loan_amnt", "total_pymnt"]]
  Ridge().fit(features[["loan_amnt"]], loans["bad"])
a lead is named as lying later: |
  prices["close_5d_later"] = prices["close"].shift(-5)
  prices.to_csv("table.csv")
a lead that is named as lying later is an input: |
  prices["close_5d_later"] = prices["close"].shift(-5)  # finds: future-shift
  Ridge().fit(prices[["close_5d_later"]], prices["up"])
a lead that is plainly the return is there to be predicted: |
  prices["return"] = prices["close"].pct_change().shift(-1)
  prices.to_csv("table.csv")
a lead that is named as momentum is not: |
  prices["momentum"] = prices["close"].pct_change().shift(-1)  # finds: future-shift
  prices.to_csv("table.csv")
a lead is a step towards a forward return: |
  prices["settle"] = prices["close"].shift(-5)
  prices["fwd_return"] = prices["settle"] / prices["close"] - 1
  prices.to_csv("table.csv")
a name that ends in y for a year is no label: |
  prices["sales_growth_y"] = prices["sales"].shift(-12) / prices["sales"]  # finds: future-shift
  prices.to_csv("table.csv")
a name that ends in y beside the word train is one: |
  daily_train_y = prices["sales"].shift(-12) / prices["sales"]
  daily_train_y.to_csv("table.csv")
any column of a calendar is known in advance: |
  holidays = pd.read_csv("holidays.csv").sort_values("date")
  holidays["eve"] = holidays["flag"].shift(-1)
  holidays.to_csv("table.csv")
