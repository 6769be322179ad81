packages: [torch]
methods:
  float double long to cpu cuda detach numpy view unsqueeze contiguous type: same
  unfold: windows
  roll: &roll
    does: shift
    takes: [periods, axis]
    aliases: {input: data, shifts: periods, dims: axis}
    ahead: -periods
    traits: [any_axis]
functions:
  tensor as_tensor from_numpy Tensor FloatTensor LongTensor Variable: same
  stack: {does: same, aliases: {tensors: data}}
  DataLoader: {does: same, aliases: {dataset: data}}  # shuffling within one set is harmless
  TensorDataset: {does: fit, takes: [data, target], traits: [holds_data]}
  random_split: {does: split, takes: [data, lengths], aliases: {dataset: data}, traits: [shuffled]}
  randperm: shuffle
  cat concat concatenate: {does: concat, takes: [data, axis], aliases: {tensors: data, dim: axis}}
  roll: {<<: *roll, takes: [data, periods, axis]}
