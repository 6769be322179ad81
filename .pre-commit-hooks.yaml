- id: leaklint
  name: leaklint
  description: Finds features that read the future, in Python files and notebooks.
  entry: leaklint check --force-exclude
  language: python
  types_or: [python, jupyter]
  require_serial: true
  minimum_pre_commit_version: "2.9.2"

# It imports the user's code, so it runs in their environment, where leaklint must be installed.
- id: leaklint-audit
  name: leaklint audit
  description: Runs the configured feature functions with their future changed.
  entry: leaklint audit
  language: system
  types_or: [python, jupyter]
  pass_filenames: false
  require_serial: true
  minimum_pre_commit_version: "2.9.2"
