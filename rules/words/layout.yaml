# Folders that hold a part of one project, and not a project of their own. See leaklint/names.py.
anywhere: [src, source, lib, code, notebook, notebooks, nbs, script, scripts, model, models, modeling, modelling,
  data, feature, features, pipeline, pipelines, preprocess, preprocessing, processing, train, training,
  evaluation, utils, app, core, ml, config, stage, step, backtest]
