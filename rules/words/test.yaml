# Rows that are held out for the final score. See leaklint/names.py.
whole: [xtest, ytest, testx, testy, testset, testdata, testdf, dftest, x_te, y_te]
anywhere: [test, testing, tst, holdout, oos, oot, teste, prueba]
inside: [out_of_sample, hold_out, held_out, 测试]
unless: [train, size, len, ratio, frac, pct, end, start, loss, score, acc, accuracy, back, adf, stat, t]
