code: LK116
name: resample-before-split
severity: error
engines: [check]
summary: Rows are over- or under-sampled before the split.
why: |
  SMOTE and its relatives make new rows out of existing ones. Split afterwards, the test set holds
  blends and copies of training rows, and no longer has the real share of each class.
help: >-
  Split first and resample the training rows alone, or use an imbalanced-learn `Pipeline`.
leaky:
  - |
    from imblearn.over_sampling import SMOTE
    from sklearn.model_selection import train_test_split

    def split(X, y):
        X, y = SMOTE().fit_resample(X, y)
        return train_test_split(X, y)
clean:
  - |
    from imblearn.over_sampling import SMOTE
    from sklearn.model_selection import train_test_split

    def split(X, y):
        X_train, X_test, y_train, y_test = train_test_split(X, y)
        return SMOTE().fit_resample(X_train, y_train), (X_test, y_test)
