# Where CatBoost differs from boosting.yaml.
packages: [catboost]
functions:
  CatBoost CatBoostClassifier CatBoostRegressor CatBoostRanker:
    does: model
    traits: [keeps_best]  # given an `eval_set`, unless `use_best_model=False`
  train:
    {does: fit, takes: [data, params], aliases: {pool: data, dtrain: data}, traits: [keeps_best]}
  cv:
    does: cross_validate
    takes: [data, params]
    aliases: {pool: data, dtrain: data, folds: cv}
    when:
      - {if: {type: TimeSeries}, does: plain}
