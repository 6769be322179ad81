packages: [hyperopt, skopt, optuna]
methods:
  optimize: {does: tune, takes: [objective], aliases: {func: objective}}
functions:
  fmin gp_minimize: {does: tune, takes: [objective], aliases: {fn: objective, func: objective}}
  BayesSearchCV OptunaSearchCV: {does: model, takes: [estimator], traits: [searches]}
