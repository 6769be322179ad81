# Parameters that take some other date. See leaklint/names.py for what each key means.
whole: [date, split, since, until]
last: [start, end]
suffix: [date]
