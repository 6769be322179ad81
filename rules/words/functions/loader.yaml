# Functions that fetch a table. See leaklint/names.py for what each key means.
first: [load, read, fetch, get, download, query, make, generate, simulate, sample, cargar, lade]
