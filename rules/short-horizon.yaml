code: LK403
name: short-horizon
severity: warning
engines: [splits]
summary: The labels imply a longer window than was given, and the folds are too close for it.
why: |
  Labels that sum a window of h periods stay alike for h periods, and less so at each step. These
  do so for longer than the stated window allows, so folds that were purged for that window may
  still overlap. The usual cause is a horizon counted in another unit than the table's periods.
help: >-
  Check how the label is made, and give its horizon in periods of the table.
leaky:
  - |
    import numpy as np
    import pandas as pd
    import leaklint

    price = pd.Series(np.random.default_rng(0).normal(size=20_000).cumsum())
    data = pd.DataFrame({"day": price.index, "gain": price.shift(-5) - price})
    folds = leaklint.WalkForward(time="day", horizon=1)
    report = leaklint.audit_splits(folds, data, time="day", label="gain", horizon=1)
clean:
  - |
    import numpy as np
    import pandas as pd
    import leaklint

    price = pd.Series(np.random.default_rng(0).normal(size=20_000).cumsum())
    data = pd.DataFrame({"day": price.index, "gain": price.shift(-5) - price})
    folds = leaklint.WalkForward(time="day", horizon=5)
    report = leaklint.audit_splits(folds, data, time="day", label="gain", horizon=5)
