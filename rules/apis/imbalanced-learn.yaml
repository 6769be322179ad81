packages: [imblearn]
methods:
  fit_resample fit_sample:
    {does: resample_rows, takes: [data, target], aliases: {X: data, "y": target}}
functions:
  "*": model
  Pipeline make_pipeline: composite
