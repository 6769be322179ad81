# stockstats computes a column when its name is read. The group is the number of periods ahead.
packages: [stockstats]
functions:
  wrap retype StockDataFrame: {does: computes_columns, traits: ['\w+?_([1-9]\d*)_(?:s|d|r|max|min|fc)']}
