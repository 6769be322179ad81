# Keys of one occasion, whose rows all happen together. See leaklint/names.py.
anywhere: [race, game, match, fixture, contest, election, auction, basket, invoice, heat, query]
unless: [type, class, name, category, country, season, team]
