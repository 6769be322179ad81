# Parameters that take the name of a column. See leaklint/names.py for what each key means.
whole: [target, key, by, field, name, label]
last: [col, column, colname, key]
