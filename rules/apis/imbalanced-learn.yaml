packages: [imblearn]
methods:
  fit_resample fit_sample:
    {does: resample_rows, takes: [data, target], aliases: {X: data, "y": target}}
functions:
  "*": model
  Pipeline make_pipeline: composite
  make_imbalance: {does: resample_rows, takes: [data, target], aliases: {X: data, "y": target}}
  geometric_mean_score sensitivity_score specificity_score macro_averaged_mean_absolute_error:
    {does: show, traits: [metric]}
  classification_report_imbalanced sensitivity_specificity_support: show
