import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import spatial, stats
from sklearn import metrics

from extraction.evaluation.confusion import Confusion, Costs
from extraction.evaluation.curves import Curve, auc, band
from extraction.evaluation.operating import best_threshold, convex_hull, cost_curve, touching_point

quick = settings(max_examples=30, derandomize=True, deadline=None)
labelled = (
    st.lists(st.tuples(st.booleans(), st.integers(-5, 5), st.integers(1, 9)), min_size=2, max_size=40)
    .filter(lambda labels: len({label[0] for label in labels}) == 2)
    .map(lambda labels: [np.array(column) for column in zip(*labels, strict=True)])
)


@quick
@given(labelled)
def test_the_roc_curve_and_its_area_are_scikit_learns(labels):
    is_term, scores, weights = labels
    curve = Curve.of(is_term, scores, weights)
    expected = metrics.roc_curve(is_term, scores, sample_weight=weights, drop_intermediate=False)
    np.testing.assert_allclose([curve.false_positive_rate, curve.recall, curve.thresholds], expected)
    assert curve.auc == pytest.approx(metrics.roc_auc_score(is_term, scores, sample_weight=weights))


@quick
@given(labelled)
def test_precision_and_lift_follow_the_confusion_matrix_at_each_threshold(labels):
    is_term, scores, _ = labels
    curve = Curve.of(is_term, scores)
    for threshold in np.arange(-5.5, 6, 0.5):
        step, expected = curve.step_at(threshold), Confusion.of(is_term, scores >= threshold)
        assert curve.confusion(step) == expected
        assert curve.precision[step] == pytest.approx(expected.precision, nan_ok=True)
        assert curve.lift[step] == pytest.approx(expected.precision / is_term.mean(), nan_ok=True)
        assert curve.share_read[step] == pytest.approx(np.mean(scores >= threshold))


def test_undefined_scores_are_left_out():
    assert auc([True, False, True, False], [2, 1, math.nan, math.nan]) == 1


@pytest.mark.parametrize(("is_term", "scores"), [([], []), ([True, True], [1, 2]), ([True, False], [1, math.nan])])
def test_the_area_is_undefined_without_both_classes(is_term, scores):
    curve = Curve.of(is_term, scores)
    assert np.isnan([curve.auc, *curve.auc_interval()]).all()


@pytest.mark.parametrize(
    ("area", "name"),
    [(0.463, "worse than chance"), (0.5, "fair"), (0.75, "good"), (0.92, "very good"), (0.97, "excellent")],
)
def test_an_area_has_portas_band(area, name):
    assert band(area) == name


@pytest.mark.parametrize(("terms", "non_terms", "gap"), [(10, 10, 2.5), (20, 100, 1), (150, 150, 0.5)])
def test_the_interval_holds_the_true_area_about_95_times_in_100(terms, non_terms, gap):
    random, is_term = np.random.default_rng(0), np.arange(terms + non_terms) < terms
    truth = stats.norm.cdf(gap / math.sqrt(2))
    intervals = [Curve.of(is_term, random.normal(gap * is_term)).auc_interval() for _ in range(400)]
    assert 0.92 <= np.mean([low <= truth <= high for low, high in intervals]) <= 0.995


def test_a_perfect_order_of_few_labels_still_leaves_doubt():
    low, high = Curve.of([True] * 5 + [False] * 5, range(10, 0, -1)).auc_interval()
    assert low < 0.8
    assert high == 1


def test_uneven_weights_widen_the_interval():
    is_term, scores = np.arange(40) % 2 == 0, np.zeros(40)
    even, uneven = (Curve.of(is_term, scores, weights).auc_interval() for weights in (None, np.arange(40) ** 4))
    assert uneven[0] < even[0] < even[1] < uneven[1]


def test_the_hull_has_qhulls_upper_corners():
    points = np.random.default_rng(1).random((60, 2))
    closed = np.vstack([points, [(0, 0), (1, 1), (1, 0)]])
    expected = sorted(closed[spatial.ConvexHull(closed).vertices].tolist())
    expected.remove([1, 0])
    assert convex_hull(*points.T).tolist() == expected


@pytest.mark.parametrize(("degrees", "best"), [(75, 0), (45, 2), (25, 3)])
def test_a_steeper_tangent_picks_a_more_cautious_classifier(degrees, best):
    false_positive_rates, recalls = [0.05, 0.3, 0.25, 0.5], [0.4, 0.5, 0.75, 0.92]
    assert touching_point(false_positive_rates, recalls, math.tan(math.radians(degrees))) == best


@quick
@given(labelled, st.tuples(st.integers(1, 9), st.integers(1, 9), st.integers(0, 9), st.integers(0, 9)))
def test_the_tangent_touches_where_benefit_less_cost_is_greatest(labels, values):
    curve, costs = Curve.of(*labels), Costs(*values)
    confusions = [curve.confusion(step) for step in range(len(curve.thresholds))]
    gains = [confusion.benefit(costs) - confusion.cost(costs) for confusion in confusions]
    assert gains[curve.step_at(best_threshold(curve, costs))] == pytest.approx(max(gains))


@quick
@given(labelled)
def test_the_cost_curve_is_the_cheapest_threshold_at_every_probability_cost(labels):
    curve, grid = Curve.of(*labels), np.linspace(0, 1, 21)
    naive = [((1 - curve.recall) * share + curve.false_positive_rate * (1 - share)).min() for share in grid]
    np.testing.assert_allclose(np.interp(grid, *cost_curve(curve)), naive, atol=1e-9)
