# Variables that hold preprocessing, not a model. See leaklint/names.py.
whole: [sc, ss, mms, le, ohe, enc]
anywhere: [scaler, scalers, scalar, scale, imputer, encoder, normalizer, normaliser, transformer, preprocessor,
  pca, selector, vectorizer]
