# Tables of features, which may also hold a label, and the functions that build them. See leaklint/names.py.
anywhere: [feature, features, feat, feats, featurize, featurise, featurizer, inputs, factor, factors,
  indicator, indicators, predictors, engineer, engineering, merkmale, variables, variaveis,
  caracteristicas]
inside: [特征, 因子]
unless: [importance, importances, plot, names, name, cols, columns, analysis, ic, scores]
