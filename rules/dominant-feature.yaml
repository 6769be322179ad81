code: LK306
name: dominant-feature
severity: warning
engines: [data]
summary: One feature, or one ratio of two, predicts the label better than all the others together.
why: |
  Honest features each carry a little of the outcome. One that carries nearly all of it was usually
  recorded afterwards, as the latest credit score or the share of a loan repaid is. This is
  suspicion, not proof: a strong composite score can look the same.
help: Find out when the column's values were recorded, and drop it if that is after the decision.
leaky:
  - |
    import leaklint, numpy as np, pandas as pd
    noise = np.random.default_rng(0).normal(size=(3, 2000))
    loans = pd.DataFrame({"income": noise[0], "defaulted": noise[0] + 3 * noise[1] < -4})
    loans["latest_score"] = noise[2] - 1.5 * loans["defaulted"]
    report = leaklint.audit_data(loans, label="defaulted")
clean:
  - |
    import leaklint, numpy as np, pandas as pd
    noise = np.random.default_rng(0).normal(size=(3, 2000))
    loans = pd.DataFrame({"income": noise[0], "defaulted": noise[0] + 3 * noise[1] < -4})
    loans["first_score"] = noise[2] - 0.5 * loans["defaulted"]
    report = leaklint.audit_data(loans, label="defaulted")
