# Columns that tell one series from another. See leaklint/names.py for what each key means.
whole: [id, key, code, name, tic, sym, secid, sid, cik, ric, figi, sedol, unit, entity, series, loan_sequence_number,
  loan_seq, loannumber]
last: [id, ids, uid, uuid, ticker, tickers, symbol, symbols, stock, asset, instrument, security, permno, permco,
  gvkey, cusip, isin, issuer, firm, company, fund, pair, coin, contract, loan, account, borrower, obligor,
  facility, card, policy, customer, client, user, member, subscriber, merchant, patient, subject, player, team,
  store, shop, outlet, sku, item, product, dept, family, warehouse, route, station, site, sensor, device, meter,
  machine, turbine, engine, vehicle, well, building, plant, country, region, state, city, county,
  tienda, cliente, producto, cuenta, prestamo, empresa, pais, loja, produto, conta, contrato, apolice,
  kunde, konto, filiale, lager, artikel, produkt, magasin, produit, compte, negozio, prodotto]
suffix: [code, nbr, "no", number, num, key]
first: [id, cod, codigo]
ending: [userid, storeid, itemid, loanid, customerid, productid, stockid, stockcode, accountid]
inside: [代码, 股票, 客户, 用户, 门店, 銘柄, 종목]
unless: [date, time, month, week, day, period, row, per, by, "n", is, in, total, mean, avg, zero, status, fold,
  random, phone]
