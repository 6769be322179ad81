# Columns that date a row. See leaklint/names.py for what each key means.
whole: [t, d, ds, dat, tm, ym, yrmo, yymm, mdate, caldt, eom, era, bar, step, cycle, tick, timestep,
  season, gameweek, kickoff, fyear, night, time_idx, time_id, date_id, month_id, week_id, period_id,
  wm_yr_wk, transactiondt,
  dates, times, timestamps, days, periods, period_end, period_ending, period_start, week_ending,
  week_start, month_ending, quarter_ending, time_step, time_cycles, time_in_cycles,
  effective_from, valid_from]
last: [date, dates, time, datetime, timestamp, timestamps, ts, dt, dte, period, day, week, month,
  quarter, qtr, year, hour, minute, yyyymm, yyyymmdd, yyyyww, yearmonth, yearweek, asof, epoch,
  fecha, hora, dia, mes, semana, trimestre, periodo, anio, ano, año, giorno, mese, settimana, anno, ora,
  datum, zeit, zeitpunkt, zeitstempel, tag, woche, monat, quartal, jahr, stichtag, dag, maand, jaar, tijd,
  horodatage, jour, semaine, mois, annee, année, periode, période, heure, tarih, tanggal, riqi,
  дата, время, месяц, период]
suffix: [at, "on", d]
first: [date, datetime, timestamp, dt, fecha, datum, дата]
ending: [date, timestamp, datetime, datum]
inside: [as_of_, 日期, 时间, 時間, 年月, 月份, 交易日, 日付, 日時, 날짜, 일자, 일시]
unless: [update, candidate, validate, mandate, consolidate, per, of, since, until, is, next, prev, last,
  lead, same, travel, wait, response, run, elapsed, process, lag, diff, delta, cnt, hours]
