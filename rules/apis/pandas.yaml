# Methods are matched by name alone, on any data. docs/extending.md explains each key.
packages: [pandas, dask, modin, cudf]
methods:
  "*": compute  # any method that no file describes
  "*window": in_window  # any method of a rolling window

  # Along the rows
  shift tshift:
    does: shift
    takes: [periods, freq, axis]
    aliases: {n: periods}
    defaults: {periods: 1}
    ahead: -periods
    traits: [temporal, counts_rows]
    fix: {negate: periods}
    when:
      - {if: {freq: "< 0"}, ahead: -freq, traits: [temporal, by_date]}
      - {if: {freq: given}, traits: [temporal, by_date]}
  diff:
    does: difference
    takes: [periods, axis]
    aliases: {n: periods}
    defaults: {periods: 1}
    ahead: -periods
    traits: [counts_rows, return]
    fix: {negate: periods}
  pct_change:
    does: difference
    takes: [periods]
    aliases: {n: periods}
    defaults: {periods: 1}
    ahead: -periods
    traits: [temporal, counts_rows, return]
    fix: {negate: periods}
  rolling:
    does: window
    takes: [window, min_periods, center]
    traits: [temporal, pending, full_window]
    when:
      - {if: {center: true}, ahead: centre of window, rule: centered-window, fix: {drop: center}}
      - {if: {window: FixedForwardWindowIndexer}, ahead: window - 1}
      - {if: {offset: "< 0"}}  # polars starts a window at this distance from its row
      - {if: {offset: given}, ahead: all}
      - {if: {closed: [left, neither]}, traits: [temporal, pending, full_window, excludes_current]}
  ewm expanding: {does: window, traits: [temporal, pending]}
  cumsum: {does: running, takes: [axis], traits: [sums]}
  cumprod cummax cummin: {does: running, takes: [axis]}
  ngroup: same
  cumcount:
    does: running
    traits: [counts]
    takes: [ascending]
    when:
      - {if: {ascending: false}, does: spread}
  nearest: {does: fill, ahead: all, rule: backward-fill}
  ffill pad: {does: fill, takes: [axis]}
  bfill backfill:
    {does: fill, takes: [axis], ahead: all, rule: backward-fill, fix: {rename: ffill}}
  fillna:
    does: compute
    takes: [value, method, axis]
    traits: [fills]
    when:
      - {if: {method: [ffill, pad]}, does: fill}
      - if: {method: [bfill, backfill]}
        does: fill
        ahead: all
        rule: backward-fill
        fix: {set: {method: ffill}}
  interpolate:
    does: fill
    takes: [method, axis]
    ahead: all
    rule: backward-fill
    when:
      - {if: {method: [pad, ffill]}, ahead: 0}
  reindex reindex_like:
    does: align
    takes: [index]
    aliases: {labels: index, other: index}
    when:
      - if: {method: [bfill, backfill, nearest]}
        ahead: all
        rule: backward-fill
        fix: {set: {method: ffill}}
  asfreq:
    does: complete
    takes: [freq, method]
    when:
      - if: {method: [bfill, backfill]}
        does: fill
        ahead: all
        rule: backward-fill
        fix: {set: {method: ffill}}

  # Statistics
  mean median std var min max skew kurt kurtosis sem mad mode ptp ohlc:
    {does: summarise, takes: [axis]}
  sum prod: {does: summarise, takes: [axis], traits: [totals]}
  describe: summarise
  quantile: {does: summarise, takes: [q, axis]}
  count size nunique any all: {does: summarise, traits: [grouped_only]}
  value_counts: {does: summarise, traits: [keyed]}
  agg aggregate: {does: summarise, takes: [func], traits: [names_outputs]}
  first: {does: summarise, traits: [first]}
  last: last_rows
  nth:
    does: summarise
    takes: [n]
    traits: [first]
    when:
      - {if: {n: -1}, does: last_rows, traits: []}
  idxmax: {does: last_rows, takes: [axis], traits: [picks_rows]}
  idxmin: {does: summarise, takes: [axis], traits: [picks_rows]}
  corr corrwith: {does: summarise, takes: [other], traits: [compares]}
  cov:
    does: show
    takes: [other]
    when:
      - {if: {other: given}, does: summarise}
  rank qcut: {does: spread}

  # Groups
  groupby: {does: group, takes: [by]}
  resample: {does: resample, takes: [rule]}
  get_group xs: one_group
  apply: {does: apply, takes: [func, axis]}
  map applymap: {does: apply, takes: [func], aliases: {arg: func}, traits: [rowwise]}
  pipe: {does: pipe, takes: [func]}

  # Rows
  sort_values: {does: sort, takes: [by]}
  sort_index: {does: sort, traits: [by_index]}
  set_index: {does: set_index, takes: [keys]}
  reset_index: reset_index
  sample:
    {does: shuffle, takes: [n, frac], aliases: {fraction: frac}, traits: [sample]}
  head nlargest nsmallest: {does: head, takes: [n]}
  tail:
    does: head
    takes: [n]
    traits: [tail]
    when:
      - {if: {n: 1}, does: last_rows}
  query: {does: query, takes: [expr]}
  filter:
    does: filter
    when:
      - {if: {like: given}, does: some_columns}
      - {if: {regex: given}, does: some_columns}
      - {if: {items: given}, does: some_columns}
  dropna: drop_missing
  drop_duplicates: {does: drop_duplicates, takes: [subset, keep]}
  unique: {does: unique, takes: [subset]}
  argsort: argsort
  iterrows: {does: items, traits: [rows]}
  itertuples: {does: items, traits: [rows, bare]}
  items iteritems: items

  # Columns
  assign: assign
  drop: {does: drop, takes: [labels]}
  pop: {does: pop, takes: [item]}
  get: {does: select, traits: [one]}
  insert: {does: insert, takes: [loc, column, value]}
  rename: {does: rename, takes: [mapper]}
  to_frame: {does: name_as, takes: [name], traits: [frame]}
  add_prefix add_suffix: {does: name_as, takes: [name], traits: [affix]}
  select_dtypes _get_numeric_data: {does: some_columns, takes: [include], traits: [by_type]}

  # Tables
  merge join: {does: merge, takes: [right], aliases: {other: right}}
  append: {does: concat, takes: [other], traits: [stacks]}
  update: {does: update, takes: [other]}
  pivot unstack: pivot
  pivot_table: {does: pivot, traits: [summarises]}
  melt stack: {does: melt, takes: [id_vars]}

  # Row by row
  copy astype to_numpy tolist to_list to_dict squeeze droplevel swaplevel rename_axis round: same
  tz_localize tz_convert infer_objects convert_dtypes compute persist to_timestamp: same
  get_level_values: {does: select, traits: [one]}
  where mask: choose
  duplicated: {does: compute, traits: [boundary]}
  isna isnull: missing
  notna notnull: {does: missing, traits: [present]}
  between: {does: between, takes: [left, right]}
  month_name day_name: {does: to_time, traits: [period, text]}
  to_period floor normalize strftime: {does: to_time, traits: [period]}
  add: {does: operate, takes: [other], traits: ["+"]}
  sub subtract: {does: operate, takes: [other], traits: ["-"]}
  mul multiply: {does: operate, takes: [other], traits: ["*"]}
  div divide truediv: {does: operate, takes: [other], traits: ["/"]}
  eq: {does: operate, takes: [other], traits: ["=="]}
  ne: {does: operate, takes: [other], traits: ["!="]}
  lt: {does: operate, takes: [other], traits: ["<"]}
  le: {does: operate, takes: [other], traits: ["<="]}
  gt: {does: operate, takes: [other], traits: [">"]}
  ge: {does: operate, takes: [other], traits: [">="]}

  # Results
  to_csv to_parquet to_feather to_pickle to_hdf to_sql: save
  plot hist boxplot scatter bar barh line fill_between axhline imshow add_trace: show
  info autocorr to_string to_markdown to_html to_excel: show
  debug warning error: show

functions:
  read_csv read_table read_parquet read_feather read_excel read_json read_pickle read_hdf: read
  read_stata read_sas read_orc read_fwf: read
  read_sql read_sql_query read_gbq: {does: read, traits: [query]}
  DataFrame: {does: build, takes: [data, index, columns]}
  Series: {does: build, takes: [data, index], traits: [series]}
  concat: {does: concat, takes: [data, axis], aliases: {objs: data}, traits: [stacks]}
  merge merge_ordered: {does: merge, takes: [data, right], aliases: {left: data}}
  merge_asof:
    does: join_as_of
    takes: [data, right]
    aliases: {left: data}
    when:
      - if: {direction: [forward, nearest]}
        ahead: all
        rule: snapshot-join
        fix: {set: {direction: backward}}
  pivot: pivot
  pivot_table: {does: pivot, traits: [summarises]}
  melt: {does: melt, takes: [data, id_vars]}
  qcut: {does: spread, aliases: {x: data}}
  cut:
    does: compute
    takes: [data, bins]
    aliases: {x: data}
    when:
      - {if: {bins: number}, does: spread}
  get_dummies to_numeric: same
  isna isnull: missing
  notna notnull: {does: missing, traits: [present]}
  unique: unique
  to_datetime DatetimeIndex PeriodIndex: to_time
  Timestamp Period: date
  date_range period_range bdate_range: {does: plain, traits: [index]}
  Timedelta DateOffset to_timedelta Day BDay: period
  MonthEnd MonthBegin: {does: period, traits: [month]}
  Week: {does: period, traits: [week]}
  Grouper: {does: marker, takes: [key]}
  FixedForwardWindowIndexer: {does: marker, takes: [index_array, window_size]}
