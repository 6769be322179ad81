packages: [leaklint]
functions:
  assert_sorted_panel: {does: sort, traits: [trusted, asserts]}
  assert_no_calendar_gaps: {does: complete, traits: [asserts]}
  complete_calendar: {does: sort, traits: [trusted, completes]}
  assert_point_in_time assert_split_gaps: same
  PurgedKFold WalkForward: {does: splitter, traits: [sound]}
  audit audit_data audit_splits: plain
