# Flags that change from period to period, so that filtering on one makes holes.
anywhere: [open, active, outage, valid, traded, trading, available, reported, missing, stockout, halted,
  suspended, promo, holiday, anomaly, outlier, online, running, quality, qc, closed, stopped, down, downtime, invalid]
inside: [out_of_stock, sold_out]
