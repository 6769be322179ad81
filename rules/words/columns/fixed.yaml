# Columns that stay the same all through an entity's life. See leaklint/names.py for what each key means.
anywhere: [orig, original, origination, originated, initial, birth, dob, signup, joined, opened, inception, issue,
  issued, cohort, vintage, launch, registration, registered, enrolled, maturity, expiry, gender, sex, sector, industry,
  region, country, state, city, latitude, longitude, lat, lon, term]
inside: [first_payment, start_date, open_date, join_date]
