"""A file's name says whether it makes labels, shows results or tests other code."""

import pytest

from tests.static.checking import failures

LEAD = """
    def {name}(bars):
        bars = bars.sort_values("date")
        return bars["close"].shift(-5) / bars["close"]
"""
TREND = """
    def trend(bars):
        bars = bars.sort_values("date")
        bars["smooth"] = bars["close"].rolling(9, center=True).mean()
        return bars
"""
FIT = """
    def test_scaling():
        train, test = train_test_split(pd.read_csv("sample.csv"))
        scaled = StandardScaler().fit_transform(test)
"""
ASSERTION = "        assert scaled.shape == test.shape\n"


@pytest.mark.parametrize("path", ["labels.py", "targets.py", "src/labelling.py"])
def test_a_file_of_labels_may_look_ahead(project, path):
    assert not failures(project, {path: LEAD.format(name="drift")})


@pytest.mark.parametrize(("path", "name"), [("prices.py", "drift"), ("labels.py", "add_features")])
def test_other_files_and_functions_of_features_may_not(project, path, name):
    assert failures(project, {path: LEAD.format(name=name)}) == [("future-shift", path, 3)]


def test_what_a_file_of_labels_makes_is_no_input(project):
    train = """
        from labels import drift
        bars = pd.read_csv("bars.csv").sort_values("date")
        bars["move"] = drift(bars)
        Ridge().fit(bars[["{}"]], bars["{}"])
    """
    files = {"labels.py": LEAD.format(name="drift")}
    assert not failures(project, files | {"train.py": train.format("volume", "move")})
    assert len(failures(project, files | {"train.py": train.format("move", "up")})) == 1


@pytest.mark.parametrize("path", ["dashboard.py", "price_charts.py", "app/plotting.py"])
def test_a_module_that_shows_data_may_smooth_both_ways(project, path):
    assert not failures(project, {path: TREND})


@pytest.mark.parametrize("path", ["prepare.py", "report_features.py"])
def test_other_modules_may_not(project, path):
    assert failures(project, {path: TREND}) == [("centered-window", path, 3)]


def test_what_a_module_of_charts_makes_is_no_input(project):
    train = """
        from charts import trend
        bars = trend(pd.read_csv("bars.csv"))
        Ridge().fit(bars[["smooth"]], bars["up"])
    """
    found = failures(project, {"charts.py": TREND, "train.py": train})
    assert found == [("centered-window", "charts.py", 3)]


@pytest.mark.parametrize("path", ["test_scaling.py", "tests/scaling_test.py"])
def test_a_unit_test_may_fit_on_any_rows(project, path):
    assert not failures(project, {path: FIT + ASSERTION})


@pytest.mark.parametrize(("path", "code"), [("scaling.py", FIT + ASSERTION), ("test_run.py", FIT)])
def test_a_script_is_no_unit_test_without_both_the_name_and_an_assertion(project, path, code):
    assert failures(project, {path: code}) == [("fit-on-test", path, 3)]
