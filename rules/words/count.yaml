# Variables that hold a number of folds. See leaklint/names.py.
whole: [k, nfold, nfolds, cv_folds, cv_splits]
first: ["n", num]
