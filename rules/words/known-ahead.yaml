# Tables whose rows are known before their date. See leaklint/names.py for what each key means.
anywhere: [calendar, calendars, holiday, holidays, schedule, scheduled, planned, forecast, forecasts, promotions]
