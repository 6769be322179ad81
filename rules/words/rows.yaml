# Variables that choose rows, not columns. See leaklint/names.py.
whole: [ix, ii, tr, te, va, keep, order, perm, sel, ok, valid, train, test, val]
anywhere: [mask, idx, idxs, index, indices, indexes, ind, inds, rows, cond, condition, filter, filt, is]
