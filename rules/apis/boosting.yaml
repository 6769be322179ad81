packages: [lightgbm, xgboost, catboost]
functions:
  "*": model
  Dataset DMatrix QuantileDMatrix Pool:
    {does: fit, takes: [data, target], aliases: {label: target}, traits: [holds_data]}
  train:
    does: fit
    takes: [params, data, rounds, evals]
    aliases: {train_set: data, dtrain: data}
  cv:
    does: cross_validate
    takes: [params, data, rounds, cv]
    aliases: {train_set: data, dtrain: data, folds: cv}
  early_stopping EarlyStopping: {does: marker, takes: [rounds], traits: [stops_early]}
  plot_importance: show
