# Rows to tune on. See leaklint/names.py.
whole: [xval, yval, xvalid, yvalid, x_val, y_val, val_x, val_y, df_val, val_df, val_data, val_set, val_idx,
  val_index, x_va, y_va, x_cal, y_cal]
anywhere: [validation, vld, calib, calibration]
first: [valid]
suffix: [valid, val]
unless: [train, test, size, len, loss, score, is, min, max, mean, mask, std, rows, p]
