# Columns that are known in advance, so that reading them ahead is no leak. See leaklint/names.py.
anywhere: [holiday, holidays, stateholiday, schoolholiday, isholiday, promo, promotion, onpromotion, snap,
  calendar, weekday, weekend, dayofweek, weekofyear, dayofyear, home, venue, opponent, opp, workday, payday,
  schedule, scheduled, planned, feiertag, festivo]
inside: [event_name, event_type]
