# Functions that say that they build features. See leaklint/names.py for what each key means.
whole: [build, transform, preprocess, prepare, compute, engineer, featurize, featurise]
anywhere: [feature, features, feat, feats, featurize, featurise, featurizer, signal, signals, indicator,
  indicators, factor, factors, predictors, inputs, covariates, regressors, lags, variables, merkmale]
inside: [特征, 特徴, 因子]
unless: [plot, importance, importances, names, columns, cols, select, save, write, test, print, show, validate, check]
