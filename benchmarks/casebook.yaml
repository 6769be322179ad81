# Short leaky and clean files, model-written and model-labelled without sight of leaklint's code.
# In a leaky one, `# LEAK` marks each statement where its one mistake may be reported.

leaky/backward-fill__chain_after_join: |
  def build_features(freight, diesel):
      return (
          freight.sort_index()
          .join(diesel["price"].rename("diesel"))
          .assign(diesel=lambda d: d["diesel"].bfill(limit=6))  # LEAK
          .assign(margin=lambda d: d["rate"] - 0.4 * d["diesel"])
      )

leaky/backward-fill__polars_strategy_argument: |
  import polars as pl

  def patch(frame: pl.DataFrame, how: str = "forward") -> pl.DataFrame:
      return frame.sort("bond", "date").with_columns(pl.col("ytm").fill_null(strategy=how).over("bond"))  # LEAK


  quotes = pl.read_parquet("quotes.parquet")
  patch(quotes, how="backward").write_parquet("bond_features.parquet")  # LEAK

leaky/backward-fill__resample_nearest: |
  import pandas as pd
  from sklearn.linear_model import Lasso

  survey = pd.read_csv("confiance.csv", index_col="publie_le", parse_dates=True).sort_index()
  hebdo = survey.resample("W").nearest()  # LEAK
  ventes = pd.read_csv("ventes.csv", index_col="semaine", parse_dates=True).sort_index().join(hebdo).dropna()
  Lasso().fit(ventes[["indice", "prix"]], ventes["unites"])  # LEAK

leaky/backward-fill__spline_in_group: |
  import pandas as pd
  import xgboost as xgb

  trees = pd.read_csv("dendrometer.csv", parse_dates=["date"]).sort_values(["tree_id", "date"])
  trees["girth"] = trees.groupby("tree_id")["girth"].transform(lambda s: s.interpolate("pchip"))  # LEAK
  flush = trees["date"].where(trees["bud_burst"]).groupby(trees["tree_id"]).bfill()
  wait = (flush - trees["date"]).dt.days
  xgb.XGBRegressor().fit(trees.loc[wait.notna(), ["girth", "temp"]], wait.dropna())  # LEAK

leaky/centered-window__convolution_filter_two_sided: |
  import numpy as np
  import pandas as pd
  from statsmodels.tsa.filters.filtertools import convolution_filter


  def jobs_features(claims: pd.Series):
      claims = claims.sort_index()
      trend = convolution_filter(claims, np.ones(9) / 9)  # LEAK
      return pd.DataFrame({"claims": claims, "surprise": claims - trend})

leaky/centered-window__hp_credit_gap: |
  import pandas as pd
  import statsmodels.api as sm
  from statsmodels.tsa.filters.hp_filter import hpfilter

  credit = pd.read_csv("credit_to_gdp.csv", index_col="quarter", parse_dates=True).sort_index()
  ratio = credit["ratio"]
  credit["gap"] = hpfilter(ratio, lamb=400_000)[0]  # LEAK
  credit = credit.dropna()
  sm.Probit(credit["stress"], sm.add_constant(credit[["gap"]])).fit()  # LEAK

leaky/centered-window__maximum_filter_swing: |
  import pandas as pd
  from sklearn.ensemble import RandomForestClassifier
  from scipy import ndimage

  fx = pd.read_csv("audusd.csv", parse_dates=["time"]).sort_values("time")
  top = ndimage.maximum_filter1d(fx["high"].to_numpy(), size=21) == fx["high"].to_numpy()  # LEAK
  fx["mom"] = fx["close"].pct_change(10).fillna(0)
  fx["top"] = top  # LEAK
  RandomForestClassifier().fit(fx[["mom", "top"]], fx["close"].shift(-1) > fx["close"])  # LEAK

leaky/centered-window__polars_centered_median: |
  import lightgbm as lgb
  import polars as pl

  SPAN = 13


  def smooth(name: str) -> pl.Expr:
      return pl.col(name).rolling_median(SPAN, center=True).over("probe")  # LEAK


  tanks = pl.read_parquet("tanks.parquet").sort("probe", "time").with_columns(o2s=smooth("o2"))  # LEAK
  lgb.LGBMRegressor().fit(tanks.select("o2s", "temp"), tanks["feed_kg"])  # LEAK

leaky/centered-window__savgol_per_entity: |
  import pandas as pd
  from sklearn.neural_network import MLPRegressor
  from scipy.signal import savgol_filter

  cells = pd.read_csv("cycles.csv").sort_values(["cell_id", "cycle"])
  capacity = cells.groupby("cell_id")["capacity"]
  cells["c"] = capacity.transform(lambda s: savgol_filter(s, 15, 2))  # LEAK
  net = MLPRegressor().fit(cells[["c", "resistance"]], cells["cycles_left"])  # LEAK

leaky/fit-before-split__power_transform_then_year_split: |
  import pandas as pd
  from sklearn.linear_model import Ridge
  from sklearn.preprocessing import PowerTransformer

  crop = pd.read_csv("harvests.csv").sort_values(["year", "district"])
  X = PowerTransformer().fit_transform(crop[["rain", "heat_days"]])  # LEAK
  early = (crop["year"] < 2015).to_numpy()
  model = Ridge().fit(X[early], crop["tonnes"][early])
  print(model.score(X[~early], crop["tonnes"][~early]))

leaky/fit-before-split__rfe_before_folds: |
  from sklearn.feature_selection import RFE
  from sklearn.linear_model import Ridge
  from sklearn.model_selection import TimeSeriesSplit, cross_val_score

  def evaluate(plant, cols):
      plant = plant.sort_values("timestamp")
      X, y = plant[cols], plant["purity"]
      X = RFE(Ridge(), n_features_to_select=5).fit_transform(X, y)  # LEAK
      model = Ridge()
      return cross_val_score(model, X, y, cv=TimeSeriesSplit(5))

leaky/fit-before-split__scaler_dict_per_column: |
  from sklearn.preprocessing import MinMaxScaler
  from sklearn.svm import SVR

  class Experiment:
      def __init__(self, frame, cut="2022-01-01"):
          frame = frame.sort_index()
          self.scalers = {}
          for name in ["load", "temp"]:
              self.scalers[name] = MinMaxScaler().fit(frame[[name]])  # LEAK
              frame[name] = self.scalers[name].transform(frame[[name]])  # LEAK
          self.train, self.test = frame[frame.index < cut], frame[frame.index >= cut]

      def score(self):
          model = SVR().fit(self.train[["load", "temp"]], self.train["price"])
          return model.score(self.test[["load", "temp"]], self.test["price"])

leaky/fit-before-split__scaler_on_vstack: |
  import numpy as np
  import pandas as pd
  from sklearn.ensemble import IsolationForest
  from sklearn.metrics import roc_auc_score
  from sklearn.preprocessing import MaxAbsScaler

  heart = pd.read_csv("ward.csv", parse_dates=["time"]).sort_values("time")
  train, test = np.split(heart[["hr", "spo2"]].to_numpy(), [8000])
  scaler = MaxAbsScaler().fit(np.vstack([train, test]))  # LEAK
  detector = IsolationForest().fit(scaler.transform(train))
  print(roc_auc_score(heart["alarm"].iloc[8000:], -detector.score_samples(scaler.transform(test))))

leaky/fit-on-test__best_alpha_by_test_score: |
  import numpy as np
  import pandas as pd
  from sklearn.linear_model import Lasso
  from sklearn.metrics import mean_absolute_error

  ice = pd.read_csv("ice_cream.csv", parse_dates=["date"]).sort_values("date")
  X, y = ice[["temp", "price"]], ice["tubs"]
  X_train, y_train = X[:600], y[:600]
  X_test, y_test = X[800:], y[800:]
  best, best_error = None, np.inf
  for alpha in (0.01, 0.1, 1, 10):
      model = Lasso(alpha).fit(X_train, y_train)
      error = mean_absolute_error(y_test, model.predict(X_test))  # LEAK
      if error < best_error:  # LEAK
          best, best_error = model, error  # LEAK
  print("test error", mean_absolute_error(y_test, best.predict(X_test)))  # LEAK

leaky/fit-on-test__lgb_callback_on_holdout: |
  import lightgbm as lgb
  from sklearn.metrics import mean_squared_error

  def run(ferry, cols):
      ferry = ferry.sort_values("date")
      train, test = ferry.iloc[:-120], ferry.iloc[-120:]
      watch = lgb.Dataset(test[cols], test["cars"])  # LEAK
      hooks = [lgb.early_stopping(40)]  # LEAK
      model = lgb.train({}, lgb.Dataset(train[cols], train["cars"]), 500, valid_sets=[watch], callbacks=hooks)  # LEAK
      return mean_squared_error(test["cars"], model.predict(test[cols]))

leaky/fit-on-test__pca_fitted_on_test: |
  import pandas as pd
  from sklearn.decomposition import PCA
  from sklearn.linear_model import LinearRegression

  curve = pd.read_csv("swap_curve.csv", index_col="date", parse_dates=True).sort_index()
  tenors = ["y1", "y2", "y5", "y10", "y30"]
  train, test = curve.loc[:"2019"], curve.loc["2020":]
  pca = PCA(3).fit(train[tenors])
  model = LinearRegression().fit(pca.transform(train[tenors]), train["mortgage_rate"])
  factors = PCA(3).fit(test[tenors]).transform(test[tenors])  # LEAK
  print(model.score(factors, test["mortgage_rate"]))

leaky/future-shift__concat_of_shifts: |
  import numpy as np
  import pandas as pd
  from sklearn.linear_model import Ridge

  inflow = pd.read_csv("sewer.csv", index_col="time", parse_dates=True).sort_index()
  before = pd.concat([inflow["rain"].shift(k) for k in (0, 1, 2)], axis=1)
  after = pd.concat([inflow["flow"].shift(-k) for k in (1, 2, 3)], axis=1)  # LEAK
  ok = before.notna().all(axis=1) & after.notna().all(axis=1)
  X = np.hstack([before[ok], after[ok]])  # LEAK
  Ridge().fit(X, inflow.loc[ok, "overflow"])  # LEAK

leaky/future-shift__date_moved_back_then_merged: |
  import pandas as pd

  def pharmacy_features(sales):
      other = sales[["shop", "date", "packs"]].rename(columns={"packs": "packs_other_week"})
      other["date"] = other["date"] - pd.Timedelta(days=7)  # LEAK
      return sales.merge(other, on=["shop", "date"], how="left")  # LEAK

leaky/future-shift__method_with_negated_argument: |
  class Kitchen:
      def __init__(self, covers):
          self.table = covers.sort_values(["restaurant", "date"])

      def offset(self, column, days):
          return self.table.groupby("restaurant")[column].shift(days)  # LEAK

      def features(self, back=7):
          return self.table[["restaurant", "date"]].assign(week_ago=self.offset("covers", -back))  # LEAK

leaky/future-shift__next_day_gate_on_signal: |
  import pandas as pd

  bars = pd.read_csv("soy.csv", index_col="date", parse_dates=True).sort_index()
  dip = bars["close"] < bars["close"].rolling(10).min().shift()
  bounce = bars["close"].shift(-1) > bars["close"]  # LEAK
  bars["signal"] = (dip & bounce).astype(int)  # LEAK
  print("hit rate", bounce[dip].mean())
  print((bars["signal"].shift() * bars["close"].pct_change()).sum())

leaky/future-shift__np_diff_appended: |
  import numpy as np
  import pandas as pd
  from sklearn.linear_model import HuberRegressor

  zink = pd.read_csv("zink.csv", parse_dates=["dag"]).sort_values("dag")
  lager = zink["lager"].to_numpy(dtype=float)
  zink["endring"] = np.diff(lager, append=np.nan)  # LEAK
  zink["u"] = zink["pris"].pct_change().shift(-1)
  zink = zink.dropna()
  HuberRegressor().fit(zink[["endring", "volum"]], zink["u"])  # LEAK

leaky/future-shift__polars_shift_keyword: |
  import polars as pl

  def lift_features(rides: pl.DataFrame) -> pl.DataFrame:
      rides = rides.sort("lift", "hour")
      return rides.with_columns(
          neighbour=pl.col("scans").shift(n=-2, fill_value=0).over("lift"),  # LEAK
      )

leaky/future-shift__rolling_then_pulled_back: |
  import pandas as pd
  from sklearn.svm import SVC

  mare = pd.read_csv("mare.csv", parse_dates=["giorno"]).sort_values("giorno")
  mare["a"] = mare["vento"].rolling(5).max()
  mare["b"] = mare["onda"].rolling(5).max().shift(-5)  # LEAK
  mare = mare.dropna()
  SVC().fit(mare[["a", "b"]], mare["chiuso"])  # LEAK

leaky/implicit-folds__gradient_boosting_patience: |
  from sklearn.ensemble import GradientBoostingRegressor

  def train(tolls):
      tolls = tolls.sort_values("date")
      tolls["usual"] = tolls["vehicles"].shift(1).ewm(span=14).mean()
      tolls = tolls.dropna()
      model = GradientBoostingRegressor(n_estimators=2000, n_iter_no_change=10)  # LEAK
      return model.fit(tolls[["usual", "holiday"]], tolls["vehicles"])  # LEAK

leaky/implicit-folds__halving_search_integer: |
  import pandas as pd
  from sklearn.svm import SVR
  from sklearn.experimental import enable_halving_search_cv  # noqa: F401
  from sklearn.model_selection import HalvingGridSearchCV

  FOLDS = 4
  park = pd.read_csv("parking.csv", index_col="time", parse_dates=True).sort_index()
  park["hour_ago"] = park["free"].shift(4)
  park = park.dropna()
  search = HalvingGridSearchCV(SVR(), {"C": [1, 10, 100]}, cv=FOLDS)  # LEAK
  search.fit(park[["hour_ago", "rain"]], park["free"])  # LEAK

leaky/implicit-folds__xgb_cv_nfold: |
  import pandas as pd
  import xgboost as xgb

  blood = pd.read_csv("donations.csv", parse_dates=["week"]).sort_values("week")
  blood["l1"], blood["l52"] = blood["units"].shift(1), blood["units"].shift(52)
  matrix = xgb.DMatrix(blood[["l1", "l52"]], label=blood["units"])
  result = xgb.cv({"max_depth": 3}, matrix, num_boost_round=200, nfold=5)  # LEAK
  print(result.tail(1))

leaky/lagged-label__difference_keeps_forward_return: |
  import lightgbm as lgb

  def fit(panel):
      panel = panel.sort_values(["code", "date"])
      panel["r5"] = panel.groupby("code")["close"].shift(-5) / panel["close"] - 1  # LEAK
      panel["top"] = panel.groupby("date")["r5"].rank(pct=True) > 0.8
      cols = panel.columns.difference(["code", "date", "top"])  # LEAK
      return lgb.LGBMClassifier().fit(panel[cols], panel["top"])  # LEAK

leaky/lagged-label__filter_like_catches_label: |
  import pandas as pd
  from sklearn.ensemble import ExtraTreesRegressor

  co2 = pd.read_csv("rooms.csv", index_col="time", parse_dates=True).sort_index()
  for k in (1, 2, 6):
      co2[f"ppm_{k}"] = co2["level"].shift(k)
  co2["ppm_later"] = co2["level"].shift(-6)  # LEAK
  co2 = co2.dropna()
  X = co2.filter(like="ppm_")  # LEAK
  ExtraTreesRegressor().fit(X, co2["ppm_later"])  # LEAK

leaky/lagged-label__polars_label_diff: |
  import polars as pl
  from sklearn.linear_model import Ridge

  rent = pl.read_parquet("tenancies.parquet").sort("unit", "month")
  rent = rent.with_columns(v=pl.col("arrears").shift(-3).over("unit"))  # LEAK
  rent = rent.with_columns(seen=pl.col("v").shift(1).over("unit")).drop_nulls()  # LEAK
  Ridge().fit(rent.select("seen", "rent"), rent["v"])  # LEAK

leaky/lagged-label__smoothed_label_short_shift: |
  import pandas as pd
  from sklearn.linear_model import ElasticNet

  AHEAD = 8
  ads = pd.read_csv("campaigns.csv").sort_values(["campaign", "week"])
  ads["k"] = ads.groupby("campaign")["signups"].shift(-AHEAD)  # LEAK
  ads["m"] = ads.groupby("campaign")["k"].transform(lambda s: s.shift(AHEAD // 2).ewm(span=4).mean())  # LEAK
  ads = ads.dropna()
  ElasticNet().fit(ads[["m", "budget"]], ads["k"])  # LEAK

leaky/no-gap__grid_search_without_gap: |
  import numpy as np
  from sklearn.linear_model import Ridge
  from sklearn.model_selection import GridSearchCV, TimeSeriesSplit

  def tune(nickel, days=10):
      nickel = nickel.sort_index()
      nickel["s"] = np.log(nickel["close"].shift(-days) / nickel["close"])
      nickel = nickel.dropna()
      search = GridSearchCV(Ridge(), {"alpha": [0.1, 10]}, cv=TimeSeriesSplit(5))  # LEAK
      return search.fit(nickel[["stocks", "basis"]], nickel["s"])  # LEAK

leaky/no-gap__positional_cut: |
  import pandas as pd
  from sklearn.linear_model import Ridge

  wells = pd.read_csv("aquifer.csv", parse_dates=["date"]).sort_values("date")
  X = wells[["level", "pumping"]].to_numpy()[:-60]
  y = wells["level"].shift(-60).to_numpy()[:-60]
  cut = int(len(X) * 0.7)
  X_train, y_train = X[:cut], y[:cut]  # LEAK
  X_test, y_test = X[cut:], y[cut:]  # LEAK
  print(Ridge().fit(X_train, y_train).score(X_test, y_test))  # LEAK

leaky/no-gap__yearly_refit: |
  import pandas as pd
  from sklearn.linear_model import Ridge

  def walk(panel):
      panel = panel.sort_values(["isin", "date"])
      panel["out"] = panel.groupby("isin")["price"].shift(-63) / panel["price"] - 1
      panel["closes"] = panel.groupby("isin")["date"].shift(-63)
      panel = panel.dropna()
      for start in pd.date_range("2015", "2022", freq="YS"):
          train = panel[panel["date"] < start]  # LEAK
          test = panel[(panel["date"] >= start) & (panel["date"] < start + pd.DateOffset(years=1))]  # LEAK
          model = Ridge().fit(train[["value", "size"]], train["out"])  # LEAK
          print(start.year, model.score(test[["value", "size"]], test["out"]))

leaky/post-outcome__list_built_from_parts: |
  import pandas as pd
  from sklearn.ensemble import RandomForestClassifier

  BORROWER = ["annual_inc", "dti", "revol_util"]
  PAYMENTS = ["total_pymnt_inv", "total_rec_late_fee"]  # LEAK


  def fit(path):
      loans = pd.read_csv(path, usecols=BORROWER + PAYMENTS + ["loan_status"]).dropna()  # LEAK
      bad = loans["loan_status"] == "Charged Off"
      print(loans.loc[bad, PAYMENTS].describe())
      return RandomForestClassifier().fit(loans[BORROWER + PAYMENTS], bad)  # LEAK

leaky/post-outcome__months_to_last_payment: |
  import pandas as pd
  import statsmodels.api as sm

  loans = pd.read_csv("lc_2015.csv", parse_dates=["issue_d", "last_pymnt_d", "earliest_cr_line"])
  loans["file_age"] = (loans["issue_d"] - loans["earliest_cr_line"]).dt.days
  loans["span"] = (loans["last_pymnt_d"] - loans["issue_d"]).dt.days  # LEAK
  bad = loans["loan_status"].eq("Charged Off")
  sm.Logit(bad, sm.add_constant(loans[["file_age", "span", "int_rate"]])).fit()  # LEAK

leaky/post-outcome__recovery_flag_tensor: |
  import pandas as pd
  import torch

  loans = pd.read_parquet("lending_club.parquet")
  y = torch.tensor((loans["loan_status"] == "Charged Off").to_numpy()).float()
  loans["touched"] = (loans["collection_recovery_fee"] > 0).astype(float)  # LEAK
  X = torch.tensor(loans[["dti", "int_rate", "touched"]].to_numpy()).float()  # LEAK
  net = torch.nn.Linear(3, 1)
  torch.nn.functional.binary_cross_entropy_with_logits(net(X).squeeze(), y).backward()  # LEAK

leaky/resample-before-split__borderline_in_helper: |
  import pandas as pd
  from sklearn.linear_model import LogisticRegression
  from sklearn.metrics import f1_score
  from imblearn.over_sampling import BorderlineSMOTE


  def even_out(X, y):
      return BorderlineSMOTE(random_state=0).fit_resample(X, y)  # LEAK


  wafers = pd.read_csv("secom.csv", parse_dates=["time"]).sort_values("time")
  X, y = wafers[["s1", "s2", "s3"]].to_numpy(), wafers["fail"].to_numpy()
  X, y = even_out(X, y)  # LEAK
  model = LogisticRegression().fit(X[:1000], y[:1000])
  print(f1_score(y[1000:], model.predict(X[1000:])))

leaky/resample-before-split__oversampler_then_unshuffled_split: |
  import pandas as pd
  from sklearn.ensemble import ExtraTreesClassifier
  from sklearn.model_selection import train_test_split
  from imblearn.over_sampling import RandomOverSampler

  slides = pd.read_csv("landslides.csv", parse_dates=["date"]).sort_values("date")
  X, y = slides[["rain_3d", "soil"]], slides["slide"]
  X, y = RandomOverSampler().fit_resample(X, y)  # LEAK
  Xa, Xb, ya, yb = train_test_split(X, y, shuffle=False)
  print(ExtraTreesClassifier().fit(Xa, ya).score(Xb, yb))

leaky/row-gaps__label_after_status_filter: |
  def make_labels(tape):
      tape = tape.sort_values(["contract", "month"])
      tape = tape[tape["balance"] > 100].copy()  # LEAK
      tape["late_in_6_months"] = tape.groupby("contract")["dpd"].shift(-6)  # LEAK
      return tape

leaky/row-gaps__outliers_removed_first: |
  def footfall_features(gate):
      gate = gate.sort_values(["gate_id", "date"])
      gate = gate[gate["entries"] < 50_000].copy()  # LEAK
      gate["entries_364d_ago"] = gate.groupby("gate_id")["entries"].shift(364)  # LEAK
      return gate

leaky/row-gaps__polars_drop_nulls_first: |
  import polars as pl

  def yield_features(cows: pl.DataFrame) -> pl.DataFrame:
      return (
          cows.sort("cow", "date")
          .drop_nulls("litres")  # LEAK
          .with_columns(litres_7_days_ago=pl.col("litres").shift(7).over("cow"))
      )

leaky/same-bar__close_signal_earns_open_to_close: |
  import numpy as np

  def day_trade(bars):
      bars = bars.sort_index()
      signal = np.sign(bars["close"] - bars["close"].shift(1))
      session = bars["close"] / bars["open"] - 1
      strategy_returns = signal * session  # LEAK
      return strategy_returns.sum()

leaky/same-bar__panel_signal_times_return: |
  import numpy as np

  def backtest(panel):
      panel = panel.sort_values(["ticker", "date"])
      close = panel.groupby("ticker")["close"]
      panel["ret"] = close.pct_change()
      panel["position"] = np.sign(close.pct_change(5))
      panel["pnl"] = panel["position"] * panel["ret"]  # LEAK
      return panel.groupby("date")["pnl"].mean().cumsum()

leaky/same-bar__where_mask: |
  import pandas as pd

  dax = pd.read_csv("dax.csv", index_col="Datum", parse_dates=True).sort_index()
  investiert = dax["Schluss"] > dax["Schluss"].rolling(200).mean()
  rendite = dax["Schluss"] / dax["Schluss"].shift(1) - 1
  depot = (1 + rendite.where(investiert, 0)).cumprod()  # LEAK
  depot.plot()

leaky/shuffled-cv__aliased_split_stratified: |
  import pandas as pd
  from sklearn.svm import SVC
  from sklearn import model_selection as ms

  frost = pd.read_csv("vineyard.csv", parse_dates=["night"]).sort_values("night")
  frost["chill"] = frost["tmin"].shift(1).rolling(5).mean()
  rows = frost.dropna()
  X, y = rows[["chill", "dew"]], rows["frost"]
  X1, X2, y1, y2 = ms.train_test_split(X, y, stratify=y)  # LEAK
  print(SVC().fit(X1, y1).score(X2, y2))

leaky/shuffled-cv__cross_val_predict_kfold: |
  import pandas as pd
  from sklearn.metrics import r2_score
  from sklearn.model_selection import KFold, cross_val_predict
  from sklearn.neighbors import KNeighborsRegressor

  funds = pd.read_parquet("reits.parquet").sort_values(["ticker", "date"])
  funds["mom"] = funds.groupby("ticker")["price"].pct_change(12)
  funds = funds.dropna().sort_values("date")
  cv = KFold(5, shuffle=True, random_state=7)  # LEAK
  guess = cross_val_predict(KNeighborsRegressor(), funds[["mom", "ltv"]], funds["spread"], cv=cv)  # LEAK
  print(r2_score(funds["spread"], guess))

leaky/shuffled-cv__permutation_indices: |
  import numpy as np
  import pandas as pd
  from sklearn.ensemble import RandomForestRegressor

  river = pd.read_csv("nitrate.csv", parse_dates=["date"]).sort_values("date")
  river["wet"] = river["rain"].rolling(30, min_periods=1).sum()
  X, y = river[["wet", "flow"]].to_numpy(), river["nitrate"].to_numpy()
  order = np.arange(len(X))
  np.random.shuffle(order)  # LEAK
  a, b = order[:1500], order[1500:]  # LEAK
  print(RandomForestRegressor().fit(X[a], y[a]).score(X[b], y[b]))  # LEAK

leaky/snapshot-join__asof_direction_constant: |
  import pandas as pd
  from sklearn.ensemble import GradientBoostingRegressor

  MATCH = {"on": "time", "by": "furnace", "direction": "nearest"}  # LEAK

  heats = pd.read_parquet("heats.parquet").sort_values("time")
  assays = pd.read_parquet("assays.parquet").sort_values("time")
  table = pd.merge_asof(heats, assays, **MATCH).dropna()  # LEAK
  GradientBoostingRegressor().fit(table[["carbon", "power"]], table["tap_temp"])  # LEAK

leaky/snapshot-join__max_date_filter: |
  import pandas as pd
  from sklearn.linear_model import LogisticRegression

  staff = pd.read_parquet("staff_monthly.parquet").sort_values(["employee_id", "month"])
  latest = staff[staff["month"] == staff["month"].max()]  # LEAK
  staff = staff.drop(columns="grade").merge(latest[["employee_id", "grade"]], on="employee_id")  # LEAK
  model = LogisticRegression().fit(staff[["grade", "overtime"]], staff["sick"])  # LEAK

leaky/snapshot-join__polars_dynamic_left_label: |
  import polars as pl

  def tick_features(ticks: pl.DataFrame) -> pl.DataFrame:
      ticks = ticks.sort("ts")
      bars = ticks.group_by_dynamic("ts", every="5m").agg(bar_high=pl.col("price").max())  # LEAK
      return ticks.join_asof(bars, on="ts")  # LEAK

leaky/snapshot-join__transform_last: |
  import pandas as pd

  def account_features(history):
      history = history.sort_values(["account_id", "date"])
      history["segment"] = history.groupby("account_id")["segment"].transform("last")  # LEAK
      return pd.get_dummies(history, columns=["segment"])

leaky/target-in-window__grouped_rolling_max: |
  import lightgbm as lgb
  import pandas as pd

  TARGET = "bikes"
  docks = pd.read_parquet("docks.parquet").sort_values(["dock", "hour"])
  docks["prev"] = docks.groupby("dock")[TARGET].shift()
  docks["peak"] = docks.groupby("dock")[TARGET].rolling(24).max().reset_index(level=0, drop=True)  # LEAK
  lgb.LGBMRegressor().fit(docks[["prev", "peak"]], docks[TARGET])  # LEAK

leaky/target-in-window__month_to_date_total: |
  from sklearn.ensemble import RandomForestRegressor

  def fit(caixa):
      caixa = caixa.sort_values("data")
      mes = caixa.groupby(caixa["data"].dt.to_period("M"))["receita"]
      caixa["acumulado"] = mes.cumsum()  # LEAK
      caixa["dia"] = caixa["data"].dt.day
      return RandomForestRegressor().fit(caixa[["acumulado", "dia"]], caixa["receita"])  # LEAK

leaky/target-in-window__polars_ewm_of_target: |
  import polars as pl
  from sklearn.linear_model import PoissonRegressor

  mail = pl.read_csv("tickets.csv", try_parse_dates=True).sort("date")
  mail = mail.with_columns(pl.col("opened").ewm_mean(span=7).alias("pace")).drop_nulls()  # LEAK
  X, y = mail.select("pace", "release").to_numpy(), mail.get_column("opened").to_numpy()  # LEAK
  PoissonRegressor().fit(X, y)  # LEAK

leaky/ungrouped__grouped_by_date_not_entity: |
  import pandas as pd

  kab = pd.read_csv("harga_beras.csv", parse_dates=["date"]).sort_values(["market_id", "date"])
  kab["relatif"] = kab["price"] / kab.groupby("date")["price"].transform("median")
  kab["kemarin"] = kab.groupby("date")["price"].shift(1)  # LEAK
  kab.to_parquet("features.parquet")

leaky/ungrouped__polars_forward_fill_missing_over: |
  import polars as pl

  def press_features(log: pl.LazyFrame) -> pl.LazyFrame:
      log = log.sort("machine_id", "timestamp")
      return log.with_columns(
          pl.col("strokes").diff().over("machine_id").alias("rate"),
          pl.col("oil_temp").forward_fill(),  # LEAK
      )

leaky/ungrouped__stacked_then_ewm: |
  import pandas as pd

  px = pd.read_parquet("closes.parquet").sort_values("date").pivot(index="date", columns="ticker", values="close")
  risk = px.pct_change().stack().ewm(span=30).std()  # LEAK
  risk.rename("risk").reset_index().to_parquet("features/risk.parquet")

leaky/ungrouped__stored_groupby_forgotten: |
  def rider_features(trips):
      trips = trips.sort_values(["courier_id", "day"])
      by_courier = trips.groupby("courier_id")
      for n in (3, 14):
          trips[f"drops_{n}"] = by_courier["drops"].transform(lambda s: s.rolling(n).sum())
      trips["best_so_far"] = trips["drops"].cummax()  # LEAK
      return trips

leaky/ungrouped__ta_on_panel: |
  import pandas as pd
  from ta.momentum import RSIIndicator

  book = pd.read_csv("bist.csv", parse_dates=["date"]).sort_values(["symbol", "date"])
  book["ret"] = book.groupby("symbol")["close"].pct_change()
  book["rsi"] = RSIIndicator(book["close"], 14).rsi()  # LEAK
  book.to_csv("features.csv", index=False)

leaky/unsorted__descending_index_ewm: |
  import pandas as pd

  def make_features(path):
      vix = pd.read_csv(path, index_col="date", parse_dates=True).sort_index(ascending=False)  # LEAK
      vix["calm"] = vix["close"].ewm(span=10).mean()  # LEAK
      return vix

leaky/unsorted__sampled_in_loader: |
  import pandas as pd

  def load(path):
      bills = pd.read_parquet(path).sort_values(["meter_id", "month"])
      return bills.sample(frac=1, random_state=0).reset_index(drop=True)  # LEAK


  bills = load("bills.parquet")
  bills["kwh_prev"] = bills.groupby("meter_id")["kwh"].shift()  # LEAK
  bills.to_parquet("features.parquet")

leaky/unsorted__sorted_by_streams: |
  def stream_features(plays):
      plays = plays.sort_values(["track_id", "date"])
      plays = plays.sort_values(["track_id", "streams"])  # LEAK
      plays["growth"] = plays.groupby("track_id")["streams"].pct_change()  # LEAK
      return plays

leaky/whole-history__dict_of_group_means: |
  import pandas as pd
  from sklearn.linear_model import Ridge
  from sklearn.model_selection import TimeSeriesSplit, cross_val_score

  trains = pd.read_csv("zuege.csv", parse_dates=["abfahrt"]).sort_values("abfahrt")
  alt = trains["abfahrt"] < "2022-01-01"
  typisch = trains.groupby("linie")["verspaetung"].mean().to_dict()  # LEAK
  neu = trains[~alt].assign(typisch=lambda d: d["linie"].map(typisch)).dropna()  # LEAK
  print(cross_val_score(Ridge(), neu[["typisch", "halte"]], neu["verspaetung"], cv=TimeSeriesSplit(4)))

leaky/whole-history__distance_from_all_time_high: |
  import numpy as np

  def coin_features(close: np.ndarray) -> np.ndarray:
      """close: daily prices, oldest first."""
      returns = np.diff(np.log(close), prepend=np.nan)
      below_peak = close / close.max() - 1  # LEAK
      return np.column_stack([returns, below_peak])

leaky/whole-history__number_of_rows_per_entity: |
  def subscriber_features(months):
      months = months.sort_values(["subscriber_id", "month"])
      months["tenure"] = months.groupby("subscriber_id")["month"].transform("size")  # LEAK
      months["opening_plan"] = months.groupby("subscriber_id")["plan"].transform(lambda s: s.iloc[0])
      return months

leaky/whole-history__percentile_rank_over_time: |
  import numpy as np
  import pandas as pd

  cot = pd.read_csv("cot.csv", index_col="date", parse_dates=True).sort_index()
  crowding = cot["net_long"].rank(pct=True)  # LEAK
  cot["signal"] = np.select([crowding > 0.9, crowding < 0.1], [-1, 1], 0)  # LEAK
  cot["pnl"] = cot["signal"].shift(1) * cot["price"].pct_change()
  print(cot.groupby(pd.qcut(cot["net_long"], 5))["pnl"].mean())

leaky/whole-history__polars_group_by_joined: |
  import polars as pl

  def seller_features(orders: pl.DataFrame) -> pl.DataFrame:
      orders = orders.sort("seller_id", "date")
      stats = orders.group_by("seller_id").agg(pl.col("refunds").mean().alias("refund_level"))  # LEAK
      return orders.join(stats, on="seller_id")  # LEAK

leaky/whole-history__robust_z_in_lambda: |
  import pandas as pd

  basis = pd.read_csv("basis.csv", index_col="date", parse_dates=True).sort_index()
  stretch = basis["bp"].pipe(lambda s: (s - s.median()) / (s - s.median()).abs().median())  # LEAK
  position = -stretch.clip(-2, 2)  # LEAK
  print((position.shift() * basis["bp"].diff()).cumsum().min())

leaky/whole-history__share_of_lifetime_total: |
  def film_features(box):
      box = box.sort_values(["film_id", "week"])
      box["share"] = box["gross"] / box.groupby("film_id")["gross"].transform("sum")  # LEAK
      return box

clean/backward-fill__bfill_of_outcome_date: |
  import pandas as pd
  import xgboost as xgb

  trees = pd.read_csv("dendrometer.csv", parse_dates=["date"]).sort_values(["tree_id", "date"])
  trees["girth"] = trees.groupby("tree_id")["girth"].ffill()
  flush = trees["date"].where(trees["bud_burst"]).groupby(trees["tree_id"]).bfill()
  wait = (flush - trees["date"]).dt.days
  xgb.XGBRegressor().fit(trees.loc[wait.notna(), ["girth", "temp"]], wait.dropna())

clean/backward-fill__chain_after_join: |
  def build_features(freight, diesel):
      return (
          freight.sort_index()
          .join(diesel["price"].rename("diesel"))
          .assign(diesel=lambda d: d["diesel"].ffill(limit=6))
          .assign(margin=lambda d: d["rate"] - 0.4 * d["diesel"])
      )

clean/backward-fill__polars_strategy_argument: |
  import polars as pl

  def patch(frame: pl.DataFrame, how: str = "forward") -> pl.DataFrame:
      return frame.sort("bond", "date").with_columns(pl.col("ytm").fill_null(strategy=how).over("bond"))


  quotes = pl.read_parquet("quotes.parquet")
  patch(quotes).write_parquet("bond_features.parquet")

clean/backward-fill__resample_forward: |
  import pandas as pd
  from sklearn.linear_model import Lasso

  survey = pd.read_csv("confiance.csv", index_col="publie_le", parse_dates=True).sort_index()
  hebdo = survey.resample("W").ffill()
  ventes = pd.read_csv("ventes.csv", index_col="semaine", parse_dates=True).sort_index().join(hebdo).dropna()
  Lasso().fit(ventes[["indice", "prix"]], ventes["unites"])

clean/centered-window__convolution_filter_one_sided: |
  import numpy as np
  import pandas as pd
  from statsmodels.tsa.filters.filtertools import convolution_filter


  def jobs_features(claims: pd.Series):
      claims = claims.sort_index()
      trend = convolution_filter(claims, np.ones(9) / 9, nsides=1)
      return pd.DataFrame({"claims": claims, "surprise": claims - trend})

clean/centered-window__hp_on_expanding_past: |
  import pandas as pd
  import statsmodels.api as sm
  from statsmodels.tsa.filters.hp_filter import hpfilter

  credit = pd.read_csv("credit_to_gdp.csv", index_col="quarter", parse_dates=True).sort_index()
  ratio = credit["ratio"]
  credit["gap"] = ratio.expanding(20).apply(lambda past: hpfilter(past, lamb=400_000)[0].iloc[-1])
  credit = credit.dropna()
  sm.Probit(credit["stress"], sm.add_constant(credit[["gap"]])).fit()

clean/centered-window__maximum_filter_labels: |
  import pandas as pd
  from sklearn.ensemble import RandomForestClassifier
  from scipy import ndimage

  fx = pd.read_csv("audusd.csv", parse_dates=["time"]).sort_values("time")
  top = ndimage.maximum_filter1d(fx["high"].to_numpy(), size=21) == fx["high"].to_numpy()
  fx["mom"] = fx["close"].pct_change(10).fillna(0)
  RandomForestClassifier().fit(fx[["mom", "volume"]], top)

clean/centered-window__polars_trailing_median: |
  import lightgbm as lgb
  import polars as pl

  SPAN = 13


  def smooth(name: str) -> pl.Expr:
      return pl.col(name).rolling_median(SPAN).over("probe")


  tanks = pl.read_parquet("tanks.parquet").sort("probe", "time").with_columns(o2s=smooth("o2"))
  lgb.LGBMRegressor().fit(tanks.select("o2s", "temp"), tanks["feed_kg"])

clean/centered-window__savgol_on_training_loss: |
  import pandas as pd
  from sklearn.neural_network import MLPRegressor
  from scipy.signal import savgol_filter

  cells = pd.read_csv("cycles.csv").sort_values(["cell_id", "cycle"])
  capacity = cells.groupby("cell_id")["capacity"]
  cells["c"] = capacity.transform(lambda s: s.ewm(span=15).mean())
  net = MLPRegressor().fit(cells[["c", "resistance"]], cells["cycles_left"])
  print(savgol_filter(net.loss_curve_, 15, 2).min())

clean/fit-before-split__polynomial_then_year_split: |
  import pandas as pd
  from sklearn.linear_model import Ridge
  from sklearn.preprocessing import PolynomialFeatures

  crop = pd.read_csv("harvests.csv").sort_values(["year", "district"])
  X = PolynomialFeatures(2).fit_transform(crop[["rain", "heat_days"]])
  early = (crop["year"] < 2015).to_numpy()
  model = Ridge().fit(X[early], crop["tonnes"][early])
  print(model.score(X[~early], crop["tonnes"][~early]))

clean/fit-before-split__rfe_in_pipeline: |
  from sklearn.feature_selection import RFE
  from sklearn.linear_model import Ridge
  from sklearn.model_selection import TimeSeriesSplit, cross_val_score
  from sklearn.pipeline import Pipeline

  def evaluate(plant, cols):
      plant = plant.sort_values("timestamp")
      X, y = plant[cols], plant["purity"]
      model = Pipeline([("pick", RFE(Ridge(), n_features_to_select=5)), ("fit", Ridge())])
      return cross_val_score(model, X, y, cv=TimeSeriesSplit(5))

clean/fit-before-split__scaler_dict_per_column: |
  from sklearn.preprocessing import MinMaxScaler
  from sklearn.svm import SVR

  class Experiment:
      def __init__(self, frame, cut="2022-01-01"):
          frame = frame.sort_index()
          self.scalers = {}
          for name in ["load", "temp"]:
              self.scalers[name] = MinMaxScaler().fit(frame.loc[frame.index < cut, [name]])
              frame[name] = self.scalers[name].transform(frame[[name]])
          self.train, self.test = frame[frame.index < cut], frame[frame.index >= cut]

      def score(self):
          model = SVR().fit(self.train[["load", "temp"]], self.train["price"])
          return model.score(self.test[["load", "temp"]], self.test["price"])

clean/fit-before-split__scaler_on_first_part: |
  import numpy as np
  import pandas as pd
  from sklearn.ensemble import IsolationForest
  from sklearn.metrics import roc_auc_score
  from sklearn.preprocessing import MaxAbsScaler

  heart = pd.read_csv("ward.csv", parse_dates=["time"]).sort_values("time")
  train, test = np.split(heart[["hr", "spo2"]].to_numpy(), [8000])
  scaler = MaxAbsScaler().fit(train)
  detector = IsolationForest().fit(scaler.transform(train))
  print(roc_auc_score(heart["alarm"].iloc[8000:], -detector.score_samples(scaler.transform(test))))

clean/fit-on-test__best_alpha_by_validation_score: |
  import numpy as np
  import pandas as pd
  from sklearn.linear_model import Lasso
  from sklearn.metrics import mean_absolute_error

  ice = pd.read_csv("ice_cream.csv", parse_dates=["date"]).sort_values("date")
  X, y = ice[["temp", "price"]], ice["tubs"]
  X_train, y_train = X[:600], y[:600]
  X_val, y_val = X[600:800], y[600:800]
  X_test, y_test = X[800:], y[800:]
  best, best_error = None, np.inf
  for alpha in (0.01, 0.1, 1, 10):
      model = Lasso(alpha).fit(X_train, y_train)
      error = mean_absolute_error(y_val, model.predict(X_val))
      if error < best_error:
          best, best_error = model, error
  print("test error", mean_absolute_error(y_test, best.predict(X_test)))

clean/fit-on-test__lgb_logging_only: |
  import lightgbm as lgb
  from sklearn.metrics import mean_squared_error

  def run(ferry, cols):
      ferry = ferry.sort_values("date")
      train, test = ferry.iloc[:-120], ferry.iloc[-120:]
      watch = lgb.Dataset(test[cols], test["cars"])
      hooks = [lgb.log_evaluation(40)]
      model = lgb.train({}, lgb.Dataset(train[cols], train["cars"]), 500, valid_sets=[watch], callbacks=hooks)
      return mean_squared_error(test["cars"], model.predict(test[cols]))

clean/fit-on-test__pca_fitted_on_train: |
  import pandas as pd
  from sklearn.decomposition import PCA
  from sklearn.linear_model import LinearRegression

  curve = pd.read_csv("swap_curve.csv", index_col="date", parse_dates=True).sort_index()
  tenors = ["y1", "y2", "y5", "y10", "y30"]
  train, test = curve.loc[:"2019"], curve.loc["2020":]
  pca = PCA(3).fit(train[tenors])
  model = LinearRegression().fit(pca.transform(train[tenors]), train["mortgage_rate"])
  factors = pca.transform(test[tenors])
  print(model.score(factors, test["mortgage_rate"]))

clean/future-shift__concat_of_shifts_as_outputs: |
  import pandas as pd
  from sklearn.linear_model import Ridge

  inflow = pd.read_csv("sewer.csv", index_col="time", parse_dates=True).sort_index()
  before = pd.concat([inflow["rain"].shift(k) for k in (0, 1, 2)], axis=1)
  after = pd.concat([inflow["flow"].shift(-k) for k in (1, 2, 3)], axis=1)
  ok = before.notna().all(axis=1) & after.notna().all(axis=1)
  Ridge().fit(before[ok].to_numpy(), after[ok].to_numpy())

clean/future-shift__date_moved_forward_then_merged: |
  import pandas as pd

  def pharmacy_features(sales):
      other = sales[["shop", "date", "packs"]].rename(columns={"packs": "packs_other_week"})
      other["date"] = other["date"] + pd.Timedelta(days=7)
      return sales.merge(other, on=["shop", "date"], how="left")

clean/future-shift__method_with_plain_argument: |
  class Kitchen:
      def __init__(self, covers):
          self.table = covers.sort_values(["restaurant", "date"])

      def offset(self, column, days):
          return self.table.groupby("restaurant")[column].shift(days)

      def features(self, back=7):
          return self.table[["restaurant", "date"]].assign(week_ago=self.offset("covers", back))

clean/future-shift__next_day_return_for_hit_rate: |
  import pandas as pd

  bars = pd.read_csv("soy.csv", index_col="date", parse_dates=True).sort_index()
  dip = bars["close"] < bars["close"].rolling(10).min().shift()
  bounce = bars["close"].shift(-1) > bars["close"]
  bars["signal"] = dip.astype(int)
  print("hit rate", bounce[dip].mean())
  print((bars["signal"].shift() * bars["close"].pct_change()).sum())

clean/future-shift__np_diff_prepended: |
  import numpy as np
  import pandas as pd
  from sklearn.linear_model import HuberRegressor

  zink = pd.read_csv("zink.csv", parse_dates=["dag"]).sort_values("dag")
  lager = zink["lager"].to_numpy(dtype=float)
  zink["endring"] = np.diff(lager, prepend=np.nan)
  zink["u"] = zink["pris"].pct_change().shift(-1)
  zink = zink.dropna()
  HuberRegressor().fit(zink[["endring", "volum"]], zink["u"])

clean/future-shift__polars_lead_only_in_assertion: |
  import polars as pl

  def lift_features(rides: pl.DataFrame) -> pl.DataFrame:
      rides = rides.sort("lift", "hour")
      assert rides.select((pl.col("hour").shift(-1) > pl.col("hour")).over("lift").all()).item()
      return rides.with_columns(
          neighbour=pl.col("scans").shift(n=2, fill_value=0).over("lift"),
      )

clean/future-shift__rolling_pulled_back_is_outcome: |
  import pandas as pd
  from sklearn.svm import SVR

  mare = pd.read_csv("mare.csv", parse_dates=["giorno"]).sort_values("giorno")
  mare["a"] = mare["vento"].rolling(5).max()
  mare["b"] = mare["onda"].rolling(5).max().shift(-5)
  mare = mare.dropna()
  SVR().fit(mare[["a", "onda"]], mare["b"])

clean/implicit-folds__gradient_boosting_fixed_rounds: |
  from sklearn.ensemble import GradientBoostingRegressor

  def train(tolls):
      tolls = tolls.sort_values("date")
      tolls["usual"] = tolls["vehicles"].shift(1).ewm(span=14).mean()
      tolls = tolls.dropna()
      model = GradientBoostingRegressor(n_estimators=200, subsample=0.7)
      return model.fit(tolls[["usual", "holiday"]], tolls["vehicles"])

clean/implicit-folds__halving_search_ordered: |
  import pandas as pd
  from sklearn.model_selection import TimeSeriesSplit
  from sklearn.svm import SVR
  from sklearn.experimental import enable_halving_search_cv  # noqa: F401
  from sklearn.model_selection import HalvingGridSearchCV

  FOLDS = 4
  park = pd.read_csv("parking.csv", index_col="time", parse_dates=True).sort_index()
  park["hour_ago"] = park["free"].shift(4)
  park = park.dropna()
  search = HalvingGridSearchCV(SVR(), {"C": [1, 10, 100]}, cv=TimeSeriesSplit(FOLDS))
  search.fit(park[["hour_ago", "rain"]], park["free"])

clean/implicit-folds__xgb_cv_given_folds: |
  import pandas as pd
  import xgboost as xgb
  from sklearn.model_selection import TimeSeriesSplit

  blood = pd.read_csv("donations.csv", parse_dates=["week"]).sort_values("week")
  blood["l1"], blood["l52"] = blood["units"].shift(1), blood["units"].shift(52)
  matrix = xgb.DMatrix(blood[["l1", "l52"]], label=blood["units"])
  result = xgb.cv({"max_depth": 3}, matrix, num_boost_round=200, folds=list(TimeSeriesSplit(5).split(blood)))
  print(result.tail(1))

clean/lagged-label__difference_drops_forward_return: |
  import lightgbm as lgb

  def fit(panel):
      panel = panel.sort_values(["code", "date"])
      panel["r5"] = panel.groupby("code")["close"].shift(-5) / panel["close"] - 1
      panel["top"] = panel.groupby("date")["r5"].rank(pct=True) > 0.8
      cols = panel.columns.difference(["code", "date", "top", "r5"])
      return lgb.LGBMClassifier().fit(panel[cols], panel["top"])

clean/lagged-label__filter_like_spares_label: |
  import pandas as pd
  from sklearn.ensemble import ExtraTreesRegressor

  co2 = pd.read_csv("rooms.csv", index_col="time", parse_dates=True).sort_index()
  for k in (1, 2, 6):
      co2[f"ppm_{k}"] = co2["level"].shift(k)
  co2["later"] = co2["level"].shift(-6)
  co2 = co2.dropna()
  X = co2.filter(like="ppm_")
  ExtraTreesRegressor().fit(X, co2["later"])

clean/lagged-label__polars_label_matured: |
  import polars as pl
  from sklearn.linear_model import Ridge

  rent = pl.read_parquet("tenancies.parquet").sort("unit", "month")
  rent = rent.with_columns(v=pl.col("arrears").shift(-3).over("unit"))
  rent = rent.with_columns(seen=pl.col("v").shift(4).over("unit")).drop_nulls()
  Ridge().fit(rent.select("seen", "rent"), rent["v"])

clean/lagged-label__smoothed_label_long_shift: |
  import pandas as pd
  from sklearn.linear_model import ElasticNet

  AHEAD = 8
  ads = pd.read_csv("campaigns.csv").sort_values(["campaign", "week"])
  ads["k"] = ads.groupby("campaign")["signups"].shift(-AHEAD)
  ads["m"] = ads.groupby("campaign")["k"].transform(lambda s: s.shift(AHEAD).ewm(span=4).mean())
  ads = ads.dropna()
  ElasticNet().fit(ads[["m", "budget"]], ads["k"])

clean/no-gap__grid_search_with_gap: |
  import numpy as np
  from sklearn.linear_model import Ridge
  from sklearn.model_selection import GridSearchCV, TimeSeriesSplit

  def tune(nickel, days=10):
      nickel = nickel.sort_index()
      nickel["s"] = np.log(nickel["close"].shift(-days) / nickel["close"])
      nickel = nickel.dropna()
      search = GridSearchCV(Ridge(), {"alpha": [0.1, 10]}, cv=TimeSeriesSplit(5, gap=days))
      return search.fit(nickel[["stocks", "basis"]], nickel["s"])

clean/no-gap__positional_cut_with_embargo: |
  import pandas as pd
  from sklearn.linear_model import Ridge

  wells = pd.read_csv("aquifer.csv", parse_dates=["date"]).sort_values("date")
  X = wells[["level", "pumping"]].to_numpy()[:-60]
  y = wells["level"].shift(-60).to_numpy()[:-60]
  cut = int(len(X) * 0.7)
  X_train, y_train = X[:cut], y[:cut]
  X_test, y_test = X[cut + 60 :], y[cut + 60 :]
  print(Ridge().fit(X_train, y_train).score(X_test, y_test))

clean/no-gap__yearly_refit_on_closed_labels: |
  import pandas as pd
  from sklearn.linear_model import Ridge

  def walk(panel):
      panel = panel.sort_values(["isin", "date"])
      panel["out"] = panel.groupby("isin")["price"].shift(-63) / panel["price"] - 1
      panel["closes"] = panel.groupby("isin")["date"].shift(-63)
      panel = panel.dropna()
      for start in pd.date_range("2015", "2022", freq="YS"):
          train = panel[panel["closes"] < start]
          test = panel[(panel["date"] >= start) & (panel["date"] < start + pd.DateOffset(years=1))]
          model = Ridge().fit(train[["value", "size"]], train["out"])
          print(start.year, model.score(test[["value", "size"]], test["out"]))

clean/post-outcome__last_payment_as_duration: |
  import pandas as pd
  import statsmodels.api as sm

  loans = pd.read_csv("lc_2015.csv", parse_dates=["issue_d", "last_pymnt_d", "earliest_cr_line"])
  loans["file_age"] = (loans["issue_d"] - loans["earliest_cr_line"]).dt.days
  loans["span"] = (loans["last_pymnt_d"] - loans["issue_d"]).dt.days
  bad = loans["loan_status"].eq("Charged Off")
  sm.PHReg(loans["span"], loans[["file_age", "int_rate"]], status=bad).fit()

clean/post-outcome__list_built_from_parts: |
  import pandas as pd
  from sklearn.ensemble import RandomForestClassifier

  BORROWER = ["annual_inc", "dti", "revol_util"]
  PAYMENTS = ["total_pymnt_inv", "total_rec_late_fee"]


  def fit(path):
      loans = pd.read_csv(path, usecols=BORROWER + PAYMENTS + ["loan_status"]).dropna()
      bad = loans["loan_status"] == "Charged Off"
      print(loans.loc[bad, PAYMENTS].describe())
      return RandomForestClassifier().fit(loans[BORROWER], bad)

clean/post-outcome__recovery_weighted_report: |
  import pandas as pd
  import torch

  loans = pd.read_parquet("lending_club.parquet")
  y = torch.tensor((loans["loan_status"] == "Charged Off").to_numpy()).float()
  loans["touched"] = (loans["pub_rec"] > 0).astype(float)
  print("fees", loans["collection_recovery_fee"].sum())
  X = torch.tensor(loans[["dti", "int_rate", "touched"]].to_numpy()).float()
  net = torch.nn.Linear(3, 1)
  torch.nn.functional.binary_cross_entropy_with_logits(net(X).squeeze(), y).backward()

clean/resample-before-split__borderline_in_helper: |
  import pandas as pd
  from sklearn.linear_model import LogisticRegression
  from sklearn.metrics import f1_score
  from imblearn.over_sampling import BorderlineSMOTE


  def even_out(X, y):
      return BorderlineSMOTE(random_state=0).fit_resample(X, y)


  wafers = pd.read_csv("secom.csv", parse_dates=["time"]).sort_values("time")
  X, y = wafers[["s1", "s2", "s3"]].to_numpy(), wafers["fail"].to_numpy()
  model = LogisticRegression().fit(*even_out(X[:1000], y[:1000]))
  print(f1_score(y[1000:], model.predict(X[1000:])))

clean/resample-before-split__oversampler_after_split: |
  import pandas as pd
  from sklearn.ensemble import ExtraTreesClassifier
  from sklearn.model_selection import train_test_split
  from imblearn.over_sampling import RandomOverSampler

  slides = pd.read_csv("landslides.csv", parse_dates=["date"]).sort_values("date")
  X, y = slides[["rain_3d", "soil"]], slides["slide"]
  Xa, Xb, ya, yb = train_test_split(X, y, shuffle=False)
  Xa, ya = RandomOverSampler().fit_resample(Xa, ya)
  print(ExtraTreesClassifier().fit(Xa, ya).score(Xb, yb))

clean/row-gaps__label_before_status_filter: |
  def make_labels(tape):
      tape = tape.sort_values(["contract", "month"])
      tape["late_in_6_months"] = tape.groupby("contract")["dpd"].shift(-6)
      tape = tape[tape["balance"] > 100]
      return tape

clean/row-gaps__outliers_masked: |
  def footfall_features(gate):
      gate = gate.sort_values(["gate_id", "date"])
      gate["entries"] = gate["entries"].where(gate["entries"] < 50_000)
      gate["entries_364d_ago"] = gate.groupby("gate_id")["entries"].shift(364)
      return gate

clean/row-gaps__polars_drop_nulls_last: |
  import polars as pl

  def yield_features(cows: pl.DataFrame) -> pl.DataFrame:
      return (
          cows.sort("cow", "date")
          .with_columns(litres_7_days_ago=pl.col("litres").shift(7).over("cow"))
          .drop_nulls("litres")
      )

clean/same-bar__gap_signal_earns_open_to_close: |
  import numpy as np

  def day_trade(bars):
      bars = bars.sort_index()
      signal = np.sign(bars["close"].shift(1) - bars["close"].shift(2))
      session = bars["close"] / bars["open"] - 1
      strategy_returns = signal * session
      return strategy_returns.sum()

clean/same-bar__panel_signal_lagged_in_group: |
  import numpy as np

  def backtest(panel):
      panel = panel.sort_values(["ticker", "date"])
      close = panel.groupby("ticker")["close"]
      panel["ret"] = close.pct_change()
      panel["position"] = np.sign(close.pct_change(5))
      panel["position"] = panel.groupby("ticker")["position"].shift(1)
      panel["pnl"] = panel["position"] * panel["ret"]
      return panel.groupby("date")["pnl"].mean().cumsum()

clean/same-bar__where_mask_forward_return: |
  import pandas as pd

  dax = pd.read_csv("dax.csv", index_col="Datum", parse_dates=True).sort_index()
  investiert = dax["Schluss"] > dax["Schluss"].rolling(200).mean()
  rendite = dax["Schluss"].shift(-1) / dax["Schluss"] - 1
  depot = (1 + rendite.where(investiert, 0)).cumprod()
  depot.plot()

clean/shuffled-cv__aliased_split_on_texts: |
  import pandas as pd
  from sklearn.svm import SVC
  from sklearn import model_selection as ms

  rows = pd.read_csv("sms_spam.csv")
  rows["length"] = rows["text"].str.len()
  rows["digits"] = rows["text"].str.count(r"\d")
  X, y = rows[["length", "digits"]], rows["spam"]
  X1, X2, y1, y2 = ms.train_test_split(X, y, stratify=y)
  print(SVC().fit(X1, y1).score(X2, y2))

clean/shuffled-cv__cross_val_score_ordered: |
  import pandas as pd
  from sklearn.model_selection import TimeSeriesSplit, cross_val_score
  from sklearn.neighbors import KNeighborsRegressor

  funds = pd.read_parquet("reits.parquet").sort_values(["ticker", "date"])
  funds["mom"] = funds.groupby("ticker")["price"].pct_change(12)
  funds = funds.dropna().sort_values("date")
  cv = TimeSeriesSplit(5)
  print(cross_val_score(KNeighborsRegressor(), funds[["mom", "ltv"]], funds["spread"], cv=cv))

clean/shuffled-cv__ordered_indices: |
  import numpy as np
  import pandas as pd
  from sklearn.ensemble import RandomForestRegressor

  river = pd.read_csv("nitrate.csv", parse_dates=["date"]).sort_values("date")
  river["wet"] = river["rain"].rolling(30, min_periods=1).sum()
  X, y = river[["wet", "flow"]].to_numpy(), river["nitrate"].to_numpy()
  order = np.arange(len(X))
  a, b = order[:1500], order[1500:]
  np.random.shuffle(a)
  print(RandomForestRegressor().fit(X[a], y[a]).score(X[b], y[b]))

clean/snapshot-join__asof_direction_constant: |
  import pandas as pd
  from sklearn.ensemble import GradientBoostingRegressor

  MATCH = {"on": "time", "by": "furnace", "direction": "backward"}

  heats = pd.read_parquet("heats.parquet").sort_values("time")
  assays = pd.read_parquet("assays.parquet").sort_values("time")
  table = pd.merge_asof(heats, assays, **MATCH).dropna()
  GradientBoostingRegressor().fit(table[["carbon", "power"]], table["tap_temp"])

clean/snapshot-join__max_date_filter_for_prediction: |
  import pandas as pd
  from sklearn.linear_model import LogisticRegression

  staff = pd.read_parquet("staff_monthly.parquet").sort_values(["employee_id", "month"])
  latest = staff[staff["month"] == staff["month"].max()]
  model = LogisticRegression().fit(staff[["grade", "overtime"]], staff["sick"])
  print(model.predict_proba(latest[["grade", "overtime"]]))

clean/snapshot-join__polars_dynamic_right_label: |
  import polars as pl

  def tick_features(ticks: pl.DataFrame) -> pl.DataFrame:
      ticks = ticks.sort("ts")
      bars = ticks.group_by_dynamic("ts", every="5m", label="right").agg(bar_high=pl.col("price").max())
      return ticks.join_asof(bars, on="ts")

clean/snapshot-join__transform_forward_fill: |
  import pandas as pd

  def account_features(history):
      history = history.sort_values(["account_id", "date"])
      history["segment"] = history.groupby("account_id")["segment"].ffill()
      return pd.get_dummies(history, columns=["segment"])

clean/target-in-window__grouped_rolling_max_of_lag: |
  import lightgbm as lgb
  import pandas as pd

  TARGET = "bikes"
  docks = pd.read_parquet("docks.parquet").sort_values(["dock", "hour"])
  docks["prev"] = docks.groupby("dock")[TARGET].shift()
  docks["peak"] = docks.groupby("dock")["prev"].rolling(24).max().reset_index(level=0, drop=True)
  lgb.LGBMRegressor().fit(docks[["prev", "peak"]], docks[TARGET])

clean/target-in-window__month_to_date_before_today: |
  from sklearn.ensemble import RandomForestRegressor

  def fit(caixa):
      caixa = caixa.sort_values("data")
      mes = caixa.groupby(caixa["data"].dt.to_period("M"))["receita"]
      caixa["acumulado"] = mes.transform(lambda s: s.shift(fill_value=0).cumsum())
      caixa["dia"] = caixa["data"].dt.day
      return RandomForestRegressor().fit(caixa[["acumulado", "dia"]], caixa["receita"])

clean/target-in-window__polars_ewm_shifted: |
  import polars as pl
  from sklearn.linear_model import PoissonRegressor

  mail = pl.read_csv("tickets.csv", try_parse_dates=True).sort("date")
  mail = mail.with_columns(pl.col("opened").ewm_mean(span=7).shift(1).alias("pace")).drop_nulls()
  X, y = mail.select("pace", "release").to_numpy(), mail.get_column("opened").to_numpy()
  PoissonRegressor().fit(X, y)

clean/ungrouped__ewm_then_stacked: |
  import pandas as pd

  px = pd.read_parquet("closes.parquet").sort_values("date").pivot(index="date", columns="ticker", values="close")
  risk = px.pct_change().ewm(span=30).std().stack()
  risk.rename("risk").reset_index().to_parquet("features/risk.parquet")

clean/ungrouped__grouped_by_entity: |
  import pandas as pd

  kab = pd.read_csv("harga_beras.csv", parse_dates=["date"]).sort_values(["market_id", "date"])
  kab["relatif"] = kab["price"] / kab.groupby("date")["price"].transform("median")
  kab["kemarin"] = kab.groupby("market_id")["price"].shift(1)
  kab.to_parquet("features.parquet")

clean/ungrouped__polars_one_machine: |
  import polars as pl

  def press_features(log: pl.LazyFrame) -> pl.LazyFrame:
      log = log.sort("machine_id", "timestamp")
      log = log.filter(pl.col("machine_id") == "P-07")
      return log.with_columns(
          pl.col("strokes").diff().over("machine_id").alias("rate"),
          pl.col("oil_temp").forward_fill(),
      )

clean/ungrouped__stored_groupby_used: |
  def rider_features(trips):
      trips = trips.sort_values(["courier_id", "day"])
      by_courier = trips.groupby("courier_id")
      for n in (3, 14):
          trips[f"drops_{n}"] = by_courier["drops"].transform(lambda s: s.rolling(n).sum())
      trips["best_so_far"] = by_courier["drops"].cummax()
      return trips

clean/ungrouped__ta_per_symbol: |
  import pandas as pd
  from ta.momentum import RSIIndicator

  book = pd.read_csv("bist.csv", parse_dates=["date"]).sort_values(["symbol", "date"])
  book["ret"] = book.groupby("symbol")["close"].pct_change()
  for symbol in book["symbol"].unique():
      rows = book["symbol"] == symbol
      book.loc[rows, "rsi"] = RSIIndicator(book.loc[rows, "close"], 14).rsi()
  book.to_csv("features.csv", index=False)

clean/unsorted__descending_then_restored: |
  import pandas as pd

  def make_features(path):
      vix = pd.read_csv(path, index_col="date", parse_dates=True).sort_index(ascending=False)
      vix = vix.iloc[::-1]
      vix["calm"] = vix["close"].ewm(span=10).mean()
      return vix

clean/unsorted__sampled_entities_in_loader: |
  import pandas as pd

  def load(path):
      bills = pd.read_parquet(path).sort_values(["meter_id", "month"])
      chosen = bills["meter_id"].drop_duplicates().sample(frac=0.2, random_state=0)
      return bills[bills["meter_id"].isin(chosen)].reset_index(drop=True)


  bills = load("bills.parquet")
  bills["kwh_prev"] = bills.groupby("meter_id")["kwh"].shift()
  bills.to_parquet("features.parquet")

clean/unsorted__sorted_by_streams_for_report: |
  def stream_features(plays):
      plays = plays.sort_values(["track_id", "date"])
      print(plays.sort_values(["track_id", "streams"]).groupby("track_id").tail(1))
      plays["growth"] = plays.groupby("track_id")["streams"].pct_change()
      return plays

clean/whole-history__age_in_rows: |
  def subscriber_features(months):
      months = months.sort_values(["subscriber_id", "month"])
      months["tenure"] = months.groupby("subscriber_id").cumcount()
      months["opening_plan"] = months.groupby("subscriber_id")["plan"].transform(lambda s: s.iloc[0])
      return months

clean/whole-history__dict_from_earlier_years: |
  import pandas as pd
  from sklearn.linear_model import Ridge
  from sklearn.model_selection import TimeSeriesSplit, cross_val_score

  trains = pd.read_csv("zuege.csv", parse_dates=["abfahrt"]).sort_values("abfahrt")
  alt = trains["abfahrt"] < "2022-01-01"
  typisch = trains[alt].groupby("linie")["verspaetung"].mean().to_dict()
  neu = trains[~alt].assign(typisch=lambda d: d["linie"].map(typisch)).dropna()
  print(cross_val_score(Ridge(), neu[["typisch", "halte"]], neu["verspaetung"], cv=TimeSeriesSplit(4)))

clean/whole-history__distance_from_running_high: |
  import numpy as np

  def coin_features(close: np.ndarray) -> np.ndarray:
      """close: daily prices, oldest first."""
      returns = np.diff(np.log(close), prepend=np.nan)
      below_peak = close / np.maximum.accumulate(close) - 1
      return np.column_stack([returns, below_peak])

clean/whole-history__percentile_rank_expanding: |
  import numpy as np
  import pandas as pd

  cot = pd.read_csv("cot.csv", index_col="date", parse_dates=True).sort_index()
  crowding = cot["net_long"].expanding(52).rank(pct=True)
  cot["signal"] = np.select([crowding > 0.9, crowding < 0.1], [-1, 1], 0)
  cot["pnl"] = cot["signal"].shift(1) * cot["price"].pct_change()
  print(cot.groupby(pd.qcut(cot["net_long"], 5))["pnl"].mean())

clean/whole-history__polars_group_by_date_joined: |
  import polars as pl

  def seller_features(orders: pl.DataFrame) -> pl.DataFrame:
      orders = orders.sort("seller_id", "date")
      stats = orders.group_by("date").agg(pl.col("refunds").mean().alias("refund_level"))
      return orders.join(stats, on="date")

clean/whole-history__robust_z_rolling: |
  import pandas as pd

  basis = pd.read_csv("basis.csv", index_col="date", parse_dates=True).sort_index()
  stretch = basis["bp"].pipe(lambda s: (s - s.rolling(250).median()) / s.rolling(250).std())
  position = -stretch.clip(-2, 2)
  print((position.shift() * basis["bp"].diff()).cumsum().min())

clean/whole-history__share_of_same_week_total: |
  def film_features(box):
      box = box.sort_values(["film_id", "week"])
      box["share"] = box["gross"] / box.groupby("week")["gross"].transform("sum")
      return box
