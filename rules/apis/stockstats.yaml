# In a column's name, a positive number of periods means the future: `close_2_s` is `shift(-2)`.
packages: [stockstats]
functions:
  wrap retype StockDataFrame:
    does: computes_columns
    aliases: {df: data, value: data}
    formulas:
      '.+_(-?\d+(?:[,~]-?\d+)*)_(?:s|d|r|max|min)': 0
      '.+_(\d+)_fc': -1
  unwrap: same
