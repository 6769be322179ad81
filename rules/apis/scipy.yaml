# `any_axis` marks calls that are as often used on images or spectra: they count only on a series.
packages: [scipy]
functions:
  filtfilt: &both_ways
    {does: window, takes: [b, a, data, axis], aliases: {x: data}, ahead: all, rule: centered-window, traits: [any_axis]}
  sosfiltfilt: {<<: *both_ways, takes: [sos, data, axis]}
  lfilter: {does: window, takes: [b, a, data, axis], aliases: {x: data}, traits: [any_axis]}
  savgol_filter medfilt wiener uniform_filter1d uniform_filter median_filter maximum_filter1d minimum_filter1d:
    does: window
    takes: [data, window]
    aliases: {x: data, window_length: window, kernel_size: window, size: window}
    ahead: half window
    rule: centered-window
    traits: [any_axis]
    when:
      - {if: {origin: given}, ahead: 0}
  gaussian_filter1d gaussian_filter detrend hilbert decimate cwt fft rfft: {<<: *both_ways, takes: [data]}
  argrelextrema argrelmax argrelmin:
    does: window
    takes: [data, comparator]
    defaults: {order: 1}
    ahead: order
    rule: centered-window
    traits: [any_axis, positions]
  find_peaks:
    {<<: *both_ways, takes: [data], traits: [any_axis, positions], outputs: [peaks, properties]}
  zscore rankdata winsorize: {does: spread, aliases: {a: data}}
  spearmanr pearsonr kendalltau ttest_ind ttest_1samp ks_2samp: show
