code: LK405
name: misled-tuning
severity: warning
engines: [splits]
summary: Tuning on the given folds prefers a setting whose lead vanishes on purged ones.
why: |
  Folds with overlapping labels reward memory, so a search picks the smallest leaves or the fewest
  neighbours. The model that goes into use is then the wrong one, and not only its score.
help: >-
  Pass purged folds as the search's `cv`.
leaky:
  - |
    import numpy as np
    import pandas as pd
    from sklearn.model_selection import GridSearchCV, KFold
    from sklearn.neighbors import KNeighborsClassifier
    import leaklint

    price = pd.Series(np.random.default_rng(0).normal(size=3000).cumsum())
    data = pd.DataFrame({"day": price.index, "age": price.index, "up": price.shift(-20) > price})
    model = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 500]})
    folds = KFold(shuffle=True, random_state=0)
    report = leaklint.audit_splits(
        folds, data, time="day", entity=None, label="up", horizon=20, model=model
    )
clean:
  - |
    import numpy as np
    import pandas as pd
    from sklearn.model_selection import GridSearchCV, KFold
    from sklearn.neighbors import KNeighborsClassifier
    import leaklint

    price = pd.Series(np.random.default_rng(0).normal(size=3000).cumsum())
    data = pd.DataFrame({"day": price.index, "age": price.index, "up": price.shift(-20) > price})
    model = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 500]})
    folds = leaklint.PurgedKFold(time="day", horizon=20)
    report = leaklint.audit_splits(
        folds, data, time="day", entity=None, label="up", horizon=20, model=model
    )
