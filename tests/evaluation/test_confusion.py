import math

import pytest

from extraction.evaluation.confusion import RATES, Confusion, Costs
from extraction.messages import InputError

BAGGING = Confusion(true_positives=63.07, true_negatives=58.86, false_positives=11.54, false_negatives=8.33)


def test_the_rates_are_those_of_portas_bagging_row():
    assert round(100 * BAGGING.accuracy, 2) == 85.99
    assert round(100 * BAGGING.error, 2) == 14.01
    assert {name: round(rate, 2) for name, rate in BAGGING.rates().items()} == {
        "accuracy": 0.86,
        "error": 0.14,
        "recall": 0.88,
        "precision": 0.85,
        "f_measure": 0.86,
        "specificity": 0.84,
        "false_positive_rate": 0.16,
        "noise": 0.15,
        "silence": 0.12,
    }


def test_cells_are_counted_from_predictions():
    assert Confusion.of([1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 0, 0]) == Confusion(1, 2, 0, 3)


def test_repetitions_are_averaged():
    assert Confusion.of([1, 0], [[1, 1], [0, 1]]) == Confusion(0.5, 0.5, 1, 0)


def test_a_rate_with_nothing_to_divide_by_is_undefined():
    assert all(math.isnan(Confusion(0, 0, 0, 0).rates()[name]) for name in RATES)
    assert math.isnan(Confusion(0, 3, 0, 2).noise)


def test_cost_and_benefit_weigh_each_cell():
    costs = Costs(false_positive=2, false_negative=5, true_positive=3, true_negative=1)
    confusion = Confusion(true_positives=10, false_negatives=4, false_positives=6, true_negatives=20)
    assert (confusion.cost(costs), confusion.benefit(costs)) == (32, 50)


def test_the_slope_is_the_class_ratio_times_the_cost_ratio():
    assert Costs(false_positive=1, false_negative=4).slope(terms=100, non_terms=300) == 0.75


@pytest.mark.parametrize("values", [(-1, 1), (1, math.nan), (math.inf, 1), (0, 1), (1, 0)])
def test_costs_that_give_no_slope_are_refused(values):
    with pytest.raises(InputError):
        Costs(*values)
