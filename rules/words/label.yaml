# Names of what is to be predicted. See leaklint/names.py for what each key means.
whole: ["y", ys, yy, rul, remaining_useful_life]
anywhere: ["y", label, labels, labelled, labeled, labelling, labeling, labeler, labeller, target, targets, tgt,
  outcome, outcomes, truth, objetivo, etiqueta, alvo, rotulo, ziel, zielwert, cible, etiquette, obiettivo,
  etichetta, hedef, цель]
ending: [target, label, labels]
inside: [标签, 目标, 目的変数, 타겟]
unless: [lag, lags, lagged, prev, previous, past, enc, encoded, encoding, encodings, encode, encoder,
  te, rolling, feature,
  features, pred, preds, hat, predicted, position, positions, weight, weights, vol, volatility,
  last, recent, hist, mean, avg, std, median, ewm, ema, roll, expanding]
