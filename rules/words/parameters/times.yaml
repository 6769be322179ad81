# Parameters that take an array of times. See leaklint/names.py for what each key means.
whole: [timestamps, dates, times]
