import numpy as np
import pandas as pd
import pytest

from leaklint.errors import InputError
from leaklint.panel.keys import entity_codes, resolve_keys
from tests.runtime.samples import loans, prices


def keys_of(frame, *given):
    keys = resolve_keys(frame, *given)
    return keys.time, keys.entity


def test_the_time_is_the_date_that_tells_an_entitys_rows_apart():
    panel = loans()
    panel.insert(0, "first_payment_date", pd.Timestamp("2009-01-01"))
    assert keys_of(panel) == ("month", ("loan",))
    assert resolve_keys(panel).sentence.count("(inferred)") == 2


def test_index_levels_and_an_unnamed_index_are_keys():
    assert keys_of(loans().set_index(["month", "loan"])) == ("month", ("loan",))
    assert keys_of(prices().rename_axis(None)) == ("index", ())


def test_a_pair_is_chosen_when_one_column_is_not_enough():
    grid = pd.MultiIndex.from_product([[1, 2, 3], list("ab"), prices(20).index])
    sales = grid.to_frame(index=False, name=["store", "item", "day"])
    assert keys_of(sales) == ("day", ("store", "item"))
    assert entity_codes(sales, ("store", "item")).max() == 5


def test_an_id_is_found_by_its_shape_when_names_mean_nothing():
    assert keys_of(loans().set_axis(list("wxyz"), axis=1)) == ("x", ("w",))


def test_a_row_id_is_no_entity():
    events = prices().assign(trade_id=np.arange(80))
    assert keys_of(events) == ("date", ())


def test_names_match_in_any_case_and_wrong_ones_get_a_hint():
    assert keys_of(loans(), "MONTH", [" Loan"]) == ("month", ("loan",))
    with pytest.raises(InputError, match="Did you mean 'month'"):
        resolve_keys(loans(), "mnth")
    with pytest.raises(InputError, match="--time"):
        resolve_keys(loans()[["balance"]])
