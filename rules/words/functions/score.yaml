# Functions that show or judge results, besides those named after a score. See leaklint/names.py.
anywhere: [plots, draw, show, display, print, summarize, summarise, describe, visualize, visualise, eda, explore,
  evaluate, evaluation, assert, check, validate, validation, verify, tearsheet, analyze, analyse]
unless: [feature, features, signal, signals, lag, rolling]
