code: LK202
name: future-rows
severity: error
engines: [audit]
summary: Later data decides which past rows come out.
why: |
  Keeping only the firms that still trade, or the loans with a long history, removes the failures
  from the past. Every value may be honest, and the sample is still one that nobody could have
  chosen at the time.
help: Filter each row by what was known on its own date.
leaky:
  - |
    import leaklint, pandas as pd
    panel = pd.DataFrame({"firm": list("aaaaaabbb"), "year": [*range(2001, 2007), 2001, 2002, 2003]})
    panel["sales"] = range(9)

    def survivors(df):
        return df[df.groupby("firm")["year"].transform("max") == df["year"].max()]

    report = leaklint.audit(survivors, panel, time="year", entity="firm")
clean:
  - |
    import leaklint, pandas as pd
    panel = pd.DataFrame({"firm": list("aaaaaabbb"), "year": [*range(2001, 2007), 2001, 2002, 2003]})
    panel["sales"] = range(9)

    def established(df):
        return df[df.groupby("firm").cumcount() >= 1]

    report = leaklint.audit(established, panel, time="year", entity="firm")
