# The standard library, and packages that only show results.
packages: [builtins, datetime, dateutil, random]
functions:
  print display: show
  min max: summarise
  sum: {does: summarise, traits: [totals]}
  date datetime strptime: date
  timedelta relativedelta: period
  shuffle: {does: shuffle, traits: [in_place]}
