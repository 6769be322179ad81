# Quantities along which rows are ordered in place of time. See leaklint/names.py.
anywhere: [depth, position, distance, wavelength, wavenumber, strike, tenor, altitude, elevation, km, mm, nm, bp,
  chainage, mileage, frequency, dose]
