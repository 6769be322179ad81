# Rows to learn from. See leaklint/names.py.
whole: [dev, xtrain, ytrain, trainx, trainy, trainset, traindata, traindf, dftrain]
anywhere: [train, training, trn, tr, insample, treino, entrenamiento]
inside: [in_sample, 训练]
unless: [test, size, len, ratio, frac, pct, end, start, loss, score, acc, accuracy, full, all]
