# Columns and files that make a table a report of results, not one of features. See leaklint/names.py.
whole: [y_true, yhat, y_hat]
anywhere: [pred, preds, predicted, prediction, predictions, pnl, results, metrics, report, summary, submission,
  performance, outliers, backtest]
unless: [lag, lagged, rolling, feature, features, oof, train]
