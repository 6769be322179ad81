# Columns that never change for an entity, so that a statistic of them holds no future. See leaklint/names.py.
whole: [size, store_size, lat, lon, lng, square_feet, floor_count, year_built]
anywhere: [latitude, longitude, altitude, elevation]
