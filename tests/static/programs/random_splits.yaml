card payments with a transaction date are split at random: |
  payments = pd.read_csv("payments.csv", usecols=["transaction_date", "amount", "fraud"])
  X_train, X_test, y_train, y_test = train_test_split(payments[["amount"]], payments["fraud"])  # finds: shuffled-cv
card payments are split in the order of their dates: |
  payments = pd.read_csv("payments.csv").sort_values("transaction_date")
  X_train, X_test, y_train, y_test = train_test_split(payments[["amount"]], payments["fraud"], shuffle=False)
a timestamp that is only dropped still dates the rows: |
  meter = pd.read_csv("meter.csv")
  cross_val_score(Ridge(), meter.drop(columns=["timestamp", "kwh"]), meter["kwh"], cv=5)  # finds: shuffled-cv
a date of birth dates a person and no observation: |
  people = pd.read_csv("people.csv")
  cross_val_score(Ridge(), people.drop(columns=["birth_date", "height"]), people["height"], cv=5)
a year beside a country is a panel: |
  harvests = pd.read_csv("harvests.csv")
  X = harvests.drop(columns=["country", "year", "tonnes"])
  X_train, X_test, y_train, y_test = train_test_split(X, harvests["tonnes"])  # finds: shuffled-cv
a year beside a row number is no panel: |
  cars = pd.read_csv("cars.csv")
  X = cars.drop(columns=["id", "name", "year", "mpg"])
  X_train, X_test, y_train, y_test = train_test_split(X, cars["mpg"])
a parameter is a number of folds: |
  def tune(bars, n_folds):
      bars = bars.sort_values("date")
      return cross_val_score(Ridge(), bars[["volume"]], bars["up"], cv=n_folds)  # finds: shuffled-cv
a parameter is a splitter: |
  def tune(bars, splitter):
      bars = bars.sort_values("date")
      return cross_val_score(Ridge(), bars[["volume"]], bars["up"], cv=splitter)
a dataset of our own class is split at random: |
  from torch.utils.data import Dataset, random_split
  class Bars(Dataset):
      def __init__(self, frame):
          self.rows = frame[["close", "volume"]].to_numpy()
  fitted, held_out = random_split(Bars(prices), [0.8, 0.2])  # finds: shuffled-cv
a dataset of our own class is not in time: |
  from torch.utils.data import Dataset, random_split
  class Flowers(Dataset):
      def __init__(self, frame):
          self.rows = frame[["petal", "sepal"]].to_numpy()
  fitted, held_out = random_split(Flowers(pd.read_csv("flowers.csv")), [0.8, 0.2])
a list of windows is shuffled before it is cut: |
  import random
  close, samples = prices["close"].to_numpy(), []
  for i in range(30, len(close)):
      samples.append(close[i - 30 : i])
  random.shuffle(samples)  # finds: shuffled-cv
  train, test = samples[:800], samples[800:]
a list of windows is shuffled after it is cut: |
  import random
  close, samples = prices["close"].to_numpy(), []
  for i in range(30, len(close)):
      samples.append(close[i - 30 : i])
  train, test = samples[:800], samples[830:]
  random.shuffle(train)
the training rows are bootstrapped: |
  train, test = prices[:800], prices[800:]
  bag = train.sample(frac=1, replace=True)
  Ridge().fit(bag[["close"]], bag["up"]).predict(test[["close"]])
a panel sorted by entity is cut by position: |
  train = panel.iloc[:8000]  # finds: shuffled-cv
  test = panel.iloc[8000:]
  Ridge().fit(train[["age"]], train["late"]).predict(test[["age"]])
a panel sorted by month is cut by position: |
  panel = panel.sort_values(["month", "loan_id"])
  train = panel.iloc[:8000]
  test = panel.iloc[8000:]
  Ridge().fit(train[["age"]], train["late"]).predict(test[["age"]])
a panel sorted by entity is cut by date: |
  train, test = panel[panel["month"] < "2021-01"], panel[panel["month"] >= "2021-01"]
  Ridge().fit(train[["age"]], train["late"]).predict(test[["age"]])
forward folds run over a panel sorted by entity: |
  cross_val_score(Ridge(), panel[["age"]], panel["late"], cv=TimeSeriesSplit())  # finds: shuffled-cv
forward folds run over each entity by itself: |
  for _, loan in panel.groupby("loan_id"):
      cross_val_score(Ridge(), loan[["age"]], loan["late"], cv=TimeSeriesSplit())
a bag of the training rows: |
  test = prices.iloc[800:]
  train = prices.iloc[:800].sample(frac=0.5)
  Ridge().fit(train[["close"]], train["up"]).score(test[["close"]], test["up"])
