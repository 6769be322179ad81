# Columns that number events in the order in which they happened. See leaklint/names.py for what each key means.
last: [id, idx, index, num, number, "no", seq, sequence, round, order, step, age]
