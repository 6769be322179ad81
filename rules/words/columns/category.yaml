# Columns that hold one of a few names. See leaklint/names.py for what each key means.
last: [type, category, class, segment, sector, industry, region, country, state, city, channel, grade, gender,
  sex, purpose, brand, currency, exchange, group, family, side, zip, zipcode, postcode, msa, servicer, seller,
  band, bucket, tier]
