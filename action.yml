name: leaklint
description: Fails the job when a feature reads the future, and annotates the line.
branding:
  icon: clock
  color: red

inputs:
  command:
    description: "`ci` runs all that the config lists; `check` only lints."
    default: ci
  format:
    description: The report's format.
    default: github
  output-file:
    description: A file to write the report to, in place of the log.
    default: ""
  working-directory:
    description: The folder to run in.
    default: .

# Audits import the user's code, so this installs into the job's own Python (3.11 or later).
# Inputs reach the shell as variables, never as script text.
runs:
  using: composite
  steps:
    - name: Install leaklint
      shell: bash
      env:
        EXTRAS: ${{ inputs.format == 'html' && '[html]' || '' }}
      run: python -m pip install --quiet "$GITHUB_ACTION_PATH$EXTRAS"
    - name: Run leaklint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        COMMAND: ${{ inputs.command }}
        FORMAT: ${{ inputs.format }}
        OUTPUT_FILE: ${{ inputs.output-file }}
      run: leaklint "$COMMAND" --format "$FORMAT" ${OUTPUT_FILE:+--output-file "$OUTPUT_FILE"}
