# Parameters that take the date to build features for. See leaklint/names.py for what each key means.
whole: [cutoff, cutoff_date, cutoff_time, cut_off, now, today, when, at, snapshot, snapshot_date, ref_date,
  reference_date, observation_date, obs_date, decision_date, decision_time, prediction_date, prediction_time,
  scoring_date, run_date, current_date, anchor_date, index_date, stichtag]
anywhere: [asof]
inside: [as_of]
unless: [col, column]
