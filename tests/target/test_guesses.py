"""With no data, a guess may neither accuse correct code nor hide a leak."""

import pytest

JOINED = """
def build_features(panel, {side}):
    df = panel.merge({joined}, on="loan_id")
    df["lag"] = df.groupby("loan_id")["arrears"].shift(1)
    {step}
    return df
"""


def joined(step, side="origination", table="origination"):
    return JOINED.format(side=side, joined=table, step=step)


@pytest.mark.parametrize(
    ("column", "feature", "how", "status"),
    [
        ("principal", "size", "max", "inconclusive"),
        ("principal", "size", "mean", "leak"),
        ("principal", "peak", "max", "leak"),
        ("balance", "size", "max", "leak"),
        ("arrears", "size", "last", "leak"),
        ("original_principal", "size", "max", "clean"),
    ],
)
def test_a_column_is_accused_only_if_something_says_that_it_varies(
    audit_code, column, feature, how, status
):
    step = f"df[{feature!r}] = df.groupby('loan_id')[{column!r}].transform({how!r})"
    assert audit_code(joined(step)).status == status


def test_a_withdrawn_finding_says_what_to_give_and_spares_no_other(audit_code):
    step = (
        "g = df.groupby('loan_id'); "
        "df = df.assign(size=g['principal'].transform('max'), soon=g['arrears'].shift(-1))"
    )
    report = audit_code(joined(step))
    assert report.leaky_columns == {figure.feature for figure in report.figures} == {"soon"}
    assert report.doubts[0].startswith("'size' leaks if 'principal' changes within one loan_id")


@pytest.mark.parametrize(
    ("key", "options", "status"),
    [
        ("wave", {}, "inconclusive"),
        ("wave", {"time": "wave", "entity": "id"}, "clean"),
        ("wave", {"time": "date"}, "leak"),
        ("region", {}, "leak"),
    ],
)
def test_a_key_that_may_be_the_time_is_not_accused(audit_code, key, options, status):
    code = f"def build_features(df): return df.groupby({key!r})['income'].transform('mean')"
    assert audit_code(code, **options).status == status


def test_what_rows_are_sorted_by_before_their_time_stays_with_the_entity(audit_code):
    code = """
        def build_features(df):
            df = df.sort_values(["customer_id", "account_id", "date"])
            return df.assign(lag=df.groupby("account_id")["balance"].shift(1))
    """
    assert audit_code(code).status == "clean"


def test_a_column_read_after_a_join_is_not_hidden_in_the_undated_table(audit_code):
    step = "df['ends'] = df['loan_id'].isin(df.loc[df['exit_code'] == '09', 'loan_id'])"
    assert audit_code(joined(step)).leaky_columns == {"ends"}


def test_the_last_row_of_a_table_without_dates_is_no_pass(audit_code):
    code = joined("df['score'] += 1", "bureau", "bureau.groupby('loan_id')[['score']].last()")
    assert "--as-of bureau=COL" in audit_code(code).doubts[0]
    assert audit_code(code, as_of={"bureau": "pulled"}).leaky_columns == {"score"}
