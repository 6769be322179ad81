# Keys that many entities share. See leaklint/names.py for what each key means.
last: [sector, industry, region, country, category, segment, grade, exchange, family, cluster, dept,
  department, type, class, vintage]
