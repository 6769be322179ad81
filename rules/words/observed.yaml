# Columns that date an observation, and not a thing such as a loan or a house. See leaklint/names.py.
whole: [date, dates, datetime, date_time, timestamp, time_stamp, ts, ds, dt, dteday, period, yyyymm, year_month,
  yearmonth, date_id, time_id, time_idx, date_block_num, wm_yr_wk, transactiondt, datadate, caldt, fecha, datum,
  日期, 交易日期, 日付]
inside: [trans_date, transaction_date, transaction_time, transaction_dt, txn_date, txn_time, tx_datetime,
  trade_date, tradedate, trading_date, reporting_period, reporting_date, reporting_month, report_date,
  rpt_prd, snapshot_date, snapshot_month, as_of_date, as_of_month, obs_date, observation_date, week_start,
  week_ending, game_date, match_date, race_date, statement_date]
