template: |
  import numpy as np
  import pandas as pd
  from numpy.lib.stride_tricks import sliding_window_view

  def build(df):
      df = df.set_index("date").sort_index()
      close = df["close"].to_numpy()
      STATEMENTS
      df["made"] = EXPRESSION
      return df["made"]
calls: |
  0    np.log(close)
  2    np.roll(close, -2)
  2    np.roll(close, shift=-2)
  0    moved = np.roll(close, 1); moved[0] = np.nan; moved
  1    np.gradient(close)
  0    np.diff(close, prepend=np.nan)
  1    np.diff(close, append=np.nan)
  0    np.append(np.nan, np.diff(close))
  0    np.append(np.nan, close[:-1])
  0    np.concatenate([[np.nan], close[:-1]])
  some np.convolve(close, np.ones(5) / 5, mode="same")
  some np.convolve(close, [0.2, 0.2, 0.2, 0.2, 0.2], "same")
  0    np.convolve(close, np.ones(5) / 5)[: len(close)]
  some np.correlate(close, np.ones(5), mode="same")
  0    np.cumsum(close)
  0    close / np.maximum.accumulate(close)
  some np.maximum.accumulate(close[::-1])[::-1]
  some np.cumsum(close[::-1])[::-1]
  some np.flip(np.cumsum(np.flip(close)))
  some close - np.mean(close)
  some close / np.nanstd(close)
  some close / close.max()
  some close / np.linalg.norm(close)
  some np.clip(close, None, np.percentile(close, 90))
  0    np.mean(df[["open", "close"]].to_numpy(), axis=1)
  some np.digitize(close, np.quantile(close, [0.25, 0.5, 0.75]))
  0    np.interp(close, [0, 200], [0, 1])
  some spectrum = np.fft.fft(close); spectrum[9:-9] = 0; np.fft.ifft(spectrum).real
  some spectrum = np.fft.rfft(close); spectrum[9:] = 0; np.fft.irfft(spectrum, len(close))
  1    np.where(np.roll(close, -1) > close, 1, 0)
  some known = df["gappy"].notna().to_numpy(); at = np.arange(len(df)); np.interp(at, at[known], df["gappy"][known])
