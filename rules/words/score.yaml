# Results that judge a model or a strategy. See leaklint/names.py.
whole: [pn_l]
anywhere: [pnl, pl, profit, profits, sharpe, sortino, drawdown, equity, ic, icir, rankic, metric, metrics,
  accuracy, pred, preds, prediction, predictions, predicted, precision, auc, rmse, mae, mse, mape, r2, error, errors,
  residuals, markout, performance, perf, plot, chart, report, summary, eval, stats, statistics, analysis,
  backtest, strategy, strat, actual, actuals, realized, realised, hit, correct]
unless: [feature, features, signal, signals, vol, volatility, variance, book, lag, rolling, debt]
