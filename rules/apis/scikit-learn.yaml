# The methods also stand for every library that follows scikit-learn's interface.
packages: [sklearn]
methods:
  fit: &fit
    {does: fit, takes: [data, target], aliases: {X: data, x: data, "y": target}}
  partial_fit: {<<: *fit, traits: [updates]}
  fit_transform fit_predict: {<<: *fit, traits: [transforms]}
  transform: {does: transform, takes: [data], aliases: {X: data, func: data}, traits: [keeps_rows]}
  inverse_transform: {does: same, takes: [data]}
  predict predict_proba predict_log_proba decision_function score_samples predict_classes:
    {does: predict, takes: [data], aliases: {X: data, x: data}}
  score evaluate: {does: predict, takes: [data, target], traits: [scores]}
  split: {does: folds, takes: [data, target, groups], aliases: {X: data, "y": target}}
  set_output set_params: itself
functions:
  "*": model
  StandardScaler MinMaxScaler MaxAbsScaler RobustScaler QuantileTransformer PowerTransformer: learner
  KBinsDiscretizer TargetEncoder KNNImputer IterativeImputer Imputer: learner
  SimpleImputer:
    does: learner
    when:
      - {if: {strategy: constant}, does: stateless}
  PCA KernelPCA IncrementalPCA TruncatedSVD FastICA NMF FactorAnalysis TfidfVectorizer: learner
  SelectKBest SelectPercentile SelectFromModel RFE SequentialFeatureSelector:
    {does: learner, traits: [selects]}
  KMeans MiniBatchKMeans GaussianMixture IsolationForest: learner
  LabelEncoder OneHotEncoder OrdinalEncoder LabelBinarizer MultiLabelBinarizer Binarizer: stateless
  FunctionTransformer PolynomialFeatures Normalizer DictVectorizer CountVectorizer TSNE: stateless
  VarianceThreshold MissingIndicator HashingVectorizer FeatureHasher: stateless
  Pipeline make_pipeline: {does: composite, traits: [in_turn]}
  FeatureUnion make_union: composite
  ColumnTransformer: {does: composite, takes: [transformers], traits: [by_column]}
  make_column_transformer: {does: composite, traits: [by_column]}
  scale minmax_scale robust_scale maxabs_scale quantile_transform power_transform: spread
  normalize:
    does: same
    when:
      - {if: {axis: 0}, does: spread}
  clone check_array column_or_1d: same
  shuffle: shuffle
  resample: resample_rows

  train_test_split:
    does: split
    traits: [shuffled]
    when:
      - {if: {shuffle: false}, traits: []}
  KFold StratifiedKFold:
    does: splitter
    takes: [n_splits]
    traits: [blocks]
    when:
      - {if: {shuffle: true}, traits: [shuffled]}
  ShuffleSplit StratifiedShuffleSplit RepeatedKFold RepeatedStratifiedKFold LeaveOneOut:
    {does: splitter, takes: [n_splits], traits: [shuffled]}
  GroupKFold StratifiedGroupKFold GroupShuffleSplit LeaveOneGroupOut:
    {does: splitter, takes: [n_splits], traits: [groups]}
  TimeSeriesSplit: {does: splitter, takes: [n_splits], traits: [forward]}
  PredefinedSplit: {does: splitter, traits: [sound]}
  cross_val_score cross_validate cross_val_predict learning_curve validation_curve:
    {does: cross_validate, takes: [estimator, data, target], aliases: {X: data, "y": target}}
  GridSearchCV RandomizedSearchCV HalvingGridSearchCV HalvingRandomSearchCV RFECV CalibratedClassifierCV:
    {does: model, takes: [estimator], traits: [searches]}
  LassoCV ElasticNetCV LogisticRegressionCV: {does: model, takes: [first], traits: [searches]}
  HistGradientBoostingClassifier HistGradientBoostingRegressor MLPClassifier MLPRegressor SGDClassifier SGDRegressor:
    does: model
    when:
      - {if: {early_stopping: true}, traits: [holds_out]}
  GradientBoostingClassifier GradientBoostingRegressor:
    does: model
    when:
      - {if: {n_iter_no_change: given}, traits: [holds_out]}

  accuracy_score roc_auc_score f1_score precision_score recall_score log_loss r2_score: &metric
    {does: show, traits: [metric]}
  mean_squared_error mean_absolute_error root_mean_squared_error mean_absolute_percentage_error: *metric
  average_precision_score brier_score_loss: *metric
  confusion_matrix classification_report: show
  roc_curve precision_recall_curve: {does: show, traits: [curve]}
  load_iris load_wine load_digits load_diabetes load_breast_cancer make_classification make_regression: plain
