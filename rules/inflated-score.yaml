code: LK404
name: inflated-score
severity: warning
engines: [splits]
summary: The model scores far better on the given folds than on purged ones.
why: |
  When label windows overlap and features change slowly, a flexible model finds each test row's
  near copies in training and repeats their labels. The difference from purged folds is the part
  of the score that will not survive.
help: >-
  Report the score on purged folds, and choose models by it.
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
        folds, data, time="day", entity=None, label="up", horizon=20, model=model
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
        folds, data, time="day", entity=None, label="up", horizon=20, model=model
    )
