packages: [numpy, cupy, jax]
methods:
  reshape ravel flatten: same
  argmax argmin: best
  permutation: {does: shuffle, takes: [data]}
  shuffle: {does: shuffle, takes: [data], traits: [in_place]}
  random rand uniform integers: random
  choice: {does: random, traits: [sample]}
functions:
  "*": compute
  array asarray ascontiguousarray asanyarray copy squeeze ravel expand_dims float32 float64: same
  reshape nan_to_num atleast_2d: same
  roll:
    does: shift
    takes: [data, periods, axis]
    aliases: {a: data, shift: periods}
    ahead: -periods
    traits: [any_axis]
    fix: {negate: periods}
  gradient: {does: window, ahead: 1, rule: centered-window, traits: [any_axis]}
  fft rfft: {does: window, ahead: all, rule: centered-window, traits: [any_axis]}
  interp: {does: fill, takes: [x, xp, data], ahead: all, rule: backward-fill, traits: [any_axis]}
  convolve correlate:
    does: compute
    takes: [data, kernel, mode]
    when:
      - {if: {mode: same}, does: window, ahead: half length, rule: centered-window, traits: [any_axis]}
  diff:
    does: compute
    takes: [data, n, axis]
    when:
      - {if: {prepend: given}, does: difference, traits: [any_axis, return]}
      - {if: {append: given}, does: difference, ahead: 1, traits: [any_axis]}
  cumsum cumprod nancumsum accumulate: {does: running, takes: [data, axis], traits: [any_axis]}
  mean median std var min max amin amax ptp average nanmean nanmedian nanstd nanvar nanmin nanmax:
    {does: summarise, takes: [data, axis]}
  sum nansum: {does: summarise, takes: [data, axis], traits: [totals]}
  norm: {does: summarise, takes: [data, ord, axis], traits: [totals]}
  percentile quantile nanpercentile nanquantile: {does: summarise, takes: [data, q, axis]}
  polyfit: {does: summarise, takes: [x, data]}
  inv pinv eig eigh eigvals svd cholesky det outer diag diagonal trace eye identity: plain
  corrcoef cov allclose array_equal histogram bincount: show
  sign: {does: compute, traits: [signal]}
  where select: choose
  isnan: missing
  isfinite: {does: missing, traits: [present]}
  flip flipud: {does: reverse, takes: [data, axis]}
  argsort lexsort: argsort
  argmax argmin nanargmax nanargmin: best
  sort: same
  unique: unique
  vstack: concat
  concatenate: {does: stitch, takes: [data, axis], traits: [any_axis]}
  append: {does: stitch, traits: [any_axis]}
  column_stack hstack dstack: {does: concat, traits: [beside]}
  stack: {does: concat, traits: [beside]}
  split array_split: {does: cut_up, takes: [data, at, axis]}
  sliding_window_view: windows
  zeros ones empty full arange linspace: blank
  zeros_like ones_like empty_like full_like: {does: blank, traits: [like]}
  permutation: {does: shuffle, takes: [data]}
  shuffle: {does: shuffle, traits: [in_place]}
  rand random random_sample uniform randint: random
  choice: {does: random, traits: [sample]}
  default_rng RandomState seed: plain
  load loadtxt genfromtxt: read
  save savetxt: {does: save, takes: [file, data]}
  datetime64: date
