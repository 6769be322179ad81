code: LK307
name: misdated-feature
severity: warning
engines: [data]
summary: A feature foresees the next period's return better than an honest signal can.
why: |
  A vendor's value that is dated Friday but compiled on Tuesday holds two days of the return that
  it is meant to predict. No validation scheme notices, since the leak is there in every fold. The
  ceiling is calibrated on weekly equities; `ic-ceiling` sets another.
help: Ask the source when each value was first published, and date it by that.
leaky:
  - |
    import leaklint, numpy as np, pandas as pd
    week, stock = np.divmod(np.arange(6000), 40)
    gain, noise = np.random.default_rng(0).normal(size=(2, 6000))
    panel = pd.DataFrame({"week": week, "stock": stock, "gain": gain, "mood": noise + 0.3 * gain})
    report = leaklint.audit_data(panel, label="gain", label_kind="return", horizon=1)
clean:
  - |
    import leaklint, numpy as np, pandas as pd
    week, stock = np.divmod(np.arange(6000), 40)
    gain, noise = np.random.default_rng(0).normal(size=(2, 6000))
    panel = pd.DataFrame({"week": week, "stock": stock, "gain": gain, "mood": noise + 0.02 * gain})
    report = leaklint.audit_data(panel, label="gain", label_kind="return", horizon=1)
