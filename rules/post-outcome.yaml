code: LK113
name: post-outcome
severity: error
engines: [check, data]
summary: A feature is a column that is filled in after the outcome.
why: |
  Recoveries, total payments and the latest credit score describe how a loan ended. They are in
  the file because it was exported afterwards, and would be empty when the decision is made.
  leaklint knows those of Lending Club and Freddie Mac; list your own under `post-outcome`.
help: >-
  Drop the column from the inputs. It may still define a label or a profit.
leaky:
  - |
    def fit(model, loans):
        return model.fit(loans[["dti", "recoveries"]], loans["charged_off"])
clean:
  - |
    def fit(model, loans):
        return model.fit(loans[["dti", "int_rate"]], loans["recoveries"] > 0)
