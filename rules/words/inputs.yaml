# The inputs of a model, and nothing else. See leaklint/names.py.
whole: [xtrain, xtest, xval, predictors, regressors, covariates, design_matrix, feature_matrix]
first: [x]
last: [x]
unless: [axis, min, max, label, labels, pos, ticks, lim, plot, range, coord, coords]
