a cut-off is read from the curve of the test rows: |
  from sklearn.metrics import roc_curve
  train, test = prices[:600], prices[800:]
  model = Ridge().fit(train[["volume"]], train["up"])
  fpr, tpr, cutoffs = roc_curve(test["up"], model.predict(test[["volume"]]))
  cutoff = cutoffs[np.argmax(tpr - fpr)]  # finds: fit-on-test
  print(((model.predict(test[["volume"]]) > cutoff) == test["up"]).mean())
a cut-off is read from the curve of the validation rows: |
  from sklearn.metrics import roc_curve
  train, valid, test = prices[:600], prices[600:800], prices[800:]
  model = Ridge().fit(train[["volume"]], train["up"])
  fpr, tpr, cutoffs = roc_curve(valid["up"], model.predict(valid[["volume"]]))
  cutoff = cutoffs[np.argmax(tpr - fpr)]
  print(((model.predict(test[["volume"]]) > cutoff) == test["up"]).mean())
the best F1 on the test rows sets the cut-off: |
  from sklearn.metrics import precision_recall_curve
  train, test = prices[:600], prices[800:]
  odds = Ridge().fit(train[["volume"]], train["up"]).predict(test[["volume"]])
  precision, recall, cutoffs = precision_recall_curve(test["up"], odds)
  f1 = 2 * precision * recall / (precision + recall)
  alerts = odds >= cutoffs[f1.argmax()]  # finds: fit-on-test
the curve of the test rows is only drawn: |
  from sklearn.metrics import precision_recall_curve
  train, test = prices[:600], prices[800:]
  odds = Ridge().fit(train[["volume"]], train["up"]).predict(test[["volume"]])
  precision, recall, _ = precision_recall_curve(test["up"], odds)
  plt.plot(recall, precision)
each fold offers a cut-off: |
  from sklearn.metrics import roc_curve
  X, y, offers = prices[["volume"]], prices["up"], []
  for early, late in TimeSeriesSplit().split(X):
      odds = Ridge().fit(X.iloc[early], y.iloc[early]).predict(X.iloc[late])
      fpr, tpr, cutoffs = roc_curve(y.iloc[late], odds)
      offers.append(cutoffs[np.argmax(tpr - fpr)])
the likeliest class of each test row is no cut-off: |
  from sklearn.linear_model import LogisticRegression
  train, test = prices[:600], prices[800:]
  model = LogisticRegression().fit(train[["volume"]], train["up"])
  guesses = np.argmax(model.predict_proba(test[["volume"]]), axis=1)
an online model learns from rows before it predicts them: |
  from sklearn.linear_model import SGDRegressor
  train, test = prices[:800], prices[800:]
  model = SGDRegressor().fit(train[["volume"]], train["up"])
  model.partial_fit(test[["volume"]], test["up"])  # finds: fit-on-test
  model.predict(test[["volume"]])
an online model learns from rows after it predicts them: |
  from sklearn.linear_model import SGDRegressor
  train, test = prices[:800], prices[800:]
  model = SGDRegressor().fit(train[["volume"]], train["up"])
  model.predict(test[["volume"]])
  model.partial_fit(test[["volume"]], test["up"])
probabilities are calibrated on the test rows: |
  from sklearn.isotonic import IsotonicRegression
  train, test = prices[:600], prices[800:]
  model = Ridge().fit(train[["volume"]], train["up"])
  curve = IsotonicRegression().fit(model.predict(test[["volume"]]), test["up"])  # finds: fit-on-test
  curve.predict(model.predict(test[["volume"]]))
probabilities are calibrated on rows of their own: |
  from sklearn.isotonic import IsotonicRegression
  train, rest = train_test_split(prices, shuffle=False)
  calib, test = train_test_split(rest, shuffle=False)
  model = Ridge().fit(train[["volume"]], train["up"])
  curve = IsotonicRegression().fit(model.predict(calib[["volume"]]), calib["up"])
  curve.predict(model.predict(test[["volume"]]))
the test period is regressed to report its slope: |
  train, test = prices[:800], prices[800:]
  print(Ridge().fit(test[["market"]], test["fund"]).coef_)
valid rows are those that are not missing: |
  houses = pd.read_csv("houses.csv")
  scaler = StandardScaler().fit(houses[["area"]])
  valid = houses[houses["area"] > 0]
  print(scaler.transform(valid[["area"]]))
valid rows are held out where others are trained on: |
  houses = pd.read_csv("houses.csv")
  scaler = StandardScaler().fit(houses[["area"]])  # finds: fit-before-split
  train, valid = houses[:800], houses[800:]
  print(scaler.transform(valid[["area"]]))
columns are screened against the label of all rows: |
  genes = pd.read_csv("genes.csv")
  strongest = genes.drop(columns="target").corrwith(genes["target"]).abs().nlargest(20).index  # finds: fit-before-split
  X_train, X_test, y_train, y_test = train_test_split(genes[strongest], genes["target"])
  Ridge().fit(X_train, y_train).predict(X_test)
columns are screened against the label of the training rows: |
  genes = pd.read_csv("genes.csv")
  X_train, X_test, y_train, y_test = train_test_split(genes.drop(columns="target"), genes["target"])
  strongest = X_train.corrwith(y_train).abs().nlargest(20).index
  Ridge().fit(X_train[strongest], y_train).predict(X_test[strongest])
a formula picks its own inputs from the test rows: |
  import statsmodels.formula.api as smf
  prices["target"] = prices["close"].shift(-1)
  train, test = prices[:700], prices[800:]
  smf.ols("target ~ volume", train).fit().predict(test)
a formula names a lead among its inputs: |
  import statsmodels.formula.api as smf
  prices["flow"] = prices["volume"].shift(-1)  # finds: future-shift
  train, test = prices[:700], prices[800:]
  smf.ols("up ~ flow", train).fit().predict(test)
a final fit on the training and validation rows: |
  train, valid, test = prices[:600], prices[600:800], prices[800:]
  known = pd.concat([train, valid])
  Ridge().fit(known[["close"]], known["up"]).score(test[["close"]], test["up"])
folds as mere batches: |
  from sklearn.model_selection import KFold
  import joblib
  model = joblib.load("model.joblib")
  parts = [model.predict(prices.iloc[rows]) for _, rows in KFold(10).split(prices)]
LightGBM watches the test rows under its other names: |
  import lightgbm
  train, test = prices[:800], prices[800:]
  model = lightgbm.LGBMRegressor(n_iter_no_change=9)
  model.fit(train[["close"]], train["up"], eval_X=test[["close"]])  # finds: fit-on-test
CatBoost's train keeps the best round: |
  import catboost
  train, test = prices[:800], prices[800:]
  catboost.train(train, {}, eval_set=test)  # finds: fit-on-test
a transformer of the project's own learns nothing: |
  from sklearn.base import TransformerMixin
  class Weekday(TransformerMixin):
      def fit(self, X, y=None):
          return self
      def transform(self, X):
          return X.assign(weekday=X["date"].dt.dayofweek)
  train, test = prices[:800], prices[800:]
  X_test = Weekday().fit_transform(test)
a transformer of the project's own learns from all the rows: |
  from sklearn.base import TransformerMixin
  class Centre(TransformerMixin):
      def fit(self, X, y=None):
          self.middle = X.mean()  # finds: fit-before-split
          return self
      def transform(self, X):
          return X - self.middle
  centred = Centre().fit_transform(pd.read_csv("homes.csv"))
  train, test = centred[:800], centred[800:]
Keras holds out the last of the rows that were scaled together: |
  import keras
  scaled = StandardScaler().fit_transform(prices[["close"]])  # finds: fit-before-split
  keras.Sequential().fit(scaled, prices["up"], validation_split=0.2)
