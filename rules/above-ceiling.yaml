code: LK406
name: above-ceiling
severity: error
engines: [splits]
summary: The model scores above the stated ceiling.
why: |
  Where the best honest score is known, from theory or from experience, a better one is a sign of
  a leak. If the score stays above it on purged folds, the leak is in the features, and no
  validation scheme will remove it.
help: >-
  Purge the folds. If the score is still too high, run `leaklint audit` and `leaklint data` on the
  features.
leaky:
  - |
    import numpy as np
    import pandas as pd
    from sklearn.model_selection import KFold
    from sklearn.neighbors import KNeighborsClassifier
    import leaklint

    price = pd.Series(np.random.default_rng(0).normal(size=3000).cumsum())
    data = pd.DataFrame({"day": price.index, "age": price.index, "up": price.shift(-20) > price})
    model = KNeighborsClassifier(3)
    folds = KFold(shuffle=True, random_state=0)
    report = leaklint.audit_splits(
        folds, data, time="day", entity=None, label="up", horizon=20, model=model, ceiling=0.6
    )
clean:
  - |
    import numpy as np
    import pandas as pd
    from sklearn.model_selection import KFold
    from sklearn.neighbors import KNeighborsClassifier
    import leaklint

    price = pd.Series(np.random.default_rng(0).normal(size=3000).cumsum())
    data = pd.DataFrame({"day": price.index, "age": price.index, "up": price.shift(-20) > price})
    model = KNeighborsClassifier(3)
    folds = leaklint.PurgedKFold(time="day", horizon=20)
    report = leaklint.audit_splits(
        folds, data, time="day", entity=None, label="up", horizon=20, model=model, ceiling=0.6
    )
