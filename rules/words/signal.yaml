# Trading decisions. See leaklint/names.py.
whole: [pos, long, short, longs, shorts, side, enter_long, enter_short, exit_long, exit_short, holdings,
  invested, in_market, exposure, stance, trade, regime]
anywhere: [signal, signals, sig, position, positions, buy, buys, sell, sells, entry, entries, exits, señal,
  senal, sinal, posicion]
inside: [信号, 仓位]
unless: [price, prices, date, dates, time, idx, index, return, returns, ret, pnl, volume, vol, line, macd, count,
  after]
