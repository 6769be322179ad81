# Parameters that take the names of columns. See leaklint/names.py for what each key means.
whole: [keys, fields]
last: [cols, columns]
