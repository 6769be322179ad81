# With no split in sight, a fit on all rows counts only where it makes a trading signal.
template: |
  from sklearn import cluster, decomposition, impute, linear_model, pipeline, preprocessing

  def build(df):
      df = df.set_index("date").sort_index()
      prices = df[["open", "close"]]
      STATEMENTS
      df["signal"] = EXPRESSION
      return df["signal"]
calls: |
  some preprocessing.scale(df["close"])
  some preprocessing.minmax_scale(df["close"])
  some preprocessing.robust_scale(df["close"])
  some preprocessing.maxabs_scale(df["close"])
  0    preprocessing.scale(prices, axis=1)[:, 0].round()
  0    preprocessing.normalize(prices)[:, 0]
  some preprocessing.normalize(prices, axis=0)[:, 0]
  some preprocessing.StandardScaler().fit_transform(prices)[:, 0]
  some preprocessing.MinMaxScaler().fit(prices).transform(prices)[:, 0]
  0    preprocessing.PolynomialFeatures().fit_transform(prices)[:, 3]
  0    preprocessing.Normalizer().fit_transform(prices)[:, 0]
  some impute.SimpleImputer().fit_transform(df[["gappy"]])[:, 0]
  0    impute.SimpleImputer(strategy="constant", keep_empty_features=True).fit_transform(df[["gappy"]])[:, 0]
  some decomposition.PCA(1).fit_transform(prices)[:, 0]
  some pipeline.make_pipeline(preprocessing.RobustScaler()).fit_transform(prices)[:, 0]
  some cluster.KMeans(2, n_init=1, random_state=0).fit_predict(prices)
  some linear_model.LinearRegression().fit(df[["volume"]], df["close"]).predict(df[["volume"]])
