# Parts of a date that come round again. They group rows, but tell no series apart. See leaklint/names.py.
anywhere: [dayofweek, weekday, dow, dayofyear, doy, weekofyear, weekend, holiday, season, hour, month, week,
  day, quarter, year]
