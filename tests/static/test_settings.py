"""What a team can tell the linter, and the correct code that needs no telling."""

from textwrap import dedent

import pytest

import leaklint


@pytest.fixture
def rules(project):
    """The rules that fail on one source file, under a `[tool.leaklint]` table."""

    def check(source, config="", files=None):
        config = f"[tool.leaklint]\n{config}\n"
        project({"pyproject.toml": config, "features.py": dedent(source), **(files or {})})
        return [finding.rule for finding in leaklint.check("features.py").findings if finding.fails]

    return check


@pytest.mark.parametrize(
    "source",
    [
        "MARK\ndef went_bad(late):\n    return late.shift(-1)\n",
        "def went_bad(late):  MARK\n    return late.shift(-1)\n",
        "def went_bad(late):\n    MARK\n    return late.shift(-1)\n",
        "MARK\n@timed\ndef went_bad(late):\n    return late.shift(-1)\n",
        "def went_bad(\n    late,\n):  MARK\n    return late.shift(-1)\n",
        "class Book:\n    MARK\n    def went_bad(self, late):\n        return late.shift(-1)\n",
        'def build(df):\n    df["a"] = df["late"].shift(-1)  MARK\n    return df\n',
        'def build(df):\n    MARK\n    df["a"] = df["late"].shift(-1)\n    return df\n',
        'def build(df):\n    df["a"] = (\n        df.late.shift(-1)  MARK\n    )\n    return df',
    ],
)
def test_a_comment_marks_a_label(rules, source):
    assert rules(source.replace("MARK", "# a note")) == ["future-shift"]
    assert rules(source.replace("MARK", "# leaklint: label")) == []


def test_a_mark_covers_only_its_own_function(rules):
    source = """
        def went_bad(late):
            return late.shift(-1)  # leaklint: label

        def momentum(close):
            return close.shift(-1)
    """
    assert rules(source) == ["future-shift"]


@pytest.mark.parametrize(("lag", "expected"), [(1, ["lagged-label"]), (12, [])])
@pytest.mark.parametrize("name", ["went_bad", "went_*"])
def test_a_configured_label_function_is_quiet_until_its_result_is_misused(
    rules, name, lag, expected
):
    label = "def went_bad(late):\n    return late.shift(-12)\n"
    config = f'label-functions = ["{name}"]'
    assert rules(label) == ["future-shift"]
    assert rules(label, config) == []
    use = f'def build_features(df):\n    return went_bad(df["late"]).shift({lag})\n'
    assert rules(label + use, config) == expected


def fitted_on(column):
    return f"""
        df = pd.read_csv("loans.csv")
        LogisticRegression().fit(df[["dti", "{column}"]], df["bad"])
    """


def test_a_team_adds_its_own_post_outcome_columns(rules):
    assert rules(fitted_on("write_off_ref")) == []
    assert rules(fitted_on("write_off_ref"), 'post-outcome = ["write_off_ref"]') == ["post-outcome"]


@pytest.mark.parametrize(
    "column",
    [
        *("recoveries", "total_pymnt", "total_rec_prncp", "collection_recovery_fee", "out_prncp"),
        *("last_pymnt_d", "last_fico_range_high", "debt_settlement_flag", "hardship_dpd"),
        *("Zero Balance Code", "ZERO_BALANCE_CODE", "netSalesProceeds", "Non MI Recoveries"),
    ],
)
def test_public_post_outcome_columns_are_known(rules, column):
    assert rules(fitted_on(column)) == ["post-outcome"]


@pytest.mark.parametrize(
    "column",
    [
        *("fico_range_high", "delinq_2yrs", "mths_since_last_delinq", "chargeoff_within_12_mths"),
        *("collections_12_mths_ex_med", "tot_coll_amt", "total_rev_hi_lim", "inq_last_6mths"),
        *("num_tl_90g_dpd_24m", "num_tl_120dpd_2m", "pub_rec_bankruptcies", "open_acc_6m"),
        *("original_upb", "current_actual_upb", "loan_age", "first_payment_date", "maturity_date"),
    ],
)
def test_their_honest_neighbours_are_quiet(rules, column):
    assert rules(fitted_on(column)) == []


HOUSE = """
packages: [house]
functions:
  lead: {does: shift, takes: [data, steps], defaults: {steps: 1}, ahead: steps}
  smooth:
    does: window
    ahead: all
    rule: centered-window
    when:
      - {if: {causal: true}, ahead: 0}
methods:
  tomorrow: {does: shift, ahead: 1}
"""


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("house.lead(close)", ["future-shift"]),
        ("house.lead(close, 3).shift(2)", ["future-shift"]),
        ("house.lead(close, steps=3).shift(3)", []),
        ("smooth(close)", ["centered-window"]),
        ("smooth(close, causal=True)", []),
        ("close.tomorrow()", ["future-shift"]),
    ],
)
def test_a_team_describes_its_own_library(rules, call, expected):
    source = f"import house\nfrom house.math import smooth\ndef build(close):\n    return {call}\n"
    assert rules(source) == []
    assert rules(source, 'apis = ["house.yaml"]', {"house.yaml": HOUSE}) == expected


def test_an_edited_description_takes_effect(rules):
    source, config = "def build(close):\n    return close.tomorrow()\n", 'apis = ["house.yaml"]'
    assert rules(source, config, {"house.yaml": HOUSE}) == ["future-shift"]
    assert rules(source, config, {"house.yaml": HOUSE.replace("ahead: 1", "ahead: 0")}) == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("methods: [", "line 1|line 2"),
        ("", "packages, methods"),
        ("- lead", "packages, methods"),
        ("method: {lead: shift}", "'method'"),
        ("methods: [lead]", "`methods`"),
        ("functions: {lead: shift}", "`packages`"),
        ("methods: {lead: }", "'lead'"),
        ("methods: {lead: shfit}", "'shift'"),
        ("methods: {lead: {ahead: 1}}", "`does` of 'lead'"),
        ("methods: {lead: {does: shift, ahaed: 1}}", "'ahaed'"),
        ("methods: {lead: {does: shift, ahead: 2 * steps}}", "`ahead` of 'lead'"),
        ("methods: {lead: {does: shift, ahead: 1, rule: future}}", "`rule` of 'lead'"),
        ("methods: {lead: {does: shift, takes: steps}}", "`takes` of 'lead'"),
        ("methods: {lead: {does: shift, when: [{ahead: 1}]}}", "`if`"),
        ("methods: {lead: {does: shift, when: {if: {on: 1}}}}", "`when` of 'lead'"),
    ],
)
def test_a_bad_description_is_refused_with_its_cause(rules, content, cause):
    files = {} if content is None else {"house.yaml": content}
    with pytest.raises(leaklint.InputError, match=rf"(?s)house\.yaml.*({cause})"):
        rules("X = close.lead()\n", 'apis = ["house.yaml"]', files)


def on_panel(*statements):
    return "\n    ".join(
        [
            "def build_features(panel):",
            'panel = panel.sort_values(["loan_id", "month"])',
            'late = panel.groupby("loan_id")["late"]',
            *statements,
            "return panel\n",
        ]
    )


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        ("late.transform(lambda s: s.rolling(12).sum())", ["current-period"]),
        ("late.transform(lambda s: s.ewm(span=3).mean())", ["current-period"]),
        ("late.cumsum()", ["current-period"]),
        ("late.diff()", ["current-period"]),
        ("late.shift(1)", []),
        ("late.transform(lambda s: s.shift(1).rolling(12).sum())", []),
        ("late.transform(lambda s: s.rolling(12).sum().shift(1))", []),
        ('late.transform(lambda s: s.rolling(12, closed="left").sum())', []),
        ('late.cumsum() - panel["late"]', []),
        ("late.cumcount()", []),
    ],
)
def test_a_decision_at_the_start_of_the_period_may_not_use_it(rules, feature, expected):
    source = on_panel(f'panel["a"] = {feature}')
    assert rules(source) == []
    assert rules(source, 'decision-time = "start"') == expected


@pytest.mark.parametrize(
    "assertion",
    [
        'leaklint.assert_sorted_panel(panel, time="month", entity="loan_id")',
        'panel = leaklint.assert_sorted_panel(panel, time="month", entity="loan_id")',
        'panel = panel.pipe(leaklint.assert_sorted_panel, time="month", entity="loan_id")',
        'panel.pipe(leaklint.assert_sorted_panel, time="month", entity="loan_id")',
        'panel = leaklint.complete_calendar(panel, time="month", entity="loan_id")',
        'assert panel.groupby("loan_id")["month"].is_monotonic_increasing.all()',
        'assert panel["month"].is_monotonic_increasing',
        'if not panel["month"].is_monotonic_increasing: raise ValueError',
        'assert (panel.groupby("loan_id")["month"].diff().dropna() > 0).all()',
    ],
)
def test_an_assertion_establishes_order(rules, assertion):
    source = """
        import leaklint
        panel = pd.read_csv("panel.csv")
        ASSERTION
        panel["a"] = panel.groupby("loan_id")["late"].shift(1)
        panel.to_csv("features.csv")
    """
    assert rules(source.replace("ASSERTION", 'assert panel["month"].notna().all()')) == ["unsorted"]
    assert rules(source.replace("ASSERTION", assertion)) == []


CORRECT = {
    "a label, its maturity flag and its row filter": """
        def prepare(panel):
            panel = panel.sort_values(["loan_id", "month"])
            late = panel.groupby("loan_id")["late"]
            ahead = pd.concat([late.shift(-k) for k in range(1, 13)], axis=1)
            panel["target"] = ahead.max(axis=1) >= 3
            panel["mature"] = ahead.notna().all(axis=1) | panel["target"]
            return panel[panel["mature"]]
    """,
    "a loader that shuffles the training window": """
        import torch
        from torch.utils.data import DataLoader, TensorDataset

        df = pd.read_csv("bars.csv").sort_values("date")
        train = df[df["date"] < "2020-01-01"]
        values = train["close"].to_numpy()
        X = [values[end - 11 : end + 1] for end in range(11, len(values) - 1)]
        y = [values[end + 1] for end in range(11, len(values) - 1)]
        loader = DataLoader(TensorDataset(torch.tensor(X), torch.tensor(y)), shuffle=True)
    """,
    "a trailing window with the current row": on_panel(
        'panel["a"] = late.transform(lambda s: s.rolling(12, min_periods=1).max())'
    ),
    "an ungrouped shift in a check of the order": on_panel(
        'same = panel["loan_id"] == panel["loan_id"].shift()',
        'if (same & (panel["month"] <= panel["month"].shift())).any(): raise ValueError',
    ),
    "a median and a rank within one date": on_panel(
        'panel["a"] = panel["late"] - panel.groupby("month")["late"].transform("median")',
        'panel["b"] = panel.groupby("month")["late"].rank(pct=True)',
    ),
    "origination fields on every month": """
        def build_features(panel, origination):
            panel = panel.sort_values(["loan_id", "month"])
            panel["ltv"] = panel["loan_id"].map(origination.set_index("loan_id")["ltv"])
            return panel.merge(origination[["loan_id", "credit_score"]], on="loan_id")
    """,
    "a function whose caller has sorted": """
        import leaklint

        def build_features(panel):
            return panel.assign(a=panel.groupby("loan_id")["late"].shift(1))

        panel = pd.read_csv("panel.csv").sort_values(["loan_id", "month"])
        leaklint.assert_sorted_panel(panel, time="month", entity="loan_id")
        build_features(panel).to_csv("features.csv")
    """,
}


@pytest.mark.parametrize("name", CORRECT)
def test_correct_code_stays_quiet(rules, name):
    assert rules(CORRECT[name]) == []
