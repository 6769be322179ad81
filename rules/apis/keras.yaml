packages: [keras, tensorflow]
methods:
  adapt: {does: fit, takes: [data]}
functions:
  Normalization Discretization: {does: learner, traits: [selects]}
  Sequential Model load_model: model
  EarlyStopping: {does: marker, takes: [monitor], traits: [stops_early]}
  ModelCheckpoint:
    does: marker
    takes: [filepath, monitor, verbose, save_best_only]
    when:
      - {if: {save_best_only: true}, traits: [stops_early]}
  TimeseriesGenerator timeseries_dataset_from_array: windows
  split_dataset:
    does: split
    takes: [data, left_size, right_size, shuffle]
    aliases: {dataset: data}
    when:
      - {if: {shuffle: true}, traits: [shuffled]}
  convert_to_tensor constant to_categorical: {does: same, aliases: {x: data, value: data}}
