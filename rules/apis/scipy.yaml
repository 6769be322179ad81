# `any_axis` marks calls that are as often used on images or spectra: they count only on a series.
packages: [scipy]
functions:
  filtfilt: &both_ways
    {does: window, takes: [b, a, data, axis], aliases: {x: data}, ahead: all, rule: centered-window, traits: [any_axis]}
  sosfiltfilt: {<<: *both_ways, takes: [sos, data, axis]}
  lfilter: {does: window, takes: [b, a, data, axis], aliases: {x: data}, traits: [any_axis]}
  sosfilt: {does: window, takes: [sos, data, axis], aliases: {x: data}, traits: [any_axis]}
  savgol_filter medfilt wiener uniform_filter1d maximum_filter1d minimum_filter1d: &centred
    does: window
    takes: [data, window]
    aliases:
      {x: data, input: data, window_length: window, kernel_size: window, mysize: window, size: window}
    defaults: {window: 3}
    ahead: centre of window
    rule: centered-window
    traits: [any_axis]
    when:  # a positive origin moves the window into the past
      - {if: {origin: 0}}
      - {if: {origin: "< 0"}, ahead: all}
      - {if: {origin: given}, ahead: 0}
  uniform_filter median_filter maximum_filter minimum_filter: *centred
  percentile_filter rank_filter: {<<: *centred, takes: [data, rank, window]}
  convolve1d correlate1d: {<<: *centred, takes: [data, kernel], ahead: half length}
  convolve fftconvolve oaconvolve correlate:
    does: compute
    takes: [data, kernel, mode]
    when:
      - {if: {mode: same}, does: window, ahead: half length, rule: centered-window, traits: [any_axis]}
  shift:
    does: shift
    takes: [data, periods]
    aliases: {input: data, shift: periods}
    ahead: -periods
    traits: [any_axis]
    fix: {negate: periods}
  gaussian_filter1d gaussian_filter detrend hilbert decimate cwt fft rfft: {<<: *both_ways, takes: [data]}
  argrelextrema: &extrema
    does: window
    takes: [data, comparator, axis, order]
    defaults: {order: 1}
    ahead: order
    rule: centered-window
    traits: [any_axis, positions]
  argrelmax argrelmin: {<<: *extrema, takes: [data, axis, order]}
  find_peaks:
    {<<: *both_ways, takes: [data], traits: [any_axis, positions], outputs: [peaks, properties]}
  zscore rankdata winsorize: {does: spread, aliases: {a: data}}
  boxcox yeojohnson:
    does: spread
    takes: [data, lmbda]
    when:
      - {if: {lmbda: given}, does: compute}
  CubicSpline UnivariateSpline interp1d PchipInterpolator Akima1DInterpolator make_interp_spline:
    {does: summarise, takes: [x, data], aliases: {"y": data}}
  linregress: {does: summarise, takes: [x, data], aliases: {"y": data}}
  iqr median_abs_deviation trim_mean: {does: summarise, aliases: {x: data, a: data}}
  spearmanr pearsonr kendalltau ttest_ind ttest_1samp ks_2samp: show
