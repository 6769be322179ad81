# Functions that score, split, show or check, and so make no features. See leaklint/names.py for what each key means.
anywhere: [main, plot, chart, draw, show, print, report, summary, summarise, summarize, evaluate, evaluation,
  metrics, backtest, pnl, sharpe, split, splits, samples, folds, cv, auc, importance, importances, tune, save]
first: [test, assert, check, validate, verify, write, export, train, fit, predict, score, log, parse]
last: [names, columns, cols]
unless: [ret, return, returns]
