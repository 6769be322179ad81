# Columns that say when a row became known. See leaklint/names.py for what each key means.
whole: [rdq, ann_date, f_ann_date, ann_dt, pub_date, valid_from, realtime_start, knowledge_date]
anywhere: [asof, available, availability, known, published, publish, publication, released, release, filed,
  filing, announced, announcement, snapshot, pulled, ingested, loaded, vintage, updated, effective]
inside: [as_of, 公告日, 发布日, 披露日]
unless: [balance, credit, amount, amt, rate, count, limit, by, is]
