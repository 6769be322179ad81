# Parameters that take some object other than a table. See leaklint/names.py for what each key means.
whole: [con, conn, engine, session, client, args, params, settings, options, spark, clf, rng]
last: [connection, config, cfg, logger, model, estimator, scaler, encoder, pipeline, metadata]
