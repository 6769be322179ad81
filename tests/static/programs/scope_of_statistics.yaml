a mean of the rainy days spans all the dates: |
  usual = prices[prices["rain"] > 0]["close"].mean()  # finds: whole-history
  prices["excess"] = prices["close"] - usual
  Ridge().fit(prices[["excess"]], prices["up"])
a mean of the early days is used on the later ones: |
  usual = prices[prices["date"] < "2015-01-01"]["close"].mean()
  recent = prices[prices["date"] >= "2015-01-01"]
  recent["excess"] = recent["close"] - usual
  Ridge().fit(recent[["excess"]], recent["up"])
a mean of the rows that a flag marks for training: |
  usual = prices[prices["is_train"] == 1]["close"].mean()
  prices["excess"] = prices["close"] - usual
  Ridge().fit(prices[["excess"]], prices["up"])
odds are compared within a race: |
  runs = pd.read_csv("runs.csv").sort_values("date")
  runs["edge"] = runs["odds"] / runs.groupby("race_id")["odds"].transform("mean")
  Ridge().fit(runs[["edge"]], runs["won"])
odds are compared within a type of race: |
  runs = pd.read_csv("runs.csv").sort_values("date")
  runs["edge"] = runs["odds"] / runs.groupby("race_type")["odds"].transform("mean")  # finds: whole-history
  Ridge().fit(runs[["edge"]], runs["won"])
a table of means is looked up by row: |
  usual = prices.groupby("weather")["volume"].mean()  # finds: whole-history
  prices["usual"] = usual.loc[prices["weather"]].to_numpy()
  Ridge().fit(prices[["usual"]], prices["up"])
a table of means from the training rows is looked up by row: |
  train, test = prices[:800], prices[800:]
  usual = train.groupby("weather")["volume"].mean()
  test["usual"] = usual.loc[test["weather"]].to_numpy()
  Ridge().predict(test[["usual"]])
a function of each row uses a statistic of all rows: |
  top = prices["volume"].max()  # finds: whole-history
  prices["busy"] = prices["volume"].apply(lambda traded: traded / top)
  Ridge().fit(prices[["busy"]], prices["up"])
the built-in max of a column: |
  prices["busy"] = prices["volume"] / max(prices["volume"])  # finds: whole-history
  Ridge().fit(prices[["busy"]], prices["up"])
the built-in max of two numbers: |
  prices["busy"] = prices["volume"].apply(lambda traded: max(traded, 1))
  Ridge().fit(prices[["busy"]], prices["up"])
a mean of a list of columns is taken row by row: |
  prices["mid"] = np.mean([prices["bid"], prices["ask"]], axis=0)
  Ridge().fit(prices[["mid"]], prices["up"])
a mean of the transpose is a cross-section: |
  wide = panel.pivot(index="month", columns="loan_id", values="rate")
  X = (wide.T - wide.T.mean()).T
a mean of the table itself is of all its dates: |
  wide = panel.pivot(index="month", columns="loan_id", values="rate")
  X = wide - wide.mean()  # finds: whole-history
a table that is turned twice is in time again: |
  wide = panel.pivot(index="month", columns="loan_id", values="rate")
  ranks = wide.T.rank().T
  X = ranks / ranks.std()  # finds: whole-history
a trailing year is chosen by its dates: |
  daily = prices.set_index("date")
  for day in daily.index:
      year = daily.loc[day - pd.Timedelta(days=365) : day]
      daily.loc[day, "level"] = year["close"].mean()
  Ridge().fit(daily[["level"]], daily["up"])
a count of the rows that are still to come: |
  panel["left"] = panel.groupby("loan_id").cumcount(ascending=False)  # finds: whole-history
  Ridge().fit(panel[["left"]], panel["late"])
a count of the rows so far: |
  panel["seen"] = panel.groupby("loan_id").cumcount()
  Ridge().fit(panel[["seen"]], panel["late"])
a day's mean is put on its hours, and lagged by one of them: |
  hours = prices.set_index("date")["load"]
  daily = hours.resample("D").mean()  # finds: snapshot-join
  features = daily.reindex(hours.index, method="ffill").shift(1)
a day's mean is put on its hours, and lagged by a day: |
  hours = prices.set_index("date")["load"]
  features = hours.resample("D").transform("mean").shift(24)
a scaler is fitted on the rows of each date: |
  for _, rows in panel.groupby("month").groups.items():
      panel.loc[rows, ["age"]] = StandardScaler().fit_transform(panel.loc[rows, ["age"]])
  features = panel[["age"]]
