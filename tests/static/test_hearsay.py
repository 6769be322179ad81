"""What one script leaves open is settled by the text of the project's other scripts."""

import pytest

from tests.static.checking import failures

SCALES = """
    table = pd.read_csv("raw.csv")
    table[["age", "income"]] = StandardScaler().fit_transform(table[["age", "income"]])
    table.to_csv("clean.csv")
"""
SPLITS = """
    from sklearn.model_selection import train_test_split
    table = pd.read_csv("clean.csv")
    X_train, X_test, y_train, y_test = train_test_split(table[["age", "income"]], table["spend"])
"""
DRAWS = 'pd.read_csv("clean.csv").plot()\n'
LAGS = """
    days = pd.read_csv("raw.csv").sort_values("day")
    days["yesterday"] = days["spend"].shift(1)
    days.to_csv("clean.csv")
"""
WINDOW = """
    days = pd.read_csv("raw.csv").sort_values("date")
    days["busy"] = days["guests"].rolling(7).mean()
    days.to_csv("clean.csv")
"""
GROWTH = """
    days = pd.read_csv("raw.csv").sort_values("date")
    days["yesterday"] = days["guests"].shift(1)
    days["derived"] = {}
    days.to_csv("clean.csv")
"""
PREDICTS = 'table = pd.read_csv("clean.csv")\ny = table["guests"]\n'


@pytest.mark.parametrize("named", ["prepare.py", "."])
def test_rows_are_scaled_and_saved_before_another_script_splits_them(project, named):
    files = {"prepare.py": SCALES}
    assert not failures(project, files | {"model.py": DRAWS}, named)
    assert failures(project, files | {"model.py": SPLITS}, named) == [
        ("fit-before-split", "prepare.py", 2)
    ]
    assert not failures(project, files | {"model.py": DRAWS}, named)


@pytest.mark.parametrize(
    "prepare",
    [
        SCALES.replace("StandardScaler", "OrdinalEncoder"),
        SCALES.replace('to_csv("clean.csv")', "plot()"),
    ],
    ids=["no statistic is learned", "nothing is saved"],
)
def test_harmless_preparation_before_another_script_splits(project, prepare):
    assert not failures(project, {"prepare.py": prepare, "model.py": SPLITS})


@pytest.mark.parametrize("named", ["model.py", "."])
def test_a_random_split_of_rows_that_another_script_lags(project, named):
    files = {"model.py": SPLITS}
    assert not failures(project, files | {"prepare.py": DRAWS}, named)
    assert failures(project, files | {"prepare.py": LAGS}, named) == [
        ("shuffled-cv", "model.py", 3)
    ]
    assert not failures(project, files | {"prepare.py": DRAWS}, named)


def test_a_series_of_other_data_says_nothing_of_a_split(project):
    weather = LAGS.replace("spend", "rain").replace("clean.csv", "weather.csv")
    assert not failures(project, {"model.py": SPLITS, "weather.py": weather})


def test_a_shared_column_shows_that_two_scripts_have_one_series(project):
    files = {"model.py": SPLITS, "prepare.py": LAGS.replace("clean.csv", "lagged.csv")}
    assert failures(project, files) == [("shuffled-cv", "model.py", 3)]


@pytest.mark.parametrize(
    ("prepare", "model", "is_one_project"),
    [
        ("src/prepare.py", "notebooks/model.py", True),
        ("churn/prepare.py", "churn/models/model.py", True),
        ("prepare.py", "churn/model.py", True),
        ("churn/prepare.py", "housing/model.py", False),
    ],
)
def test_a_repository_may_hold_several_projects(project, prepare, model, is_one_project):
    files = {prepare: LAGS.replace("clean.csv", "lagged.csv"), model: SPLITS}
    assert failures(project, files) == [("shuffled-cv", model, 3)] * is_one_project


def test_a_saved_file_links_two_projects(project):
    files = {"churn/prepare.py": LAGS, "housing/model.py": SPLITS}
    assert failures(project, files) == [("shuffled-cv", "housing/model.py", 3)]


@pytest.mark.parametrize(
    ("model", "is_on_its_row"),
    [
        ('y = table["guests"]', True),
        ("y_train = train['guests'].values", True),
        ('TARGET = "guests"', True),
        ('target_column: str = "guests"', True),
        ('settings = {"label_col": "guests"}', True),
        ('y = table["guests"].shift(-1)', False),
        ('y = table["takings"]', False),
        ('TARGET = "guests"\ny = table[TARGET].shift(-1)', False),
        ('plt.plot(table["guests"])', False),
    ],
)
def test_a_window_holds_what_another_script_predicts(project, model, is_on_its_row):
    found = failures(project, {"prepare.py": WINDOW, "model.py": model}, "prepare.py")
    assert found == [("target-in-window", "prepare.py", 2)] * is_on_its_row


def test_a_lagged_window_does_not(project):
    lagged = WINDOW.replace(".rolling", ".shift(1).rolling")
    assert not failures(project, {"prepare.py": lagged, "model.py": PREDICTS})


@pytest.mark.parametrize(
    ("derived", "leaks"),
    [
        ('days["guests"] / days["yesterday"]', True),
        ('days["guests"] - days["guests"].shift(7)', True),
        ('days["yesterday"] / days["guests"].shift(2)', False),
        ('np.log1p(days["guests"])', False),
    ],
)
def test_a_column_is_computed_from_what_another_script_predicts(project, derived, leaks):
    files = {"prepare.py": GROWTH.format(derived)}
    assert not failures(project, files | {"model.py": DRAWS})
    found = failures(project, files | {"model.py": PREDICTS})
    assert found == [("target-in-window", "prepare.py", 3)] * leaks


def test_a_unit_test_is_not_judged_by_the_scripts(project):
    files = {"prepare.py": LAGS, "test_model.py": SPLITS + "    assert len(X_test)\n"}
    assert not failures(project, files)


def test_rows_are_oversampled_and_saved_before_another_script_splits_them(project):
    prepare = """
        from imblearn.over_sampling import SMOTE
        table = pd.read_csv("raw.csv")
        X, y = SMOTE().fit_resample(table[["age", "income"]], table["spend"])
        X.to_csv("clean.csv")
    """
    assert not failures(project, {"prepare.py": prepare, "model.py": DRAWS})
    assert failures(project, {"model.py": SPLITS}) == [("resample-before-split", "prepare.py", 3)]


@pytest.mark.parametrize(("ahead", "gap", "leaks"), [(10, 0, True), (1, 0, False), (10, 9, False)])
def test_a_split_with_no_gap_for_a_label_that_another_script_makes(project, ahead, gap, leaks):
    prepare = f"""
        days = pd.read_csv("raw.csv").sort_values("date")
        days["target"] = days["close"].shift(-{ahead})
        days.to_csv("clean.csv")
    """
    model = f"""
        from sklearn.model_selection import TimeSeriesSplit, cross_val_score
        days = pd.read_csv("clean.csv").sort_values("date")
        cross_val_score(model, days[["close"]], days["target"], cv=TimeSeriesSplit(gap={gap}))
    """
    found = failures(project, {"prepare.py": prepare, "model.py": model})
    assert found == [("no-gap", "model.py", 3)] * leaks
