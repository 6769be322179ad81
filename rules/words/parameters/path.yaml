# Parameters that take the place of a file. See leaklint/names.py for what each key means.
last: [path, file, filename, filepath, fname, folder, dir, directory, url, csv]
