# Only what polars spells differently. The methods that it shares with pandas are in pandas.yaml.
packages: [polars]
methods:
  rolling_mean rolling_sum rolling_std rolling_var rolling_min rolling_max rolling_median: &rolling
    does: window
    takes: [window]
    aliases: {window_size: window, min_samples: min_periods}
    traits: [temporal, full_window]
    when:
      - {if: {center: true}, ahead: centre of window, rule: centered-window, fix: {drop: center}}
  rolling_skew rolling_kurtosis rolling_rank: *rolling
  rolling_quantile: {<<: *rolling, takes: [quantile, interpolation, window]}
  rolling_map: {<<: *rolling, takes: [function, window]}
  peak_max peak_min: {does: window, ahead: 1, rule: centered-window, traits: [any_axis]}
  ewm_mean ewm_std ewm_var: {does: window, traits: [temporal]}
  cum_prod cum_max cum_min cum_count: &running
    does: running
    when:
      - {if: {reverse: true}, does: window, ahead: all}
  cum_sum: {<<: *running, traits: [sums]}
  forward_fill: fill
  backward_fill: {does: fill, ahead: all, rule: backward-fill, fix: {rename: forward_fill}}
  interpolate_by: {does: fill, ahead: all, rule: backward-fill}
  fill_null:
    does: compute
    takes: [value, strategy]
    traits: [fills]
    when:
      - {if: {strategy: forward}, does: fill}
      - if: {strategy: backward}
        does: fill
        ahead: all
        rule: backward-fill
        fix: {set: {strategy: forward}}
      - {if: {strategy: [mean, min, max]}, does: spread}
  n_unique len: {does: summarise, traits: [grouped_only]}
  over: {does: over, takes: [by], aliases: {partition_by: by}}
  group_by: {does: group, takes: [by], traits: [unordered]}
  partition_by: {does: group, takes: [by]}
  group_by_dynamic: {does: resample, takes: [index], aliases: {by: group_by}}
  map_groups: {does: apply, takes: [func]}
  map_elements: {does: apply, takes: [func], traits: [rowwise]}
  upsample: complete
  sort sort_by: {does: sort, takes: [by]}
  set_sorted: {does: sort, takes: [by], traits: [trusted]}
  reverse: reverse
  slice: {does: head, takes: [offset, n], aliases: {length: n}}
  drop_nulls: {does: drop_missing, takes: [subset]}
  with_columns: assign
  select: select
  exclude: {does: drop, takes: [labels]}
  get_column: {does: select, traits: [one]}
  alias: {does: name_as, takes: [name]}
  suffix prefix: {does: name_as, takes: [name], traits: [affix]}
  join_asof:
    does: join_as_of
    takes: [right]
    aliases: {other: right}
    when:
      - if: {strategy: [forward, nearest]}
        ahead: all
        rule: snapshot-join
        fix: {set: {strategy: backward}}
  vstack: {does: concat, takes: [other], traits: [stacks]}
  hstack: {does: concat, takes: [other], traits: [beside]}
  unpivot: melt
  lazy collect clone cast rechunk to_pandas to_series to_torch with_row_index: same
  is_first_distinct is_last_distinct: {does: compute, traits: [boundary]}
  is_null is_nan: missing
  is_not_null is_not_nan: {does: missing, traits: [present]}
  is_between: {does: between, takes: [left, right]}
  when then otherwise: {does: choose, traits: [pending]}
  date truncate: {does: to_time, traits: [period]}
  year quarter month week weekday ordinal_day day hour: {does: compute, traits: [calendar]}
  write_csv write_parquet write_ipc write_delta sink_csv sink_parquet sink_ipc: save
functions:
  read_csv read_parquet read_ipc read_ndjson scan_csv scan_parquet scan_ipc scan_ndjson: read
  read_database read_database_uri: {does: read, traits: [query]}
  DataFrame LazyFrame: build
  from_pandas: same
  concat: {does: concat, aliases: {items: data}, traits: [stacks]}
  col: column
  all exclude: {does: column, traits: [all]}
  lit: {does: column, traits: [literal]}
  mean median std var sum min max n_unique len count first last: {does: column, traits: [shorthand]}
  when: compute
  mean_horizontal sum_horizontal max_horizontal min_horizontal coalesce struct: compute
  date datetime: date
  duration: period
