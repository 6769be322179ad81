# Results that judge a model or a strategy, and functions that make or show them. See leaklint/names.py.
whole: [pn_l]
anywhere: [pnl, pl, profit, profits, sharpe, sortino, drawdown, equity, ic, icir, metric, metrics, accuracy, pred,
  preds, prediction, predictions, precision,
  auc, rmse, mae, mse, mape, error, errors, residuals, markout, performance, perf, plot, plots, chart,
  draw, show, display, print, report, summary, summarize, summarise, describe, visualize, visualise,
  eda, explore, evaluate, evaluation, eval, assert, check, validate, validation, verify, stats, statistics, tearsheet,
  analysis, analyze, analyse, backtest, strategy, strat, actual, actuals, realized, realised, hit, correct]
unless: [feature, features, signal, signals, vol, volatility, variance, book, lag, rolling]
