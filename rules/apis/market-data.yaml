packages: [yfinance, pandas_datareader, quandl]
methods:
  history: {does: read, traits: [sorted]}
functions:
  download DataReader get_data_yahoo get: {does: read, traits: [sorted]}
