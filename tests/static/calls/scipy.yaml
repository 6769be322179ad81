template: |
  import numpy as np
  from scipy import fft, ndimage, signal, stats
  from scipy.signal import savgol_filter

  def build(df):
      df = df.set_index("date").sort_index()
      close = df["close"].to_numpy(copy=True)
      STATEMENTS
      df["made"] = EXPRESSION
      return df["made"]
calls: |
  some b, a = signal.butter(2, 0.2); signal.filtfilt(b, a, close)
  some signal.filtfilt(*signal.butter(2, 0.2), close)
  0    b, a = signal.butter(2, 0.2); signal.lfilter(b, a, close)
  some signal.sosfiltfilt(signal.butter(2, 0.2, output="sos"), close)
  0    signal.sosfilt(signal.butter(2, 0.2, output="sos"), close)
  3    savgol_filter(close, 7, 2, mode="nearest")
  3    signal.savgol_filter(x=close, window_length=7, polyorder=2, mode="nearest")
  0    df["close"].rolling(150).apply(lambda w: savgol_filter(w, 7, 2)[-1], raw=True)
  2    signal.medfilt(close, 5)
  1    signal.medfilt(close)
  2    signal.wiener(close, 5, noise=1.0)
  some signal.convolve(close, np.ones(5), mode="same", method="direct")
  some signal.fftconvolve(close, np.ones(5), mode="same").round(6)
  some signal.detrend(close)
  some np.abs(signal.hilbert(close))
  some np.repeat(signal.decimate(close, 2), 2)[: len(close)]
  some found = np.zeros(len(df)); found[signal.argrelextrema(close, np.greater, 0, 2)[0]] = 1; found
  1    found = np.zeros(len(df)); found[signal.argrelmax(close)[0]] = 1; found
  some df["close"].iloc[signal.argrelmin(close, order=2)[0]]
  some peaks, _ = signal.find_peaks(close, prominence=1); df["close"].iloc[peaks]
  2    ndimage.uniform_filter1d(close, 5)
  2    ndimage.uniform_filter1d(close, size=6)
  0    ndimage.uniform_filter1d(close, 5, origin=2, mode="nearest")
  2    ndimage.uniform_filter1d(close, 5, origin=0)
  some ndimage.uniform_filter1d(close, 5, origin=-2)
  2    ndimage.uniform_filter(close, size=5)
  2    ndimage.median_filter(close, size=5)
  2    ndimage.maximum_filter1d(close, 5)
  2    ndimage.minimum_filter1d(input=close, size=5)
  2    ndimage.maximum_filter(close, size=5)
  2    ndimage.minimum_filter(close, size=5)
  2    ndimage.percentile_filter(close, 50, size=5)
  some ndimage.convolve1d(close, np.ones(5))
  some ndimage.gaussian_filter1d(close, sigma=2)
  some ndimage.gaussian_filter(close, 2)
  2    ndimage.shift(close, -2, order=0)
  0    ndimage.shift(close, 2, order=0)
  some spectrum = fft.rfft(close); spectrum[9:] = 0; fft.irfft(spectrum, len(close))
  some stats.zscore(close)
  0    stats.zscore(df[["open", "high", "close"]].to_numpy(), axis=1)[:, 0]
  some stats.rankdata(close)
  some np.asarray(stats.mstats.winsorize(close, limits=0.1))
  some stats.boxcox(close)[0]
  0    stats.boxcox(close, lmbda=0.5)
  some stats.yeojohnson(close)[0]
  some close / stats.iqr(close)
  0    stats.norm.cdf(close / 100)
  2    ndimage.rank_filter(close, 1, size=5)
  some ndimage.correlate1d(close, np.ones(5))
  some signal.oaconvolve(close, np.ones(5), mode="same")
