# Prices. A filter that wants them positive or present removes bad records, not periods.
anywhere: [price, prc, close, high, low, px, cap, marketcap]
