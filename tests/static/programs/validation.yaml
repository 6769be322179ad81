roles show in how rows are used: |
  keep = np.random.rand(len(prices)) < 0.8  # finds: shuffled-cv
  a, b = prices[keep], prices[~keep]
  Ridge().fit(a[["close"]], a["up"]).score(b[["close"]], b["up"])
a walk forward with no gap: |
  prices["g"] = prices["close"].shift(-20)
  for start in range(500, len(prices), 60):
      past = prices.iloc[:start]  # finds: no-gap
      ahead = prices.iloc[start : start + 60]
      Ridge().fit(past[["close"]], past["g"]).predict(ahead[["close"]])
a walk forward with a gap: |
  prices["g"] = prices["close"].shift(-20)
  for start in range(500, len(prices), 60):
      past, ahead = prices.iloc[: start - 20], prices.iloc[start : start + 60]
      Ridge().fit(past[["close"]], past["g"]).predict(ahead[["close"]])
a one-step label needs no gap: |
  cross_val_score(Ridge(), prices[["close"]], prices["close"].shift(-1), cv=TimeSeriesSplit())
our own splitters are sound: |
  y = panel.groupby("loan_id")["late"].shift(-12)
  cross_val_score(Ridge(), panel[["age"]], y, cv=leaklint.PurgedKFold(5))
a gap that allows for the entities: |
  panel = panel.sort_values(["month", "loan_id"])
  y = panel.groupby("loan_id")["late"].shift(-12)
  folds = TimeSeriesSplit(gap=12 * panel["loan_id"].nunique())
  cross_val_score(Ridge(), panel[["age"]], y, cv=folds)
a search on all rows, then a test on some: |
  search = GridSearchCV(Ridge(), {}, cv=TimeSeriesSplit())
  search.fit(prices[["close"]], prices["up"])  # finds: fit-on-test
  train, test = prices[:800], prices[800:]
a final fit on all rows, after the test: |
  train, test = prices[:800], prices[800:]
  model = Ridge().fit(train[["close"]], train["up"])
  print(model.score(test[["close"]], test["up"]))
  model.fit(StandardScaler().fit_transform(prices[["close"]]), prices["up"])
a scaler is fitted on its first call only: |
  scaler = StandardScaler()
  def scale(rows):
      return scaler.transform(rows) if hasattr(scaler, "scale_") else scaler.fit_transform(rows)
  train, test = scale(prices[:800]), scale(prices[800:])
early stopping watches the test rows: |
  import lightgbm
  X_train, X_test, y_train, y_test = train_test_split(prices[["close"]], prices["up"], shuffle=False)
  model = lightgbm.LGBMRegressor(early_stopping_rounds=9)
  model.fit(X_train, y_train, eval_set=[(X_test, y_test)])  # finds: fit-on-test
  model.predict(X_test)
early stopping watches validation rows: |
  import lightgbm
  train, valid, test = prices[:600], prices[600:800], prices[800:]
  model = lightgbm.LGBMRegressor(early_stopping_rounds=9)
  model.fit(train[["close"]], train["up"], eval_set=[(valid[["close"]], valid["up"])])
  model.predict(test[["close"]])
a tuner scores the test rows: |
  train, test = prices[:800], prices[800:]
  def objective(trial):
      return Ridge().fit(train[["close"]], train["up"]).score(test[["close"]], test["up"])
  study.optimize(objective)  # finds: fit-on-test
folds are cut from oversampled rows: |
  from imblearn.over_sampling import SMOTE
  X_train, X_test, y_train, y_test = train_test_split(rows, answers)
  X, y = SMOTE().fit_resample(X_train, y_train)  # finds: resample-before-split
  cross_val_score(Ridge(), X, y)
train and test files are scaled together: |
  train, test = pd.read_csv("train.csv"), pd.read_csv("test.csv")
  scaler = StandardScaler().fit(pd.concat([train, test]))  # finds: fit-before-split
  X_test = scaler.transform(test)
a scaler is fitted on the training file: |
  train, test = pd.read_csv("train.csv"), pd.read_csv("test.csv")
  scaler = StandardScaler().fit(train)
  X_test = scaler.transform(pd.concat([train, test])[-90:])
folds over the distinct dates: |
  panel["y"] = panel.groupby("loan_id")["x"].shift(-3)
  months = np.sort(panel["month"].unique())
  for a, b in TimeSeriesSplit(gap=3).split(months):
      tr, te = panel[panel["month"].isin(months[a])], panel[panel["month"].isin(months[b])]
      Ridge().fit(tr[["x"]], tr["y"]).predict(te[["x"]])
a split of the entities: |
  a, b = train_test_split(panel["loan_id"].unique())
  train, test = panel[panel["loan_id"].isin(a)], panel[panel["loan_id"].isin(b)]
folds within one date: |
  snap = panel[panel["month"] == "2020-01"]
  cross_val_score(Ridge(), snap[["x"]], snap["y"], cv=5)
a gap in numbered periods: |
  panel["y"] = panel.groupby("loan_id")["x"].shift(-12)
  train = panel[panel["month"] <= cut - 12]
  test = panel[panel["month"] > cut]
adjacent months as numbers: |
  panel["y"] = panel.groupby("loan_id")["x"].shift(-12)
  train = panel[panel["month"] <= 201712]  # finds: no-gap
  test = panel[panel["month"] >= 201801]
a shuffle and then a slice: |
  s = prices.sample(frac=1)  # finds: shuffled-cv
  train, test = s[:800], s[800:]
a tuner holds out rows of its own: |
  def objective(trial):
      X_train, X_test = train_test_split(prices[:800], shuffle=False)
      return Ridge().fit(X_train[["close"]], X_train["up"]).predict(X_test[["close"]])
  study.optimize(objective)
gradient boosting holds out random rows to stop early: |
  from sklearn.ensemble import GradientBoostingRegressor
  GradientBoostingRegressor().fit(prices[["close"]], prices["up"])
  GradientBoostingRegressor(n_iter_no_change=5).fit(prices[["close"]], prices["up"])  # finds: shuffled-cv
the best model by its test score is scored on those rows: |
  from sklearn.metrics import mean_squared_error
  train, test = prices[:600], prices[800:]
  best, best_error = None, np.inf
  for alpha in (0.1, 1):
      model = Ridge(alpha).fit(train[["close"]], train["up"])
      error = np.sqrt(mean_squared_error(test["up"], model.predict(test[["close"]])))
      if error < best_error:  # finds: fit-on-test
          best, best_error = model, error
  print(best.score(test[["close"]], test["up"]))
the best model is scored on other rows: |
  train, test, final_test = prices[:600], prices[600:800], prices[800:]
  best, best_score = None, 0
  for alpha in (0.1, 1):
      model = Ridge(alpha).fit(train[["close"]], train["up"])
      score = model.score(test[["close"]], test["up"])
      if score > best_score:
          best, best_score = model, score
  print(best.score(final_test[["close"]], final_test["up"]))
