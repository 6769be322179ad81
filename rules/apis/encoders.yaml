packages: [category_encoders, feature_engine, hmmlearn, optbinning]
functions:
  TargetEncoder WOEEncoder WoEEncoder MeanEncoder CatBoostEncoder LeaveOneOutEncoder JamesSteinEncoder: learner
  MeanMedianImputer Winsorizer BinningProcess OptimalBinning GaussianHMM GMMHMM: learner
  OneHotEncoder OrdinalEncoder BinaryEncoder HashingEncoder: stateless
