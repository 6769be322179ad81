code: LK103
name: backward-fill
severity: error
engines: [check, audit]
summary: A gap in a feature is filled from a later row.
why: |
  Filling backward copies the next known value into the gap, and interpolation draws a line to it.
  At the time of the gap, that value had not been observed.
help: >-
  Fill forward with `ffill()`, or leave the gap missing.
leaky:
  - |
    def build_features(readings):
        readings = readings.sort_values("time")
        return readings.assign(level=readings["level"].bfill())
clean:
  - |
    def build_features(readings):
        readings = readings.sort_values("time")
        return readings.assign(level=readings["level"].ffill())
