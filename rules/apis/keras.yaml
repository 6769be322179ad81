packages: [keras, tensorflow]
methods:
  adapt: {does: fit, takes: [data]}
functions:
  Normalization Discretization: {does: learner, traits: [selects]}
  Sequential Model load_model: model
  EarlyStopping: {does: marker, takes: [monitor], traits: [stops_early]}
  ModelCheckpoint:
    does: marker
    when:
      - {if: {save_best_only: true}, traits: [stops_early]}
  TimeseriesGenerator timeseries_dataset_from_array: windows
  convert_to_tensor constant to_categorical: same
